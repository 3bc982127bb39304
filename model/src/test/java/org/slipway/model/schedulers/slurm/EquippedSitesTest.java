package org.slipway.model.schedulers.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Anonymizer;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class EquippedSitesTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("sites", 25)).map(seed -> new SplittableRandom(seed).nextLong());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSlowTwinAgrees(long seed) {
        assertThat(ConfiguredSite.starts(ConfiguredSite.verified(Scenario.of(EquippedSites.of(seed)))))
                .containsPattern("\\d");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBusySiteRunsTheSameOnceSavedOrAnonymised(long seed) {
        Snapshot site = underWay(EquippedSites.of(seed));
        Input input = Input.of("site", site);
        Snapshot reopened = reopened(input);
        assertThat(reopened.cluster()).isEqualTo(site.cluster());
        assertThat(reopened.jobs()).isEqualTo(site.jobs());
        assertThat(reopened).isEqualTo(site);

        Snapshot anonymous = reopened(Anonymizer.of(input));
        assertThat(outcome(anonymous)).isEqualTo(outcome(site));
        assertThat(folder.resolve("saved.json")).content().doesNotContainPattern("\"(ada|ben|cy|chem|bio)\"");
    }

    /** The jobs that start at once are running, each on its own cores and GPUs. */
    private static Snapshot underWay(Snapshot site) {
        Run run = Fixtures.run(Scenario.of(site));
        List<Job> jobs = new ArrayList<>(site.jobs());
        for (int task = 0; task < jobs.size(); task++) {
            Job job = jobs.get(task);
            if (run.start(task) == site.now()) {
                jobs.set(
                        task,
                        job.withRunning(
                                new Job.Running(site.now(), site.now() + job.limit(), run.allocation(task), false)));
            }
        }
        return site.withJobs(jobs);
    }

    private Snapshot reopened(Input input) {
        NativeWriter.save(input, folder.resolve("saved.json"));
        return Inputs.open(folder.resolve("saved.json").toString()).snapshot();
    }

    private static List<String> outcome(Snapshot site) {
        Run run = Fixtures.run(Scenario.of(site));
        Stream<String> planned = run.planAt(site.now()).waiting().stream()
                .map(entry -> entry.reason() + " " + entry.start() + " " + entry.nodes());
        Stream<String> ran = IntStream.range(0, run.tasks().count())
                .mapToObj(task -> run.start(task) == Times.NONE
                        ? "never"
                        : run.start(task) + " " + run.allocation(task).nodes());
        return Stream.concat(planned, ran).toList();
    }
}
