package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Yielding;

/** What becomes of a partition's jobs when they are preempted. Whether they are is a field of the partition's own. */
record SavedYielding() {
    static @Nullable SavedYielding of(Yielding yielding) {
        return null;
    }

    static Yielding toYielding(@Nullable SavedYielding saved, boolean preemptible) {
        return new Yielding(preemptible);
    }
}
