package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** A change to the advance reservations. */
public sealed interface ReservationEdit extends Edit {
    /** Adds an advance reservation. Jobs that are already running on its nodes are left to finish. */
    record Reserve(String name, long start, long end, String nodes, boolean maintenance, AdvanceReservation.Terms terms)
            implements ReservationEdit {
        public Reserve(String name, long start, long end, String nodes, boolean maintenance) {
            this(name, start, end, nodes, maintenance, AdvanceReservation.Terms.PLAIN);
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (snapshot.reservations().stream().anyMatch(other -> other.name().equals(name))) {
                throw new BadInputException("there is already a reservation named " + name);
            }
            if (end <= snapshot.now()) {
                throw new BadInputException("reservation " + name + " would be over before the snapshot's time, "
                        + snapshot.timeBase().format(snapshot.now()));
            }
            List<AdvanceReservation> reservations = new ArrayList<>(snapshot.reservations());
            NodeSet held = snapshot.cluster().someNamed(nodes);
            reservations.add(new AdvanceReservation(
                    name, start, end, held, maintenance, AdvanceReservation.Repeat.NEVER, terms, Times.NONE));
            return snapshot.withReservations(reservations);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Reserve " + nodes + " from " + timeBase.brief(start) + " for " + Durations.brief(end - start);
        }
    }

    /** Gives a reservation other times and nodes. */
    record Move(String name, long start, long end, String nodes) implements ReservationEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            AdvanceReservation old = snapshot.reservation(name);
            AdvanceReservation moved = old.moved(start, end, snapshot.cluster().someNamed(nodes));
            return snapshot.withReservations(snapshot.reservations().stream()
                    .map(one -> one.equals(old) ? moved : one)
                    .toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Move " + name + " to " + timeBase.brief(start) + " for " + Durations.brief(end - start);
        }
    }

    /** Deletes a reservation, with its repeats. */
    record Delete(String name) implements ReservationEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            snapshot.reservation(name);
            return snapshot.withReservations(snapshot.reservations().stream()
                    .filter(one -> !one.name().equals(name))
                    .toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Delete reservation " + name;
        }
    }
}
