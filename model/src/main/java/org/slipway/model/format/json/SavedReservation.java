package org.slipway.model.format.json;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Domain;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

record SavedReservation(
        @Nullable String name,
        @Nullable String nodes,
        @Nullable String start,
        @Nullable String end,
        @Nullable Boolean maintenance,
        @Nullable String repeat) {
    private static final Domain.Choice<AdvanceReservation.Repeat> REPEATS =
            new Domain.Choice<>(AdvanceReservation.Repeat.class);

    static SavedReservation of(AdvanceReservation reservation, Snapshot context) {
        return new SavedReservation(
                reservation.name(),
                context.cluster().hostList(reservation.nodes()),
                context.timeBase().format(reservation.start()),
                context.timeBase().format(reservation.end()),
                Saved.unless(false, reservation.maintenance()),
                Saved.unless("never", REPEATS.format(reservation.repeat())));
    }

    AdvanceReservation toReservation(Snapshot context) {
        return new AdvanceReservation(
                Saved.needed(name, "name"),
                Saved.time(start, context, context.now()),
                Saved.time(Saved.needed(end, "end"), context, Times.NONE),
                context.cluster().named(Saved.text(nodes)),
                Saved.flag(maintenance),
                REPEATS.parse(requireNonNullElse(repeat, "never")));
    }
}
