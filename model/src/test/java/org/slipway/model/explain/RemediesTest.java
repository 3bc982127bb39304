package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Sample;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Answer;
import org.slipway.model.study.DeadlineSearch;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

/** Over every sample and every capture of the lab. */
class RemediesTest {
    static Stream<String> inputs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/captures"))) {
            return Stream.concat(
                    Sample.ALL.stream().map(Sample::location), files.map(Path::toString).sorted().toList().stream());
        }
    }

    private static List<String> ids(Run run, List<Integer> jobs) {
        return jobs.stream().map(new Words(run)::id).toList();
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void aRemedyIsInRangeAndLeavesWhatItSays(String location) {
        Input input = Fixtures.opened(location);
        Run run = new Simulator(input.scenario()).run();
        for (Finding finding : Doctor.advise(input, run, run.planAt(run.begin()), new RunCache())) {
            assertThat(Catalogue.refusals(input.snapshot().policy(), finding.remedy()))
                    .isEmpty();
            assertThat(finding.outcome().isEmpty()).isEqualTo(finding.remedy().isEmpty());
            if (finding.remedy().isEmpty() || finding.outcome().contains("logs")) {
                continue;
            }
            Run after = new Simulator(input.scenario().withAll(finding.remedy())).run();
            Set<String> again = Doctor.examine(after, after.planAt(after.begin()), List.of(), new RunCache()).stream()
                    .filter(one -> one.kind() == finding.kind())
                    .flatMap(one -> ids(after, one.jobs()).stream())
                    .collect(Collectors.toSet());
            assertThat(ids(run, finding.left()))
                    .containsAll(ids(run, finding.jobs()).stream()
                            .filter(again::contains)
                            .toList());
            assertThat(finding.outcome())
                    .contains(finding.left().isEmpty() ? "clears" : new Words(run).jobs(finding.left()));
        }
    }

    @Test
    void aDeadlineIsNeverMetByAWindowThatSlurmThrowsAway() {
        // The later job takes the node that the wide one needs, unless that has a promise.
        Scenario site = Fixtures.scenario("""
 'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-2]'}],
 'jobs': [{'id': 'r', 'limit': '9d', 'running': {'on': 'n1'}}, {'id': 'wide', 'nodes': 2, 'limit': '1h'}, {'id': 'long', 'limit': '80d'}]""");
        Answer answer = new DeadlineSearch("wide", site.base().now() + 40 * Times.DAY)
                .answer(site, new Trials(1, done -> {}, new RunCache()));
        assertThat(answer.proposals().stream()
                        .flatMap(one -> one.edits().stream())
                        .filter(PolicyEdit.class::isInstance))
                .containsExactly(Commands.setting("bf_window=43200"));
    }
}
