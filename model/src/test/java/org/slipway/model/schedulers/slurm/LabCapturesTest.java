package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Input;

/** Against the project's own captures of a real Slurm. lab/README.md says how they are made. */
class LabCapturesTest {
    private static final Path CAPTURES = Path.of("src/test/resources/captures");

    /** The jobs that get Slurm's start on other nodes. docs/slurm.md has the reasons. */
    private static final Map<String, Set<String>> OTHER_NODES =
            Map.of("24.11-mixed-1", Set.of("155"), "24.11-reservations-1", Set.of("39", "43", "49", "51", "57"));

    /** The jobs that get another start. This one waits for a licence, and the difference is not explained. */
    private static final Map<String, Set<String>> OTHER_START = Map.of("24.11-licences-1", Set.of("49"));

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(CAPTURES)) {
            return files.map(file -> file.getFileName().toString().replace(".tar.gz", ""))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void withItsEstimatesRemovedEveryJobGetsSlurmsStartAndNodes(String name, @TempDir Path folder) throws IOException {
        Path capture = CAPTURES.resolve(name + ".tar.gz");
        Input seen = Fixtures.opened(capture.toString());
        BlindCapture blind = BlindCapture.of(capture, folder);
        Map<String, String> plan = BlindCapture.plan(blind.input());
        Map<String, String> slurms = blind.slurms();

        assertThat(seen.observations().estimates()).isNotEmpty();
        assertThat(blind.input().observations().estimates()).isEmpty();
        assertThat(plan).containsOnlyKeys(slurms.keySet()).isEqualTo(BlindCapture.plan(seen));
        assertThat(plan.keySet())
                .as("the jobs with another start")
                .filteredOn(job -> !start(plan.get(job)).equals(start(slurms.get(job))))
                .containsExactlyInAnyOrderElementsOf(OTHER_START.getOrDefault(name, Set.of()));
        assertThat(plan.keySet())
                .as("the jobs with the same start on other nodes")
                .filteredOn(job -> start(plan.get(job)).equals(start(slurms.get(job)))
                        && !plan.get(job).equals(slurms.get(job)))
                .containsExactlyInAnyOrderElementsOf(OTHER_NODES.getOrDefault(name, Set.of()));
    }

    private static String start(String startAndNodes) {
        return startAndNodes.substring(0, startAndNodes.indexOf(' '));
    }
}
