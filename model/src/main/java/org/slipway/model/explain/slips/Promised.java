package org.slipway.model.explain.slips;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Times;

/**
 * One tread of a job's staircase: what it was promised from {@code at} on.
 *
 * @param start {@link Times#NONE} where it has no promise, and {@code at} itself when it starts
 * @param slip present if this is later than the last promise, or is its loss
 */
public record Promised(
        long at,
        long start,
        long end,
        NodeSet nodes,
        @Nullable Slip slip) {
    public boolean started() {
        return start != Times.NONE && start <= at;
    }
}
