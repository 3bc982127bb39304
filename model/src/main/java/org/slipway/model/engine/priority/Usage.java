package org.slipway.model.engine.priority;

import org.slipway.model.workload.Owner;

/** What owners have used as a run goes on, for fair share. */
public sealed interface Usage permits FairShare, WindowedUsage {
    /** What a checkpoint keeps. */
    @SuppressWarnings("ArrayRecordComponent") // Copied on the way in and out, and never compared.
    record Saved(double[] usage, double[] factors) {}

    Saved save();

    /** Notes that an owner holds more cores in a partition, or fewer. */
    void hold(Owner owner, String partition, long cores);

    void advance(long from, long to);
}
