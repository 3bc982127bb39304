package org.slipway.model.policy;

import org.jspecify.annotations.Nullable;
import org.slipway.model.resource.Resource;

/** The most of something that jobs may hold. */
public record Limit(Scope scope, Measure measure, long most) {

    /** Whose jobs count together. */
    public enum Scope {
        /** All running jobs of the QOS, or of the association and those below it. */
        GROUP,
        USER,
        ACCOUNT,
        JOB
    }

    /** What is counted. Memory is in megabytes; seconds are a job's time limit. */
    public enum Measure {
        JOBS(null),
        CORES(Resource.CORES),
        NODES(null),
        GPUS(Resource.GPUS),
        MEMORY(Resource.MEMORY),
        SECONDS(null),
        /** Cores times the minutes that are left of the limit. */
        CORE_MINUTES_LEFT(null);

        @SuppressWarnings("ImmutableEnumChecker") // A kind never changes.
        private final @Nullable Resource resource;

        Measure(@Nullable Resource resource) {
            this.resource = resource;
        }

        /** The kind of which it is an amount, if it is one. */
        public @Nullable Resource resource() {
            return resource;
        }
    }
}
