package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;

/** One small queue through every preset and setting, with the schedules worked out on paper. */
class PolicyTest {
    // a holds half the machine for an hour. b needs three nodes and c all four. d fits beside b, but would delay c.
    private static final Scenario QUEUE = scenario("""
            'nodes': [{'names': 'n[1-4]', 'cores': 8}],
            'jobs': [
              {'id': 'a', 'limit': '60m', 'running': {'on': 'n[1-2]'}},
              {'id': 'b', 'nodes': 3, 'limit': '60m', 'submit': '-4m'},
              {'id': 'c', 'nodes': 4, 'limit': '60m', 'submit': '-3m'},
              {'id': 'd', 'nodes': 1, 'limit': '180m', 'submit': '-2m'},
              {'id': 'e', 'nodes': 1, 'limit': '50m', 'submit': '-1m'}]""");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "fcfs; a@0 b@60 c@120 d@180 e@180",
                "easy; a@0 b@60 c@180 d@0 e@0",
                "conservative; a@0 b@60 c@120 d@180 e@0",
                "slurm; a@0 b@60 c@120 d@180 e@0",
                "reservation-depth=2; a@0 b@60 c@120 d@180 e@0",
                "conservative backfill-window=90m; a@0 b@60 c@180 d@0 e@0",
                "jobs-tested=2; a@0 b@60 c@120 d@180 e@180",
                "fcfs queue-order=shortest; a@0 b@60 c@120 d@180 e@0",
                "fcfs queue-order=largest; a@0 b@120 c@60 d@120 e@180",
                "fcfs queue-order=priority size-weight=1000; a@0 b@120 c@60 d@120 e@180",
                "fcfs queue-order=priority size-weight=1000 favour-small=on; a@0 b@60 c@180 d@0 e@0",
                "fcfs queue-order=priority size-weight=10 age-weight=1000000; a@0 b@60 c@120 d@180 e@180",
                "fcfs limit-used=50; a@0 b@30 c@60 d@90 e@90",
                "conservative limit-used=50; a@0 b@30 c@60 d@90 e@0"
            })
    void startsAsWorkedOut(String settings, String expected) {
        assertThat(starts(run(QUEUE, settings.split(" ")))).isEqualTo(expected);
    }

    @Test
    void thePlanGivesEachWaitingJobAPromiseOrAReason() {
        assertThat(plan(QUEUE, "fcfs")).containsExactly("b blocked", "c behind", "d behind", "e behind");
        assertThat(plan(QUEUE, "easy"))
                .containsExactly("b promised 60 n[1-3]", "c depth", "d backfills 0 n4", "e backfills 0 n3");
        assertThat(plan(QUEUE, "conservative", "backfill-window=90m", "jobs-tested=3"))
                .containsExactly("b promised 60 n[1-3]", "c beyond-window", "d backfills 0 n4", "e not-tested");
    }

    @Test
    void aCoarseResolutionPadsPromises() {
        assertThat(plan(QUEUE, "conservative", "resolution=50m"))
                .startsWith("b promised 100 n[1-3]", "c promised 200 n[1-4]");
    }

    @Test
    void aPlanKnowsLimitsAndNeverRealRunTimes() {
        assertThat(plan(QUEUE, "conservative", "limit-used=10")).isEqualTo(plan(QUEUE, "conservative"));
    }

    @ParameterizedTest
    @CsvSource({"first, n1", "last, n4", "fullest, n3", "emptiest, n2"})
    void nodeOrderPicksAmongNodesWithRoom(String order, String node) {
        Scenario shared = scenario("""
                'nodes': [{'names': 'n[1-4]', 'cores': 8}],
                'jobs': [{'id': 'a', 'cores': 2, 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'b', 'cores': 6, 'limit': '1h', 'running': {'on': 'n3'}},
                  {'id': 'c', 'cores': 1, 'limit': '1h', 'running': {'on': 'n4'}}, {'id': 'x', 'cores': 2, 'nodes': 1, 'limit': '1h'}]""");
        assertThat(plan(shared, "node-order=" + order)).containsExactly("x starts 0 " + node);
    }

    @Test
    void metricsFollowTheirDefinitions() {
        Metrics metrics = Metrics.of(run(QUEUE, "easy"));
        assertThat(metrics.values().get(Metric.MEAN_WAIT)).isEqualTo((64 + 183 + 2 + 1) * 60 / 4.0);
        assertThat(metrics.values().get(Metric.P95_WAIT)).isEqualTo(183 * 60.0);
        assertThat(metrics.values().get(Metric.CORE_USE))
                .isCloseTo((120 + 180 + 240 + 180 + 50) / (4 * 240.0), within(1e-9));
        assertThat(metrics.values().get(Metric.SLOWDOWN))
                .isCloseTo((124 / 60.0 + 243 / 60.0 + 182 / 180.0 + 51 / 50.0) / 4, within(1e-9));
        assertThat(metrics.values()).containsEntry(Metric.BACKFILLED, 2.0).doesNotContainKey(Metric.GPU_USE);
    }

    @Test
    void aContinuingLoadShowsTheStarvationThatADrainingQueueHides() {
        Scenario busy = scenario("""
                'policy': {'reservation-depth': 0}, 'nodes': [{'names': 'n[1-8]', 'cores': 8}],
                'jobs': [{'id': 'a', 'limit': '30m', 'running': {'on': 'n1'}}, {'id': 'wide', 'nodes': 8, 'limit': '10m'},
                  {'id': 's', 'nodes': 1, 'limit': '2h', 'array': '1-4'}, {'id': 't', 'nodes': 1, 'limit': '3h'}]""");
        assertThat(run(busy).start(1)).isEqualTo(3 * Times.HOUR);
        Run starved = run(busy, "load=150", "horizon=2d");
        Run guarded = run(busy, "load=150", "horizon=2d", "reservation-depth=1");
        assertThat(starved.start(1)).isGreaterThan(Times.DAY);
        assertThat(guarded.start(1)).isEqualTo(30 * Times.MINUTE);
        assertThat(guarded.tasks().jobs())
                .isEqualTo(starved.tasks().jobs())
                .isNotEqualTo(
                        run(busy, "load=150", "horizon=2d", "seed=2").tasks().jobs());
        assertThat(Metrics.of(starved).until()).isEqualTo(2 * Times.DAY);
    }

    @Test
    void aContinuingLoadAsksForTheShareOfCoresThatIsSet() {
        Scenario light = scenario(
                "'nodes': [{'names': 'n[1-50]', 'cores': 8}], 'jobs': [{'id': 'a', 'nodes': 2, 'limit': '1h'}, {'id': 'b', 'cores': 4, 'limit': '2h'}]");
        assertThat(Metrics.of(run(light, "load=40", "horizon=7d")).values().get(Metric.CORE_USE))
                .isCloseTo(0.4, within(0.03));
    }
}
