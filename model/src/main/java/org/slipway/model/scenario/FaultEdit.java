package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;

/** Switches a fault on or off. */
public sealed interface FaultEdit extends Edit {
    /** Switches a fault on, in place of any of its kind that is about the same job. */
    record Inject(Fault fault) implements FaultEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (fault instanceof Fault.OverlookedBlocks && snapshot.cluster().torus() == null) {
                throw new BadInputException("only a Blue Gene has small blocks to overlook");
            }
            if ((fault instanceof Fault.StuckNodes stuck
                            && stuck.nodes().last() >= base.cluster().size())
                    || (fault instanceof Fault.WrongBooks books
                            && (books.believed().nodes().last()
                                            >= base.cluster().size()
                                    || snapshot.job(books.job()).running() == null))) {
                throw new BadInputException("a fault is about the snapshot's own nodes and running jobs");
            }
            List<Fault> faults = new ArrayList<>(snapshot.faults());
            faults.removeIf(old -> fault.job().isEmpty()
                    ? old.kind() == fault.kind()
                    : old.job().equals(fault.job()));
            faults.add(fault);
            return snapshot.withFaults(faults);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Fault on: " + Fault.Kind.NAMES.format(fault.kind())
                    + (fault.job().isEmpty() ? "" : ", job " + fault.job());
        }
    }

    /** Switches off the faults of a kind: those about one job, or all if that is empty. */
    record Repair(Fault.Kind kind, String job) implements FaultEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withFaults(snapshot.faults().stream()
                    .filter(fault -> fault.kind() != kind || !(job.isEmpty() || job.equals(fault.job())))
                    .toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Fault off: " + Fault.Kind.NAMES.format(kind) + (job.isEmpty() ? "" : ", job " + job);
        }
    }
}
