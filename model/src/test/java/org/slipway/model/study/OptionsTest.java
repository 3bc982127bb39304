package org.slipway.model.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.study.Options.Named;
import org.slipway.model.time.Times;

class OptionsTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    /** Four GPU jobs queue for one node, beside a partition in which nobody waits. */
    private static final Scenario SITE = Fixtures.scenario("""
    'policy': {'preset': 'easy'}, 'nodes': [{'names': 'c[1-4]'}, {'names': 'g1', 'gpus': 1}],
    'partitions': [{'name': 'cpu', 'nodes': 'c[1-4]'}, {'name': 'gpu', 'nodes': 'g1'}],
    'jobs': [{'id': '1', 'nodes': 1, 'limit': '4h', 'partition': 'cpu'},
             {'id': '2', 'nodes': 2, 'limit': '3h', 'partition': 'cpu'},
             {'id': '3', 'nodes': 1, 'gpus': 1, 'limit': '2h', 'partition': 'gpu'},
             {'id': '4', 'nodes': 1, 'gpus': 1, 'limit': '2h', 'partition': 'gpu'},
             {'id': '5', 'nodes': 1, 'gpus': 1, 'limit': '2h', 'partition': 'gpu'},
             {'id': '6', 'nodes': 1, 'gpus': 1, 'limit': '2h', 'partition': 'gpu'}]""");

    private static Options compared(AssumedFuture.Kind kind, Edit... edits) {
        List<Named> others = Stream.of(edits).map(SITE::with).map(Named::of).toList();
        return Options.of(Named.of(SITE), others, kind, Past.NONE, TRIALS).withNoise(10, TRIALS);
    }

    private static Edit maintenance(long start, String nodes) {
        return new ReservationEdit.Reserve("pm", start, start + 4 * Times.HOUR, nodes, true);
    }

    @Test
    void theGroupThatGainsComesFirst() {
        Options.Option more =
                compared(AssumedFuture.Kind.KNOWN, new NodeEdit.Add(1, "g1")).first();
        assertThat(more.whoFeelsIt()).isEqualTo("The mean wait of partition gpu falls from 3h to 1h.");
        assertThat(GroupChange.of(more.comparison(), more.noise()))
                .filteredOn(one ->
                        one.metric() == Metric.LONGEST_WAIT && one.group().by() == Grouping.RESOURCE)
                .extracting(one -> one.group().name(), one -> one.change() / Times.HOUR, GroupChange::standing)
                .containsExactly(
                        tuple("GPUs", -4.0, GroupChange.Standing.REAL),
                        tuple("cores only", 0.0, GroupChange.Standing.NONE));
    }

    @Test
    void ofSeveralOptionsTheOneThatShortensWaitsMostIsRecommended() {
        Options options = compared(
                AssumedFuture.Kind.BUSY,
                new NodeEdit.Remove("c4"),
                new NodeEdit.Add(3, "g1"),
                new NodeEdit.Add(1, "g1"));
        assertThat(Recommendation.of(options)).startsWith("On waits alone, choose “Add 3 like g1”");
    }

    @Test
    void anOptionThatStrandsJobsIsNotRecommendedThoughTheRestWaitLess() {
        Options options = compared(AssumedFuture.Kind.KNOWN, new NodeEdit.Remove("g1"));
        assertThat(options.first().change(Metric.MEAN_WAIT)).isNegative();
        assertThat(Recommendation.of(options)).contains("stay with “As it is today”", "4 jobs would never start");
    }

    @Test
    void nothingIsRecommendedOnAnEmptyFuture() {
        Options options = compared(AssumedFuture.Kind.KNOWN, maintenance(7 * Times.DAY, "c[1-4],g1"));
        assertThat(options.first().sentence()).startsWith("The effect is unknown");
        assertThat(Recommendation.of(options)).startsWith("Do not decide");
    }

    @Test
    void theNewerMetricsOfAPlainRun() {
        Map<Metric, Double> values = Metrics.of(Fixtures.run(SITE)).values();
        assertThat(values)
                .containsEntry(Metric.LONGEST_WAIT, 6.0 * Times.HOUR)
                .containsEntry(Metric.WIDE_WAIT, 0.0)
                .containsEntry(Metric.THROUGHPUT, 6 * 24 / 8.0)
                .doesNotContainKeys(Metric.DRAIN_NODES, Metric.PREEMPTED_NODES);
    }

    @Test
    void onlyNodesThatAJobWaitsForLoseTimeBeforeAMaintenance() {
        // The GPU node is empty from 4h, as no job would end by 5h. The others are idle for want of jobs.
        assertThat(Metrics.of(Fixtures.run(SITE.with(maintenance(5 * Times.HOUR, "c[1-4],g1"))))
                        .values())
                .containsEntry(Metric.DRAIN_NODES, 1.0)
                .containsEntry(Metric.DRAIN_GPUS, 1.0);
    }

    @Test
    void aDrainedNodeLosesWhatIsIdleUntilItsLastJobEnds() {
        Scenario shared = Fixtures.scenario("""
        'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n1', 'cores': 4}],
        'jobs': [{'id': '1', 'cores': 1, 'limit': '5h'}, {'id': '2', 'cores': 3, 'limit': '1h'}]""");
        Scenario drained = shared.with(new Edit.At(Times.HOUR / 2, new NodeEdit.Drain("n1", true, "firmware")));
        assertThat(Metrics.of(Fixtures.run(drained)).values()).containsEntry(Metric.DRAIN_NODES, 4 * 0.75);
    }

    @Test
    void workIsLostToAFailureButNotToACancellation() {
        Scenario failing = SITE.with(new Edit.At(90 * Times.MINUTE, new NodeEdit.Fail("g1,c1", "power")));
        Run run = Fixtures.run(failing);
        assertThat(Metrics.of(run).values())
                .containsEntry(Metric.PREEMPTED_NODES, 3.0)
                .containsEntry(Metric.PREEMPTED_GPUS, 1.5);
        assertThat(Group.measured(run, run.end())
                        .get(new Group(Grouping.PARTITION, "cpu"))
                        .values())
                .containsEntry(Metric.PREEMPTED_NODES, 1.5);
        Scenario cancelling = SITE.with(new Edit.At(90 * Times.MINUTE, new QueueEdit.Cancel("3")));
        assertThat(Fixtures.run(cancelling).interruptions()).isEmpty();
    }

    @Test
    void aRunThatGoesOnFromAnothersKeepsWhatThatHadLost() {
        Scenario failing = SITE.with(new Edit.At(Times.HOUR, new NodeEdit.Fail("c1", "power")));
        Scenario twice = failing.with(new Edit.At(7 * Times.HOUR, new NodeEdit.Fail("g1", "power")));
        assertThat(new Simulator(twice, Fixtures.run(failing)).finish().interruptions())
                .hasSize(2)
                .isEqualTo(Fixtures.run(twice).interruptions());
    }

    @Test
    void movesReachTheJobsOfAContinuingLoadAndOfABusyFuture() {
        Scenario moved = SITE.withAll(Commands.parse("move partition=cpu to partition=gpu", SITE));
        for (Scenario future : List.of(
                Fixtures.with(moved, "load=50"),
                AssumedFuture.busy(List.of(moved), Past.NONE).applyTo(moved))) {
            assertThat(Fixtures.run(future).tasks().jobs())
                    .hasSizeGreaterThan(10)
                    .allMatch(job -> job.partitions().equals(List.of("gpu")));
        }
    }

    @Test
    void aShorterMeanThatStarvesAFewIsNotRecommended() {
        Scenario site = Inputs.open("sample:backfill").scenario();
        Named shortSighted = Named.of(Fixtures.with(site, "backfill-window=1h"));
        Options options = Options.of(Named.of(site), List.of(shortSighted), AssumedFuture.Kind.BUSY, Past.NONE, TRIALS)
                .withNoise(5, TRIALS);
        assertThat(options.first().change(Metric.MEAN_WAIT)).isLessThan(-Times.HOUR);
        assertThat(Recommendation.of(options)).contains("stay with", "the longest wait rises");
    }
}
