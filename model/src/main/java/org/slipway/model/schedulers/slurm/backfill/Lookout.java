package org.slipway.model.schedulers.slurm.backfill;

import org.jspecify.annotations.Nullable;

/**
 * Where a search finds, in each slice, what the attempts of like jobs have shown: a horizon and then, for each power of
 * two, the time from which an attempt has fewer nodes than that.
 *
 * @param power that of the greatest power of two that is not above the job's nodes
 * @param idleNodes present if only the nodes that are idle by the horizon are counted
 */
record Lookout(int place, int width, int power, Selector.@Nullable IdleNodes idleNodes) {
    static int powerAbove(int nodes) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(nodes);
    }
}
