package org.slipway.model.sim;

import java.util.Arrays;
import java.util.BitSet;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** What became of each task, by its number. */
final class Columns {
    final long[] starts;
    final long[] ends;
    final Allocation[] allocations;
    final BitSet backfilled;

    Columns(int tasks) {
        this(new long[tasks], new long[tasks], new Allocation[tasks], new BitSet());
        Arrays.fill(starts, Times.NONE);
        Arrays.fill(ends, Times.NONE);
        Arrays.fill(allocations, Allocation.NONE);
    }

    private Columns(long[] starts, long[] ends, Allocation[] allocations, BitSet backfilled) {
        this.starts = starts;
        this.ends = ends;
        this.allocations = allocations;
        this.backfilled = backfilled;
    }

    void record(RunningTask task, long end) {
        starts[task.task()] = task.booking().start();
        ends[task.task()] = end;
        allocations[task.task()] = task.booking().allocation();
        backfilled.set(task.task(), task.backfilled());
    }

    /** Takes over the tasks of another run that had ended by a time. */
    void takeEnded(Columns other, long time) {
        for (int task = 0; task < Math.min(starts.length, other.starts.length); task++) {
            if (other.starts[task] != Times.NONE && other.ends[task] <= time) {
                starts[task] = other.starts[task];
                ends[task] = other.ends[task];
                allocations[task] = other.allocations[task];
                backfilled.set(task, other.backfilled.get(task));
            }
        }
    }

    int started() {
        int started = 0;
        for (long start : starts) {
            started += start == Times.NONE ? 0 : 1;
        }
        return started;
    }

    Columns copy() {
        return new Columns(starts.clone(), ends.clone(), allocations.clone(), (BitSet) backfilled.clone());
    }
}
