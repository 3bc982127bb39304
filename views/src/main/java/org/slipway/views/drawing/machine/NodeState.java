package org.slipway.views.drawing.machine;

import java.util.Locale;

/** What a node is doing, in the words of {@code sinfo}. */
public enum NodeState {
    /** Jobs hold all of its cores. */
    ALLOCATED,
    /** They hold some. */
    MIXED,
    IDLE,
    /** Idle, inside an advance reservation. */
    RESERVED,
    /** It finishes its jobs, and takes no more. */
    DRAINING,
    DRAINED,
    DOWN,
    REMOVED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean outOfService() {
        return this == DRAINING || this == DRAINED || this == DOWN || this == REMOVED;
    }
}
