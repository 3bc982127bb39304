package org.slipway.model.engine;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.SearchResult;
import org.slipway.model.scenario.Fault;
import org.slipway.model.time.Times;

/** The three places where a fault acts on a pass: what it believes, the answer to a start, and the response to a refusal. */
record Faults(Setup setup, SchedulerState state) {
    /** How soon a refused job is tried again if it is not deferred. */
    private static final long RETRY = Times.MINUTE;

    private List<Plan.Slot> running() {
        return state.running().stream().map(RunningTask::slot).toList();
    }

    /** A job that is started by hand bypasses the scheduler, and small blocks are placed by code that is sound. */
    List<StateMismatch> mismatches(QueueEntry entry) {
        boolean small = entry.ask.demand().blocks().stream()
                .limit(1)
                .anyMatch(option -> option.block().wiring().small());
        return !setup.faulty || entry.record.gates().forced()
                ? List.of()
                : StateMismatch.at(state.now(), setup.snapshot, setup.tasks, running()).stream()
                        .filter(mismatch -> !small || !(mismatch.fault() instanceof Fault.OverlookedBlocks))
                        .toList();
    }

    /** Searches the machine as the scheduler believes it to be. */
    SearchResult believing(QueueEntry entry, Supplier<SearchResult> search) {
        List<StateMismatch> mismatches = mismatches(entry);
        List<Booking> phantoms = mismatches.stream()
                .map(StateMismatch::believed)
                .filter(Objects::nonNull)
                .toList();
        return state.without(misjudged(mismatches), () -> {
            phantoms.forEach(state.availability::occupy);
            SearchResult found = search.get();
            phantoms.forEach(state.availability::release);
            return found;
        });
    }

    private List<RunningTask> misjudged(List<StateMismatch> mismatches) {
        Set<Integer> tasks = mismatches.stream()
                .map(StateMismatch::real)
                .filter(Objects::nonNull)
                .map(Plan.Slot::task)
                .collect(Collectors.toSet());
        return state.running().stream()
                .filter(task -> tasks.contains(task.task()))
                .toList();
    }

    /** Whether the machine has no room for a start that the scheduler believes in. */
    boolean refuses(QueueEntry entry, Booking booking, Preemptor preemptor) {
        return misjudged(mismatches(entry)).stream()
                        .anyMatch(task -> task.booking().allocation().meets(booking.allocation()))
                && (setup.blocks != null || !preemptor.fitsBeside(booking, state.running()));
    }

    /** A refusal on a torus ends the pass, as it did in Slurm. Elsewhere the job is deferred, as in Maui. */
    Reason respond(QueueEntry entry, Booking booking) {
        state.refusals.add(new Refusal(state.now(), entry.job, booking.allocation()));
        Reason setBack = setup.blocks != null ? null : state.setbacks.refuse(entry.job, state.now());
        if (setBack == null) {
            state.recheck = Math.min(state.recheck, state.now() + RETRY);
        }
        return setBack == null ? Reason.REFUSED : setBack;
    }

    boolean refusalEndsPass() {
        return setup.blocks != null;
    }

    /** Empty for a job that starts now. */
    Optional<TestCost> cost(QueueEntry entry, SearchResult search) {
        Booking booking = search.booking();
        long start = booking == null ? search.estimate() : booking.start();
        return start == state.now()
                ? Optional.empty()
                : TestCost.of(setup.snapshot, entry.ask.demand(), start, running());
    }
}
