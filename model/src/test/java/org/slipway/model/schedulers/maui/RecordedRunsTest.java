package org.slipway.model.schedulers.maui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;

/** Blind runs of the recorded workloads, against the starts and nodes that Maui 3.3.1 gave them. */
class RecordedRunsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "bestfit",
                "defaults",
                "depth4",
                "fairshare",
                "highest",
                "lastavailable",
                "shared",
                "standing",
                "throttles",
                "weights"
            })
    void everyJobStartsWhenAndWhereMauiStartedIt(String kind) throws IOException {
        Path folder = Fixtures.shared("maui/" + kind);
        Run run = Fixtures.run(
                Inputs.open(folder.resolve("input.json").toString()).scenario());
        Snapshot site = run.snapshot();
        List<String> recorded = Files.readAllLines(folder.resolve("starts.csv")).stream()
                .skip(1)
                .map(line -> line.replace("\"", ""))
                .toList();
        List<String> ours = IntStream.range(0, site.jobs().size())
                .mapToObj(job -> String.join(
                        ",",
                        site.jobs().get(job).id(),
                        site.timeBase().format(run.start(job)),
                        site.cluster().hostList(run.allocation(job).nodes())))
                .toList();
        assertThat(ours).containsExactlyInAnyOrderElementsOf(recorded);
    }
}
