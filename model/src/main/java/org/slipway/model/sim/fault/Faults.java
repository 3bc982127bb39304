package org.slipway.model.sim.fault;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.QueueWalk;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.RunningTask;

/** Makes a sound scheduler search the machine as its faults have it believe it to be. The state itself is always the real one. */
public final class Faults {
    private Faults() {}

    /** What is really free no longer says which jobs might start, so every pass takes the whole queue. */
    public static Scheduler wrap(Scheduler scheduler) {
        return scheduler.restaged(stage -> List.of(stage.searching(misled(stage.search()))
                .taking(stage.order().equals(QueueWalk.IN_ORDER) ? QueueWalk.WHOLE_QUEUE : stage.order())));
    }

    private static Stage.Search misled(Stage.Search sound) {
        return (pass, entry, mayPromise) -> {
            SchedulerState state = pass.state();
            List<StateMismatch> mismatches = mismatches(entry, state);
            List<Booking> phantoms = mismatches.stream()
                    .map(StateMismatch::believed)
                    .filter(Objects::nonNull)
                    .toList();
            SearchResult result = state.hidden.without(misjudged(mismatches, state), () -> {
                phantoms.forEach(state.availability::occupy);
                SearchResult found = sound.find(pass, entry, mayPromise);
                phantoms.forEach(state.availability::release);
                return found;
            });
            Booking booking = result.booking();
            long start = booking == null ? result.estimate() : booking.start();
            if (start != state.now()) {
                TestCost.of(state.setup.snapshot, entry.request.demand(), start, running(state))
                        .ifPresent(cost -> pass.budget().spend(cost.micros()));
            }
            return result;
        };
    }

    /** A job that is started by hand bypasses the scheduler, and small blocks are placed by code that is sound. */
    public static List<StateMismatch> mismatches(QueueEntry entry, SchedulerState state) {
        Snapshot snapshot = state.setup.snapshot;
        if (snapshot.faults().isEmpty() || entry.record.gates().forced()) {
            return List.of();
        }
        boolean small = entry.request.demand().blocks().stream()
                .limit(1)
                .anyMatch(option -> option.block().wiring().small());
        return StateMismatch.at(state.now(), snapshot, state.setup.tasks, running(state)).stream()
                .filter(mismatch -> !small || !(mismatch.fault() instanceof Fault.OverlookedBlocks))
                .toList();
    }

    /** Whether the machine has no room for a start that the scheduler believes in. */
    public static boolean refuse(QueueEntry entry, Booking booking, SchedulerState state) {
        List<StateMismatch> mismatches = mismatches(entry, state);
        return !mismatches.isEmpty()
                && misjudged(mismatches, state).stream()
                        .anyMatch(task -> task.booking().allocation().meets(booking.allocation()))
                && (state.setup.context.blocks() != null || !state.setup.fitsBeside(booking, state.running()));
    }

    private static List<Plan.Slot> running(SchedulerState state) {
        return state.running().stream().map(RunningTask::slot).toList();
    }

    private static List<RunningTask> misjudged(List<StateMismatch> mismatches, SchedulerState state) {
        Set<Integer> tasks = mismatches.stream()
                .map(StateMismatch::real)
                .filter(Objects::nonNull)
                .map(Plan.Slot::task)
                .collect(Collectors.toSet());
        return state.running().stream()
                .filter(task -> tasks.contains(task.task()))
                .toList();
    }
}
