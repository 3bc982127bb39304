package org.slipway.views.metrics;

import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;

/** What a run's figures rest on: how long it is, and which jobs are assumed to arrive. */
public final class Basis {
    private Basis() {}

    /** Such as {@code a continuing load of 80% for 3d}. */
    public static String load(Scenario scenario) {
        Snapshot snapshot = scenario.edited();
        Policy policy = snapshot.policy();
        if (policy.get(Settings.LOAD) > 0) {
            return "a continuing load of " + policy.value(Settings.LOAD).text() + " for "
                    + policy.value(Settings.HORIZON).text();
        }
        long later = snapshot.jobs().stream()
                .filter(job -> job.submit() > snapshot.now())
                .count();
        return later == 0
                ? "no new jobs, until it drains"
                : Phrases.count(later, "known arrival") + ", until it drains";
    }

    /** Such as {@code a run of 2d 3h with no new jobs, until it drains}. */
    public static String brief(Scenario scenario, long from, long until) {
        return "a run of " + Durations.brief(until - from) + " with " + load(scenario);
    }

    public static String sentence(Scenario scenario, long from, long until) {
        TimeBase clock = scenario.base().timeBase();
        return "Simulated from " + clock.brief(from) + " to " + clock.brief(until) + " ("
                + Durations.brief(until - from) + "), with " + load(scenario) + ".";
    }
}
