package org.slipway.views.drawing.gantt;

import org.slipway.model.sched.queue.Plan;

/** What the chart shows right of the playhead. */
public enum Outlook {
    PLAN("Plan", "What the scheduler believes now: each job runs to its limit, and waiting jobs have promises."),
    FORECAST(
            "Forecast",
            "What a run from here does: jobs end at their run times, and the scheduler plans again each time.");

    private final String label;
    private final String help;

    Outlook(String label, String help) {
        this.label = label;
        this.help = help;
    }

    /** A plan without a promise says nothing of what is to come. */
    public static Outlook opening(Plan plan) {
        return plan.promises().findAny().isPresent() ? PLAN : FORECAST;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }
}
