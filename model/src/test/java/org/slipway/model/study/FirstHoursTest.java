package org.slipway.model.study;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

class FirstHoursTest {
    private static final Scenario SITE = Fixtures.scenario("""
        'nodes': [{'names': 'n[1-2]', 'cores': 1}],
        'jobs': [{'id': 'a', 'cores': 2, 'limit': '30m'}, {'id': 'b', 'cores': 1, 'limit': '3h'},
                 {'id': 'c', 'cores': 2, 'limit': '1h'}, {'id': 'd', 'cores': 1, 'limit': '1h', 'held': true}]""");

    @Test
    void aTaskThatStillWaitsCountsWithItsWaitSoFarHoweverFarTheRunHasGone() {
        Run whole = new Simulator(SITE).finish();
        assertThat(FirstHours.end(whole)).isEqualTo(Times.HOUR);
        Metrics early = FirstHours.of(new Simulator(SITE).runUntil(Times.HOUR), Times.HOUR);
        assertThat(early.values())
                .containsEntry(Metric.MEAN_WAIT, 1800.0)
                .containsEntry(Metric.P95_WAIT, 3600.0)
                .containsEntry(Metric.CORE_USE, 0.75);
        assertThat(early).isEqualTo(FirstHours.of(whole, Times.HOUR));
    }
}
