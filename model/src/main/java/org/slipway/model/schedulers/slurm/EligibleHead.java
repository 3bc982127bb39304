package org.slipway.model.schedulers.slurm;

import java.util.List;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.QueueWalk;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.StandardGate;

/** The main scheduler's walk between full passes. Every eligible job counts towards its depth, also one that a limit holds back. */
record EligibleHead(long depth) implements QueueWalk {
    @Override
    public void walk(Pass pass) {
        List<QueueEntry> queue = pass.state().queue();
        long taken = 0;
        // Slurm stops only once the depth is exceeded.
        for (int place = 0; place < queue.size() && taken <= depth && pass.goesOnTo(place); place++) {
            taken += isEligible(queue.get(place), pass.state()) ? 1 : 0;
            pass.consider(queue.get(place));
        }
    }

    private static boolean isEligible(QueueEntry entry, SchedulerState state) {
        return !entry.record.gates().held()
                && StandardGate.BEGIN_TIME.beforeSearch(entry, state) == null
                && StandardGate.DEPENDENCY.beforeSearch(entry, state) == null;
    }
}
