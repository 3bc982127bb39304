package org.slipway.model.schedulers.pbspro;

import org.slipway.model.sched.queue.Reason;

/** Why a job waits, as near to PBS's comment as a plan can tell, and without its figures. */
public final class Comments {
    private Comments() {}

    /**
     * The comment for what a pass did with a job.
     *
     * @param limited whether a limit stops it now
     * @param roomNow whether there would be room for it now, but for what is booked
     */
    public static String of(Reason reason, boolean limited, boolean roomNow) {
        if (limited) {
            return "Limit reached";
        }
        return switch (reason) {
            case STARTS, BACKFILLS -> "Job run";
            case BEHIND -> "Job would break strict sorted order";
            case HELD -> "Job held";
            case DEPENDENCY -> "Job held for a dependency";
            case BEGIN_TIME -> "Job waiting for its execution time";
            case RESERVATION, PARTITION_DOWN -> "Queue not started";
            case NEVER_FITS -> "Can Never Run";
            case NODES_DOWN -> "Not enough free nodes available";
            default ->
                !reason.wantsNodes()
                        ? reason.label()
                        : roomNow
                                ? "Job would conflict with reservation or top job"
                                : "Insufficient amount of resource";
        };
    }
}
