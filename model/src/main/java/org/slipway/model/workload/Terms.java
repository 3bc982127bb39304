package org.slipway.model.workload;

import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/**
 * What a job stipulates about its start and its end.
 *
 * @param deadline it is given up once it can no longer end by then; or {@link Times#FOREVER}
 * @param partOf the id of the heterogeneous job whose parts all start together, or empty
 * @param requeues whether it may be started again after it was preempted
 * @param cancelledAfter how long after its submission its owner cancels it, or {@link Times#FOREVER}; a pass never sees this
 */
public record Terms(long deadline, String partOf, boolean requeues, long cancelledAfter) {
    public static final Terms USUAL = new Terms(Times.FOREVER, "", true);

    public Terms {
        if (cancelledAfter < 1) {
            throw new BadInputException("a job can be cancelled a second after its submission at the earliest");
        }
    }

    public Terms(long deadline, String partOf, boolean requeues) {
        this(deadline, partOf, requeues, Times.FOREVER);
    }
}
