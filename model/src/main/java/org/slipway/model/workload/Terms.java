package org.slipway.model.workload;

import org.slipway.model.time.Times;

/**
 * What a job stipulates about its start and its end.
 *
 * @param deadline it is given up once it can no longer end by then; or {@link Times#FOREVER}
 * @param partOf the id of the heterogeneous job whose parts all start together, or empty
 * @param requeues whether it may be started again after it was preempted
 */
public record Terms(long deadline, String partOf, boolean requeues) {
    public static final Terms USUAL = new Terms(Times.FOREVER, "", true);
}
