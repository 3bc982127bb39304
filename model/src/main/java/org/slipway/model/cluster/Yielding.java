package org.slipway.model.cluster;

/**
 * How the jobs of a partition give way to those of a higher tier, where preemption is on.
 *
 * @param grace the seconds for which one may run on after it is preempted
 * @param byPriority whether its own jobs spare those that have a higher priority
 */
public record Yielding(Mode mode, long grace, boolean byPriority) {
    public static final Yielding USUAL = new Yielding(Mode.USUAL, 0, false);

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
}
