package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Sharing;

/** How a partition's jobs share nodes. */
record SavedSharing(
        @Nullable Integer jobsPerCore,
        @Nullable Boolean forced,
        @Nullable Boolean leastLoaded,
        @Nullable Boolean oneUser,
        @Nullable Integer maxCores) {
    static @Nullable SavedSharing of(Sharing sharing) {
        return sharing.equals(Sharing.PLAIN)
                ? null
                : new SavedSharing(
                        Saved.unless(1, sharing.jobsPerCore()),
                        Saved.unless(false, sharing.forced()),
                        Saved.unless(false, sharing.leastLoaded()),
                        Saved.unless(false, sharing.oneUser()),
                        Saved.unless(Integer.MAX_VALUE, sharing.maxCores()));
    }

    Sharing toSharing() {
        return new Sharing(
                requireNonNullElse(jobsPerCore, 1),
                Saved.flag(forced),
                Saved.flag(leastLoaded),
                Saved.flag(oneUser),
                requireNonNullElse(maxCores, Integer.MAX_VALUE));
    }
}
