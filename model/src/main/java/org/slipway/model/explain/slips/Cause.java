package org.slipway.model.explain.slips;

import java.util.Locale;

/** Why a promise moved later, or was lost. The manual says what each means, in docs/explanations.md. */
public enum Cause {
    OVERTAKEN("Overtaken"),
    DEPTH("Beyond the depth"),
    WINDOW("Beyond the window"),
    RESOLUTION("Resolution"),
    OVERRUN("A job overran"),
    NODE("A node was lost"),
    RESERVATION("A reservation"),
    LIMIT("A limit"),
    HOLE_FILLED("Hole filled"),
    MISSED_HOLE("Missed when remade"),
    UNSEEN("Top job unseen"),
    OTHER_PARTS("Its other parts"),
    CHANGED("Job changed"),
    UNSETTLED("Not settled");

    private final String label;

    Cause(String label) {
        this.label = label;
    }

    /** As scripts see it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }
}
