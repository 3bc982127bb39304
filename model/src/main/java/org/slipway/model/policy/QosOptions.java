package org.slipway.model.policy;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/**
 * What a QOS sets besides its priority, its limits and whom it preempts.
 *
 * @param usageFactor what its jobs' usage is multiplied by
 * @param limitFactor what the limits of its jobs' associations are multiplied by, or 0
 * @param usageThreshold the fair share below which its jobs wait, if it has the flag for that
 * @param graceTime the seconds that its jobs run on for once they are chosen for preemption
 * @param exemptTime the seconds from their start in which they are not preempted; {@link Times#NONE} for the site's
 */
public record QosOptions(
        Set<Flag> flags,
        double usageFactor,
        double limitFactor,
        double usageThreshold,
        long graceTime,
        long exemptTime) {
    public static final QosOptions PLAIN = new QosOptions(Set.of(), 1, 0, 0, 0, Times.NONE);

    /** Slurm's {@code Flags}, and the {@code WITHIN} of its {@code PreemptMode}. */
    public enum Flag {
        DENY_ON_LIMIT,
        ENFORCE_USAGE_THRESHOLD,
        NO_DECAY,
        NO_RESERVE,
        OVER_PART_QOS,
        PARTITION_MAX_NODES,
        PARTITION_MIN_NODES,
        PARTITION_TIME_LIMIT,
        RELATIVE,
        REQUIRES_RESERVATION,
        USAGE_FACTOR_SAFE,
        WITHIN
    }

    public QosOptions {
        flags = Collections.unmodifiableSet(new TreeSet<>(flags));
        if (!(usageFactor >= 0 && limitFactor >= 0 && usageThreshold >= 0) || graceTime < 0) {
            throw new BadInputException("the factors, threshold and grace time of a QOS cannot be negative");
        }
    }
}
