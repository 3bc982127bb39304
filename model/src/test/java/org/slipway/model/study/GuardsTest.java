package org.slipway.model.study;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Scenario;

class GuardsTest {
    @Test
    void whatAPoorSettingHidIsNotBlamedOnMendingIt() {
        Scenario campus = Inputs.open("sample:campus").scenario();

        Guards guards = new Guards(Fixtures.with(campus, "bf_window=60", "bf_max_job_test=20"));
        assertThat(guards.atOnce(campus)).isEmpty();
        assertThat(guards.atOnce(Fixtures.with(campus, "bf_window=60", "bf_max_job_test=5")))
                .anyMatch(breach -> breach.contains("deeper than backfill tests"));
    }
}
