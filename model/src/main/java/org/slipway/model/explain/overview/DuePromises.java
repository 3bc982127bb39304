package org.slipway.model.explain.overview;

import java.util.Comparator;
import java.util.List;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/**
 * How the promises that fall due soon fare in the run.
 *
 * @param known false while the run has not got that far
 * @param missed those whose job starts over five minutes late, the latest first
 */
public record DuePromises(boolean known, int due, List<Miss> missed) {
    /** Short, since with a deep queue each hour of the run takes seconds. */
    public static final long SPAN = 6 * Times.HOUR;

    public static final long TOLERANCE = 5 * Times.MINUTE;

    /** A promise that is not kept. Its {@code start} is {@link Times#FOREVER} if the job has not started by the end of the span */
    public record Miss(String job, long promised, long start) {}

    /** How far the run must have got. */
    public static long needs(long at) {
        return at + SPAN + TOLERANCE;
    }

    static DuePromises of(Run run, Plan plan) {
        List<Plan.Slot> due = plan.waiting().stream()
                .filter(entry -> entry.reason() == Reason.PROMISED)
                .map(entry -> entry.slots().get(0))
                .filter(slot -> slot.start() <= plan.at() + SPAN)
                .toList();
        if (!due.isEmpty() && run.reached() < needs(plan.at())) {
            return new DuePromises(false, due.size(), List.of());
        }
        return new DuePromises(
                true,
                due.size(),
                due.stream()
                        .map(slot -> new Miss(
                                run.tasks().job(slot.job()).id(),
                                slot.start(),
                                start(run, slot.task(), needs(plan.at()))))
                        .filter(miss -> miss.start() > miss.promised() + TOLERANCE)
                        .sorted(Comparator.comparingLong(
                                miss -> miss.promised() - Math.min(miss.start(), needs(plan.at()))))
                        .toList());
    }

    /** What lies beyond the span is left out, so that the answer is the same however far the run has got. */
    private static long start(Run run, int task, long until) {
        return run.start(task) == Times.NONE || run.start(task) > until ? Times.FOREVER : run.start(task);
    }
}
