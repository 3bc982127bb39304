package org.slipway.model.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.TimeBase;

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
    void withItsEstimatesRemovedEveryJobGetsSlurmsStartAndNodes(String name, @TempDir Path blind) throws IOException {
        Path capture = Fixtures.shared("slurm/" + name);
        Map<String, String> slurms = new HashMap<>();
        try (Stream<Path> files = Files.list(capture)) {
            for (Path file : files.toList()) {
                StringBuilder text = new StringBuilder();
                new Source("capture", () -> Files.newInputStream(file))
                        .forEachLine((line, number) -> text.append(line).append('\n'));
                Files.writeString(
                        blind.resolve(file.getFileName()),
                        Stream.of(text.toString().split("(?m)^(?=JobId=)"))
                                .map(job -> withoutEstimates(job, slurms))
                                .collect(Collectors.joining()));
            }
        }
        Input input = Inputs.open(blind.toString());
        assertThat(input.observations().estimates()).isEmpty();
        assertThat(input.warnings()).isEmpty();
        assertThat(plan(input)).isEqualTo(slurms).isEqualTo(plan(Inputs.open(capture.toString())));
    }

    private static String withoutEstimates(String job, Map<String, String> slurms) {
        if (!job.contains("JobState=PENDING")) {
            return job;
        }
        String start =
                job.contains("Reason=BeginTime") ? "" : field(job, " StartTime").replace("Unknown", "");
        slurms.put(field(job, "JobId"), start + " " + field(job, "SchedNodeList"));
        return job.replaceAll(" (Start|End)Time=\\S+", " $1Time=Unknown").replaceAll(" SchedNodeList=\\S+", "");
    }

    private static String field(String job, String key) {
        return Pattern.compile(key + "=(\\S+)")
                .matcher(job)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
    }

    private static Map<String, String> plan(Input input) {
        Run run = new Simulator(input.scenario()).run();
        return run.planAt(run.begin()).waiting().stream()
                .collect(Collectors.toMap(
                        entry -> run.tasks().job(entry.job()).id(),
                        entry -> TimeBase.CALENDAR.format(entry.start()) + " "
                                + run.snapshot().cluster().hostList(entry.nodes())));
    }
}
