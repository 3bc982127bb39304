package org.slipway.model.explain.slips;

import java.util.Locale;

/** Why a promise moved later, or was lost. */
public enum Cause {
    OVERTAKEN("Overtaken", "A job came to stand ahead of it, and took its nodes."),
    DEPTH("Beyond the depth", "It fell beyond the jobs that get a promise or are tested, so nothing was kept for it."),
    WINDOW("Beyond the window", "Its start fell beyond the backfill window, so nothing was kept for it."),
    RESOLUTION("Resolution", "The plan's rounding, or the wait for the next pass, moved it or a job before it."),
    OVERRUN("A job overran", "A job on its nodes ran on past its limit."),
    NODE("A node was lost", "One of its nodes failed, was drained, or had its state misread."),
    RESERVATION(
            "A reservation",
            "A new advance reservation came to lie across its slot, or the scheduler had overlooked one."),
    LIMIT("A limit", "A limit, a licence or a throttle came to hold it back."),
    HOLE_FILLED("Hole filled", "A job ended early, and the job that filled the hole runs on into its slot."),
    CHANGED("Job changed", "It was held, or its request was changed."),
    UNSETTLED("Not settled", "The evidence does not settle a cause.");

    private final String label;
    private final String help;

    Cause(String label, String help) {
        this.label = label;
        this.help = help;
    }

    /** As scripts see it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }
}
