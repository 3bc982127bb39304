package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Access;
import org.slipway.model.workload.AdvanceReservation;

record SavedReservation(
        @Nullable String name,
        @Nullable String nodes,
        @Nullable String start,
        @Nullable String end,
        @Nullable Boolean maintenance,
        @Nullable String repeat,
        @Nullable List<String> flags,
        @Nullable List<String> users,
        @Nullable List<String> accounts,
        @Nullable String created,
        @Nullable List<String> access) {

    static SavedReservation of(AdvanceReservation reservation, Snapshot context) {
        return new SavedReservation(
                reservation.name(),
                context.cluster().hostList(reservation.nodes()),
                context.timeBase().format(reservation.start()),
                context.timeBase().format(reservation.end()),
                Saved.unless(false, reservation.maintenance()),
                Saved.unless("never", Saved.name(reservation.repeat())),
                reservation.terms().flags().stream().map(Saved::name).toList(),
                reservation.terms().users(),
                reservation.terms().accounts(),
                context.timeBase().format(reservation.created()),
                reservation.terms().access().stream().map(Access::toString).toList());
    }

    static SavedReservation of(ReservationEdit.Reserve edit, Snapshot context) {
        TimeBase time = context.timeBase();
        String start = time.format(edit.start());
        String end = time.format(edit.end());
        Boolean maintenance = Saved.unless(false, edit.maintenance());
        return new SavedReservation(
                edit.name(), edit.nodes(), start, end, maintenance, null, null, null, null, null, null);
    }

    /** Its nodes stay a host list, since an earlier edit may add them. */
    Edit toEdit(Snapshot context) {
        AdvanceReservation made = toReservation(context, NodeSet.EMPTY);
        if (repeat != null || !made.terms().equals(AdvanceReservation.Terms.PLAIN) || !made.fixed()) {
            throw new BadInputException(
                    "a reservation that is added as an edit has only a name, nodes, a start, an end and \"maintenance\"");
        }
        return new ReservationEdit.Reserve(
                made.name(), made.start(), made.end(), Saved.text(nodes), made.maintenance());
    }

    AdvanceReservation toReservation(Snapshot context) {
        return toReservation(context, context.cluster().named(Saved.text(nodes)));
    }

    private AdvanceReservation toReservation(Snapshot context, NodeSet on) {
        return new AdvanceReservation(
                Saved.needed(name, "name"),
                Saved.time(start, context, context.now()),
                Saved.time(Saved.needed(end, "end"), context, Times.NONE),
                on,
                Saved.flag(maintenance),
                Saved.named(AdvanceReservation.Repeat.class, requireNonNullElse(repeat, "never")),
                new AdvanceReservation.Terms(
                        Saved.list(flags).stream()
                                .map(flag -> Saved.named(AdvanceReservation.Flag.class, flag))
                                .collect(Collectors.toSet()),
                        Saved.list(users),
                        Saved.list(accounts),
                        Saved.list(access).stream().map(Access::parse).toList()),
                Saved.time(created, context, Times.NONE));
    }
}
