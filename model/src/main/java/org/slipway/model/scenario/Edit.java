package org.slipway.model.scenario;

import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.time.TimeBase;

/** One what-if step. It names jobs and nodes as the scheduler does, and has no syntax of its own. */
public sealed interface Edit
        permits PolicyEdit,
                JobEdit,
                QueueEdit,
                NodeEdit,
                ReservationEdit,
                PartitionEdit,
                AccountEdit,
                FaultEdit,
                Transfer,
                Edit.Off,
                Edit.At {
    /**
     * Applies this edit on top of earlier ones.
     *
     * @param base the snapshot before any edit
     * @throws BadInputException if it names something that is not there
     */
    Snapshot apply(Snapshot snapshot, Snapshot base);

    /** A few words for a list of edits. */
    String describe(TimeBase timeBase);

    /** An edit that is made while the run is under way. {@link Scenario#periods} has what comes of it. */
    record At(long time, Edit edit) implements Edit {
        public At {
            if (edit instanceof At || edit instanceof Off) {
                throw new BadInputException("an edit has one time, and is switched off together with it");
            }
            if (edit instanceof NodeEdit.Reboot) {
                throw new BadInputException(
                        "a reboot cannot be given a later time; drain the nodes then, and resume them");
            }
            if (edit instanceof PartitionEdit.SetProperty set && set.property().isDefault()) {
                throw new BadInputException("a default shapes the jobs of the whole run, so it cannot be given a time");
            }
            if (edit instanceof PartitionEdit.Delete
                    || edit instanceof PartitionEdit.MakeDefault
                    || edit instanceof AccountEdit.DeleteQos
                    || edit instanceof NodeEdit.Redefine) {
                throw new BadInputException(
                        "jobs may be running on what this changes by then, so it cannot be given a time");
            }
            if (edit instanceof PolicyEdit.Change change
                    && WorkloadSettings.OF_WHOLE_RUN.contains(change.value().setting())) {
                throw new BadInputException(change.value().setting().key()
                        + " shapes the jobs of the whole run, so it cannot be given a time");
            }
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (time <= snapshot.now()) {
                throw new BadInputException("an edit's time must be after the snapshot's, "
                        + snapshot.timeBase().format(snapshot.now()));
            }
            return snapshot;
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "At " + timeBase.brief(time) + ": " + edit.describe(timeBase);
        }
    }

    /** An edit that stays in the list, and does nothing until it is switched on again. */
    record Off(Edit edit) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot;
        }

        @Override
        public String describe(TimeBase timeBase) {
            return edit.describe(timeBase);
        }
    }
}
