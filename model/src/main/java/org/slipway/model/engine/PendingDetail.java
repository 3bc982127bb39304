package org.slipway.model.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.time.Times;

/**
 * What holds a job back besides nodes.
 *
 * @param jobs those that it waits for, in order of start: the users of the limit or licence, or those it depends on
 * @param licence the one that is short, or empty
 * @param until the end of its deferral, or {@link Times#NONE}
 */
public record PendingDetail(
        List<Integer> jobs, @Nullable LimitViolation violation, String licence, int freeLicences, long until) {
    public static final PendingDetail NONE = ofJobs(List.of());

    static PendingDetail ofJobs(List<Integer> jobs) {
        return new PendingDetail(jobs, null, "", 0, Times.NONE);
    }
}
