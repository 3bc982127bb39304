package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Moment;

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

    /** A plan without a promise says nothing of what is to come, and a trace is opened for its run. */
    public static Outlook opening(Moment moment) {
        return !moment.timeBase().trace() && moment.plan().promises().findAny().isPresent() ? PLAN : FORECAST;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }
}
