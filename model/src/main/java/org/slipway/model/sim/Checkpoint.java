package org.slipway.model.sim;

import java.util.List;
import org.slipway.model.sched.SavedState;

/**
 * A run between two seconds, from which it can be taken up again.
 *
 * @param arrived how many jobs have been submitted
 * @param ends when each running task really ends
 */
record Checkpoint(SavedState state, int arrived, List<SimEvent> ends) {
    long now() {
        return state.now();
    }
}
