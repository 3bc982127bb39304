package org.slipway.model.sched.queue;

import org.jspecify.annotations.Nullable;
import org.slipway.model.workload.Owner;

/** What owners have used as a run goes on, for fair share. */
public interface Usage {
    /** Where it has no weight, and is not followed. */
    Usage NONE = new Usage() {};

    /** What a checkpoint keeps. */
    @SuppressWarnings("ArrayRecordComponent") // Copied on the way in and out, and never compared.
    record Saved(double[] usage, double[] factors) {}

    default @Nullable Saved save() {
        return null;
    }

    /** Notes that an owner is charged more for each second in a partition, or less. */
    default void hold(Owner owner, String partition, double rate) {}

    default void advance(long from, long to) {}

    /** Hears that a task has ended after so many seconds. Returns whether that changes what was used. */
    default boolean ended(Owner owner, String partition, double rate, long seconds) {
        return false;
    }
}
