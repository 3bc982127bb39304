package org.slipway.model.workload;

import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/**
 * How firmly a running job holds its nodes.
 *
 * @param exemptUntil until when the scheduler said that nothing may preempt it, or {@link Times#NONE}
 * @param underNotice whether it has been preempted, and is running out its time of grace
 * @param suspended whether it stands still while another job has its cores
 * @param paused the seconds for which it has stood still
 * @param since when it was last suspended or resumed, or {@link Times#NONE}
 */
public record Tenure(long exemptUntil, boolean underNotice, boolean suspended, long paused, long since) {
    public static final Tenure USUAL = new Tenure(Times.NONE, false, false, 0, Times.NONE);

    public Tenure givenNotice() {
        return new Tenure(exemptUntil, true, suspended, paused, since);
    }

    /** Suspended if it ran, and the other way round. */
    public Tenure switchedAt(long time) {
        return new Tenure(exemptUntil, underNotice, !suspended, paused, time);
    }

    public Tenure pausedFor(long more) {
        return new Tenure(exemptUntil, underNotice, suspended, paused + more, since);
    }

    /** What a job keeps while it is suspended: no cores, and of whole nodes only the memory that it asked for. */
    public static Allocation keptOf(Allocation held, Request request) {
        return Allocation.of(held.nodes(), node -> {
            Resources share = held.on(node);
            long memory = request.need().exclusive()
                    ? Math.min(share.memoryMb(), request.need().amountFor(Resource.MEMORY, share.cores(), share))
                    : share.memoryMb();
            return share.with(Resource.CORES, 0).with(Resource.MEMORY, memory);
        });
    }
}
