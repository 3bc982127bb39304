package org.slipway.model.io.json;

import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** What becomes of a partition's jobs when they are preempted. Whether they are is a field of the partition's own. */
record SavedYielding(
        @Nullable String mode,
        @Nullable String grace,
        @Nullable Boolean byPriority,
        @Nullable String overrun) {
    static @Nullable SavedYielding of(Yielding yielding) {
        boolean ownMode = yielding.preemptible() && yielding.mode() != Yielding.Mode.USUAL;
        return Saved.unless(
                new SavedYielding(null, null, null, null),
                new SavedYielding(
                        ownMode ? Saved.name(yielding.mode()) : null,
                        yielding.grace() == 0 ? null : Durations.exact(yielding.grace()),
                        Saved.unless(false, yielding.byPriority()),
                        yielding.overrun() == Times.NONE ? null : Durations.exact(yielding.overrun())));
    }

    static Yielding toYielding(@Nullable SavedYielding saved, boolean preemptible) {
        String mode = saved == null ? null : saved.mode;
        String grace = saved == null ? null : saved.grace;
        Yielding.Mode own = mode == null ? Yielding.Mode.USUAL : Saved.named(Yielding.Mode.class, mode);
        return new Yielding(
                preemptible ? own : Yielding.Mode.OFF,
                grace == null ? 0 : Saved.duration(grace),
                saved != null && Saved.flag(saved.byPriority),
                saved == null || saved.overrun == null ? Times.NONE : Saved.duration(saved.overrun));
    }
}
