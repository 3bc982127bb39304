package org.slipway.views.drawing;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.explain.slips.Promised;
import org.slipway.model.explain.why.Occupant;
import org.slipway.model.explain.why.Why;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.workload.Allocation;

/**
 * The selection, and what explains it in the chart and the grid.
 *
 * @param blockers the running or promised tasks that the selected job waits for
 * @param reservations the names of the advance reservations that it waits for
 * @param ghosts the promises that it had before, the oldest first
 * @param hole where it would first fit, which counts if it has no promise
 * @param uncabled a free block that it cannot have for want of cables
 * @param stepping whether a pass is shown part of the way through, so that there is no projected run
 * @param attempts the starts that this pass has just tried for it
 */
public record Spotlight(
        Selection selection,
        Set<Integer> blockers,
        Set<String> reservations,
        List<Promised> ghosts,
        boolean stepping,
        List<Attempt> attempts,
        Allocation hole,
        Allocation uncabled) {
    public static final Spotlight NONE = on(Selection.NONE);

    public static Spotlight on(Selection selection) {
        return new Spotlight(
                selection, Set.of(), Set.of(), List.of(), false, List.of(), Allocation.NONE, Allocation.NONE);
    }

    public static Spotlight onStep(Selection selection, List<Attempt> attempts) {
        return new Spotlight(
                selection, Set.of(), Set.of(), List.of(), true, attempts, Allocation.NONE, Allocation.NONE);
    }

    public Spotlight withGhosts(List<Promised> earlier) {
        return new Spotlight(selection, blockers, reservations, earlier, stepping, attempts, hole, uncabled);
    }

    public Spotlight withBlockers(Moment moment, Why why) {
        Set<Integer> tasks = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (Occupant occupant : why.diagnosis().blockers()) {
            switch (occupant.kind()) {
                case RUNNING, PHANTOM -> tasks.add(occupant.task());
                case RESERVATION -> names.add(occupant.reservation());
                case PROMISE ->
                    Optional.ofNullable(moment.entry(occupant.job())).stream()
                            .flatMap(entry -> entry.slots().stream())
                            .filter(slot -> slot.start() == occupant.start())
                            .forEach(slot -> tasks.add(slot.task()));
            }
        }
        Set<Integer> jobs = Set.copyOf(why.diagnosis().detail().jobs());
        Stream.concat(moment.plan().running().stream(), moment.plan().slots())
                .filter(slot -> jobs.contains(slot.job()))
                .forEach(slot -> tasks.add(slot.task()));
        return new Spotlight(
                selection,
                Set.copyOf(tasks),
                Set.copyOf(names),
                ghosts,
                stepping,
                attempts,
                why.diagnosis().place(),
                why.diagnosis().uncabled());
    }

    public boolean blocks(int task) {
        return blockers.contains(task);
    }

    /** Whether what has no part in the explanation is dimmed. */
    public boolean dims() {
        return selection.hasJob() && !stepping;
    }

    public boolean dims(int job, int task) {
        return dims() && job != selection.job() && !blocks(task);
    }

    /** What a legend calls the blockers. */
    public String blockersLabel(Moment moment) {
        return "In the way of " + moment.run().tasks().id(selection.task());
    }
}
