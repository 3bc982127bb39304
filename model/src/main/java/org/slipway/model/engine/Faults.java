package org.slipway.model.engine;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.scenario.Fault;
import org.slipway.model.time.Times;

/** The three places where a fault acts on a pass: what it believes, the answer to a start, and the response to a refusal. */
record Faults(Setup setup, SchedulerState state) {
    /** How soon a refused job is tried again if it is not deferred. */
    private static final long RETRY = Times.MINUTE;

    private List<Plan.Slot> running() {
        return state.running().stream().map(Started::slot).toList();
    }

    /** A job that is started by hand bypasses the scheduler, and small blocks are placed by code that is sound. */
    List<Belief> beliefs(Waiting waiting) {
        boolean small = waiting.ask.demand().blocks().stream()
                .limit(1)
                .anyMatch(option -> option.block().wiring().small());
        return !setup.faulty || waiting.record.gates().forced()
                ? List.of()
                : Belief.at(state.now(), setup.snapshot, setup.tasks, running()).stream()
                        .filter(belief -> !small || !(belief.fault() instanceof Fault.OverlookedBlocks))
                        .toList();
    }

    /** Searches the machine as the scheduler believes it to be. */
    Search believing(Waiting waiting, Supplier<Search> search) {
        List<Belief> beliefs = beliefs(waiting);
        List<Booking> phantoms =
                beliefs.stream().map(Belief::believed).filter(Objects::nonNull).toList();
        return state.without(misjudged(beliefs), () -> {
            phantoms.forEach(state.availability::occupy);
            Search found = search.get();
            phantoms.forEach(state.availability::release);
            return found;
        });
    }

    private List<Started> misjudged(List<Belief> beliefs) {
        Set<Integer> tasks = beliefs.stream()
                .map(Belief::real)
                .filter(Objects::nonNull)
                .map(Plan.Slot::task)
                .collect(Collectors.toSet());
        return state.running().stream()
                .filter(task -> tasks.contains(task.task()))
                .toList();
    }

    /** Whether the machine has no room for a start that the scheduler believes in. */
    boolean refuses(Waiting waiting, Booking booking, Preemptor preemptor) {
        return misjudged(beliefs(waiting)).stream()
                        .anyMatch(task -> task.booking().allocation().meets(booking.allocation()))
                && (setup.blocks != null || !preemptor.fitsBeside(booking, state.running()));
    }

    /** A refusal on a torus ends the pass, as it did in Slurm. Elsewhere the job is deferred, as in Maui. */
    Reason respond(Waiting waiting, Booking booking) {
        state.refusals.add(new Refusal(state.now(), waiting.job, booking.allocation()));
        Reason setBack = setup.blocks != null ? null : state.setbacks.refuse(waiting.job, state.now());
        if (setBack == null) {
            state.recheck = Math.min(state.recheck, state.now() + RETRY);
        }
        return setBack == null ? Reason.REFUSED : setBack;
    }

    boolean refusalEndsPass() {
        return setup.blocks != null;
    }

    /** Empty for a job that starts now. */
    Optional<TestCost> cost(Waiting waiting, Search search) {
        Booking booking = search.booking();
        long start = booking == null ? search.estimate() : booking.start();
        return start == state.now()
                ? Optional.empty()
                : TestCost.of(setup.snapshot, waiting.ask.demand(), start, running());
    }
}
