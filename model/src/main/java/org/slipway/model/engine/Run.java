package org.slipway.model.engine;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** What happened as time advanced: each task's start, end and nodes, and the plan at any instant. Immutable. */
public final class Run {
    private final Setup setup;
    private final Columns columns;
    private final NavigableMap<Long, Checkpoint> checkpoints;
    private final PlanRecorder opening;
    private final long reached;
    private final long end;
    private @Nullable PoolRows rows;

    Run(Setup setup, Columns columns, NavigableMap<Long, Checkpoint> checkpoints, PlanRecorder opening, long reached) {
        this.setup = setup;
        this.columns = columns;
        this.checkpoints = checkpoints;
        this.opening = opening;
        this.reached = reached;
        this.end = Math.max(begin(), LongStream.of(columns.ends).max().orElse(Times.NONE));
    }

    /** The snapshot with the scenario's edits applied. */
    public Snapshot snapshot() {
        return setup.snapshot;
    }

    public Tasks tasks() {
        return setup.tasks;
    }

    public long begin() {
        return setup.snapshot.now();
    }

    /** The last end among the tasks that have started. */
    public long end() {
        return end;
    }

    /** The last second up to which the run is complete, or {@link Times#FOREVER} if it is over. */
    public long reached() {
        return reached;
    }

    public boolean finished() {
        return reached == Times.FOREVER;
    }

    /** {@link Times#NONE} for a task that has not started. */
    public long start(int task) {
        return columns.starts[task];
    }

    public long end(int task) {
        return columns.ends[task];
    }

    public boolean backfilled(int task) {
        return columns.backfilled.get(task);
    }

    public Allocation allocation(int task) {
        PoolRows pool = rows();
        return pool == null ? columns.allocations[task] : pool.of(task);
    }

    /** How much a task holds in all. Unlike {@link #allocation}, this never has to hand out a trace's rows. */
    public long holds(int task, Resource resource) {
        if (setup.onCounts) {
            return setup.tasks.job(setup.tasks.jobOf(task)).request().cores()
                    * resource.of(setup.ground.hardware().size(0));
        }
        return columns.allocations[task].total(resource);
    }

    /**
     * The plan at the snapshot's time, which is the run's first pass, or else what a pass would make of the state after
     * that second's events. The state is replayed from the nearest checkpoint.
     */
    public Plan planAt(long time) {
        if (time <= begin()) {
            return opening.plan(rows());
        }
        if (time > reached) {
            throw new IllegalStateException("the run has not got to " + time);
        }
        EventLoop loop = new EventLoop(
                setup, requireNonNull(checkpoints.floorEntry(time)).getValue(), task -> {});
        while (loop.nextEvent() <= time) {
            loop.step(PassListener.NONE);
        }
        loop.state().advance(time);
        PlanRecorder recorder = new PlanRecorder(setup, loop.state());
        loop.plan(recorder);
        return recorder.plan(rows());
    }

    private synchronized @Nullable PoolRows rows() {
        if (rows == null && setup.onCounts) {
            rows = new PoolRows(setup, columns.starts, columns.ends);
        }
        return rows;
    }
}
