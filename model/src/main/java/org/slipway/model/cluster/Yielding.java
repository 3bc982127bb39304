package org.slipway.model.cluster;

import org.slipway.model.time.Times;

/**
 * How the jobs of a partition give way to those of a higher tier, where preemption is on.
 *
 * @param grace the seconds for which one may run on after it is preempted
 * @param byPriority whether its own jobs spare those that have a higher priority
 * @param overrun how long they may run past their limit, or {@link Times#NONE} to leave that to the policy
 */
public record Yielding(Mode mode, long grace, boolean byPriority, long overrun) {
    public static final Yielding USUAL = new Yielding(Mode.USUAL, 0, false, Times.NONE);

    /** What becomes of them. */
    public enum Mode {
        /** Whatever the policy says. */
        USUAL,
        OFF,
        REQUEUE,
        CANCEL,
        SUSPEND
    }

    public boolean preemptible() {
        return mode != Mode.OFF;
    }

    public long overrunOr(long usual) {
        return overrun == Times.NONE ? usual : overrun;
    }
}
