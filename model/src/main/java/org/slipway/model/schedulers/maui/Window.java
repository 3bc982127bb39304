package org.slipway.model.schedulers.maui;

import java.util.List;
import java.util.Optional;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/**
 * Some free nodes, and how long all of them stay free ({@code MBFGetWindow}).
 *
 * @param cores those that are free on them
 */
record Window(NodeSet nodes, long seconds, long cores) {
    /** Nodes with a free core, and for how long they are taken to have one. */
    record Free(Ledger.Stretch nodes, long seconds, int coresEach) {}

    /** What the windows are measured with: one core for one second, which every access list lets in. */
    record Probe(Hardware hardware) implements NodeRanges.Seeker {
        @Override
        public long limit() {
            return 1;
        }

        @Override
        public int cores() {
            return 1;
        }

        @Override
        public int room(Ledger.Stretch nodes, long time) {
            return Math.max(
                    0,
                    Ledger.free(hardware.size(nodes.from()), nodes.held(), time).cores());
        }

        @Override
        public boolean admitted(AdvanceReservation reservation, long overlap) {
            return !reservation.terms().access().isEmpty();
        }
    }

    /** The nodes that are free for longer than the last window was.  */
    static Optional<Window> after(long last, List<Free> free) {
        NodeSet.Builder nodes = new NodeSet.Builder();
        long seconds = Times.FOREVER;
        long cores = 0;
        for (Free some : free) {
            if (some.seconds() > last) {
                nodes.add(some.nodes().from(), some.nodes().to());
                seconds = Math.min(seconds, some.seconds());
                cores += (long) some.coresEach() * some.nodes().size();
            }
        }
        return cores == 0 ? Optional.empty() : Optional.of(new Window(nodes.build(), seconds, cores));
    }

    boolean holds(QueueEntry entry) {
        return entry.request.limit() <= seconds && entry.record.request().cores() <= cores;
    }
}
