package org.slipway.model.sched.queue;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.workload.Job;

/** Gives waiting jobs their priorities. */
public interface Priority {
    /** A job's standing in one partition, with all that does not depend on the time worked out. */
    interface Standing {
        /** A higher band comes first, whatever the priority. */
        default long band() {
            return 0;
        }

        double priority(long now, Usage usage);

        /** The terms of the formula, by name and with their weights applied. What was observed beyond their sum has no name. */
        default Map<String, Double> factors(long now, Usage usage) {
            return Map.of();
        }
    }

    Standing of(Job job, Partition partition, boolean inReservation);

    /** Whether the order can change while nothing but time passes. */
    default boolean drifts() {
        return false;
    }

    /** The usage to follow in a run, from a saved one or else from the snapshot's. */
    default Usage usage(Usage.@Nullable Saved saved) {
        return Usage.NONE;
    }

    /** One that neither time nor usage changes. */
    record Fixed(long band, double value) implements Standing {
        @Override
        public double priority(long now, Usage usage) {
            return value;
        }
    }
}
