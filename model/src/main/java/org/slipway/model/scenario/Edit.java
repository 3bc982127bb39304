package org.slipway.model.scenario;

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
                Edit.Off {
    /**
     * Applies this edit on top of earlier ones.
     *
     * @param base the snapshot before any edit
     * @throws BadInputException if it names something that is not there
     */
    Snapshot apply(Snapshot snapshot, Snapshot base);

    /** A few words for a list of edits. */
    String describe(TimeBase timeBase);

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
