package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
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
import org.slipway.model.workload.AdvanceReservation.Flag;
import org.slipway.model.workload.AdvanceReservation.Repeat;
import org.slipway.model.workload.AdvanceReservation.Terms;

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
                edit.name(),
                edit.nodes(),
                start,
                end,
                maintenance,
                null,
                edit.terms().flags().stream().map(Saved::name).toList(),
                edit.terms().users(),
                edit.terms().accounts(),
                null,
                null);
    }

    /** Its nodes stay a host list, since an earlier edit may add them. */
    Edit toEdit(Snapshot context) {
        AdvanceReservation made = toReservation(context, NodeSet.EMPTY);
        if (repeat != null
                || !made.terms().access().isEmpty()
                || !Set.of(Flag.OVERLAP).containsAll(made.terms().flags())
                || !made.fixed()) {
            throw new BadInputException(
                    "a reservation that is added as an edit has only a name, nodes, a start, an end, users, accounts, the flag overlap and \"maintenance\"");
        }
        return new ReservationEdit.Reserve(
                made.name(), made.start(), made.end(), Saved.text(nodes), made.maintenance(), made.terms());
    }

    AdvanceReservation toReservation(Snapshot context) {
        return toReservation(context, context.cluster().named(Saved.text(nodes)));
    }

    private AdvanceReservation toReservation(Snapshot context, NodeSet on) {
        String known = Saved.needed(name, "name");
        long from = Saved.time(start, context, context.now());
        long to = Saved.time(Saved.needed(end, "end"), context, Times.NONE);
        Repeat again = Saved.named(Repeat.class, requireNonNullElse(repeat, "never"));
        Set<Flag> set = Saved.list(flags).stream()
                .map(flag -> Saved.named(Flag.class, flag))
                .collect(toSet());
        List<Access> entries = Saved.list(access).stream().map(Access::parse).toList();
        Terms terms = new Terms(set, Saved.list(users), Saved.list(accounts), entries);
        long since = Saved.time(created, context, Times.NONE);
        return new AdvanceReservation(known, from, to, on, Saved.flag(maintenance), again, terms, since);
    }
}
