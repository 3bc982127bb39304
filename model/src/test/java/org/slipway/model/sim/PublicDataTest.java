package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.slurm.BlindCapture;

/** Against the reference schedules and the captures of a real Slurm, where they lie beside the checkout. */
class PublicDataTest {
    @ParameterizedTest
    @CsvSource({"KTH-SP2, -1996-2", "HPC2N, -2002-2.1-cln", "SDSC-BLUE, -2000-4.2-cln", "CEA-Curie, -2011-2.1-cln"})
    void everyJobOfATraceGetsItsReferenceStart(String trace, String edition) {
        Scenario scenario = Inputs.open(
                        Fixtures.shared("traces/" + trace + edition + ".swf.gz").toString())
                .scenario();
        for (String preset : List.of("fcfs", "easy", "conservative")) {
            Run run = Fixtures.run(scenario, preset);
            Path reference = Fixtures.shared("traces/reference/" + trace + "." + preset + ".csv.gz");
            List<String> expected = new ArrayList<>();
            new Source("reference", () -> Files.newInputStream(reference))
                    .forEachLine((line, number) -> expected.add(line));
            assertThat(expected).hasSize(run.tasks().count() + 1);
            assertThat(IntStream.range(0, run.tasks().count())
                            .filter(task ->
                                    !expected.get(task + 1).equals(run.tasks().id(task) + "," + run.start(task)))
                            .limit(5))
                    .as(preset)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "whole-nodes",
                "short-window",
                "maintenance",
                "partitions",
                "dependencies",
                "shared-cores",
                "gpus-features",
                "large",
                "24.11-whole-nodes",
                "24.11-short-window",
                "24.11-maintenance",
                "24.11-partitions",
                "24.11-dependencies",
                "24.11-shared-cores",
                "24.11-gpus-features",
                "26.05-whole-nodes",
                "26.05-gpus-features"
            })
    void withItsEstimatesRemovedEveryJobGetsSlurmsStartAndNodes(String name, @TempDir Path folder) throws IOException {
        Path capture = Fixtures.shared("slurm/" + name);
        BlindCapture blind = BlindCapture.of(capture, folder);
        assertThat(blind.input().observations().estimates()).isEmpty();
        assertThat(blind.input().warnings()).isEmpty();
        assertThat(BlindCapture.plan(blind.input()))
                .isEqualTo(blind.slurms())
                .isEqualTo(BlindCapture.plan(Fixtures.opened(capture.toString())));
    }
}
