package org.slipway.model.sched;

import java.util.Comparator;
import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * Settles which of the tasks that were given the same cores run, and which stand still. The higher level runs, and equals
 * take turns. One that stands still keeps its booking, which grows by the time that it loses.
 */
final class Gang {
    private final SchedulerState state;
    private final Setup setup;
    private final ResourceManager machine;
    private final PreemptionRule rule;
    private final long slice;

    /** The length of a turn is 0 where equals run side by side. */
    Gang(SchedulerState state, ResourceManager machine) {
        this.state = state;
        this.machine = machine;
        setup = state.setup;
        rule = setup.scheduler.preemption;
        slice = setup.scheduler.keepsPromises ? 0 : setup.context.policy().get(Settings.TIME_SLICE);
    }

    private long level(RunningTask task) {
        return rule.level(setup.tasks.job(task.job()), task.partition());
    }

    void settle() {
        if (setup.context.onCounts() || (slice == 0 && !rule.suspends() && !state.anySuspended())) {
            return;
        }
        boolean newTurn =
                slice > 0 && (state.now() - setup.snapshot.now()) % slice == 0 && state.now() > setup.snapshot.now();
        List<RunningTask> order = state.running();
        order.sort(Comparator.<RunningTask>comparingLong(task -> -level(task))
                .thenComparing(task ->
                        task.tenure().suspended() != (newTurn && task.tenure().since() < state.now()))
                .thenComparingLong(
                        task -> Math.max(task.tenure().since(), task.booking().start())));
        Cluster cluster = setup.snapshot.cluster();
        int[] used = new int[cluster.size()];
        for (RunningTask task : order) {
            Allocation held = task.booking().allocation();
            boolean yields = slice > 0
                    || task.tenure().suspended()
                    || rule.mode(setup.tasks.job(task.job()), task.partition()) == Preemption.SUSPEND;
            boolean runs = !yields
                    || held.nodes().stream()
                            .allMatch(node -> used[node] == 0
                                    || used[node] + held.on(node).cores()
                                            <= cluster.node(node).size().cores());
            if (runs) {
                held.nodes().forEach(node -> used[node] += held.on(node).cores());
            }
            if (runs == task.tenure().suspended()) {
                machine.changed(state.replace(task.with(task.tenure().switchedAt(state.now()))));
            }
        }
    }

    /** When the next turn begins, if a task is waiting for one. */
    long nextTurn() {
        if (slice == 0 || !state.anySuspended()) {
            return Times.FOREVER;
        }
        List<RunningTask> all = state.running();
        boolean waits = all.stream()
                .filter(task -> task.tenure().suspended())
                .anyMatch(task -> all.stream()
                        .anyMatch(other -> !other.tenure().suspended()
                                && level(other) == level(task)
                                && other.booking()
                                        .allocation()
                                        .meets(task.booking().allocation())));
        long origin = setup.snapshot.now();
        return waits ? origin + Times.ceiling(state.now() + 1 - origin, slice) : Times.FOREVER;
    }
}
