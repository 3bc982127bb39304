package org.slipway.model.sched;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.workload.Job;

/** A scheduler of one's own, from the toolkit alone. */
class ToySchedulerTest {
    private static final Scenario SITE = Fixtures.scenario("""
            'nodes': [{'names': 'n[1-4]', 'cores': 1}],
            'jobs': [
              {'id': 'long', 'cores': 2, 'limit': '60m'},
              {'id': 'wide', 'cores': 4, 'limit': '20m'},
              {'id': 'short', 'cores': 3, 'limit': '10m'},
              {'id': 'medium', 'cores': 1, 'limit': '30m'},
              {'id': 'late', 'cores': 1, 'limit': '5m', 'submit': 60}]""");

    /** Shortest job first, with one reservation. */
    private static Scheduler shortestFirst(Scenario scenario) {
        return new Scheduler(Stage.of(OnBlocked.promise(1, 1))).sortingBy(Job::limit);
    }

    @Test
    void theShortestStartsFirstAndNothingDelaysTheReservation() {
        Run run = new Simulator(SITE, ToySchedulerTest::shortestFirst).finish();

        assertThat(Fixtures.starts(run)).isEqualTo("long@30 wide@10 short@0 medium@30 late@1");
        assertThat(run.planAt(0).waiting())
                .extracting(Plan.Entry::reason)
                .containsExactly(Reason.STARTS, Reason.PROMISED, Reason.DEPTH, Reason.DEPTH);
    }
}
