package org.slipway.model.sched;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * What holds a job back besides nodes.
 *
 * @param jobs those that it waits for, in order of start: the users of the limit or licence, or those it depends on
 * @param licence the one that is short, or empty
 * @param until the end of its deferral or its begin time, or {@link Times#NONE}
 */
public record PendingDetail(
        List<Integer> jobs, @Nullable LimitViolation violation, String licence, int freeLicences, long until) {
    public static final PendingDetail NONE = ofJobs(List.of());

    public static PendingDetail ofJobs(List<Integer> jobs) {
        return new PendingDetail(jobs, null, "", 0, Times.NONE);
    }

    /** What lies behind a reason that was just given, where nodes were {@code found} for the job or not. */
    public static PendingDetail of(QueueEntry entry, Reason reason, @Nullable Booking found, SchedulerState state) {
        Tasks tasks = state.setup.tasks;
        LimitViolation surplus = state.setbacks.surplus(entry.job);
        String licence = requireNonNullElse(state.licences.lacking(entry.record), "");
        Allocation wanted = found == null ? Allocation.NONE : found.allocation();
        Predicate<RunningTask> inTheWay = task -> task.booking().allocation().meets(wanted);
        Predicate<RunningTask> licensed =
                task -> tasks.job(task.job()).gates().licences().containsKey(licence);
        long until = state.setbacks.of(entry.job).until();
        return switch (reason) {
            case QOS_LIMIT, ASSOCIATION_LIMIT, THROTTLED ->
                surplus == null || reason != Reason.THROTTLED
                        ? ofLimit(entry, found, state)
                        : new PendingDetail(List.of(), surplus, "", 0, Times.NONE);
            case REFUSED, DEFERRED -> new PendingDetail(running(state, inTheWay), null, "", 0, until);
            case LICENCES ->
                new PendingDetail(running(state, licensed), null, licence, state.licences.free(licence), Times.NONE);
            case THROTTLE ->
                ofJobs(running(
                        state,
                        task -> tasks.job(task.job())
                                .answersTo(requireNonNull(entry.record.array()).parent())));
            case BEGIN_TIME ->
                new PendingDetail(
                        List.of(), null, "", 0, Math.max(entry.record.gates().begin(), state.restart(entry.job)));
            case OTHER_PARTS ->
                ofJobs(state.links().parts(entry.job).stream()
                        .filter(part -> part != entry.job)
                        .toList());
            case PROMISED ->
                state.setup.scheduler.limitsStop ? ofLimit(entry, found, state) : ofPlannedLimit(entry, state);
            case DEPENDENCY -> ofJobs(state.links().awaited(entry.job, state));
            default -> NONE;
        };
    }

    /** The limit, of those that look ahead, that a start now would break beside the running jobs. */
    static PendingDetail ofPlannedLimit(QueueEntry entry, SchedulerState state) {
        return state.setup.scheduler.plannedLimits.isEmpty() ? NONE : ofLimit(entry, null, state);
    }

    static PendingDetail ofLimit(QueueEntry entry, @Nullable Booking searched, SchedulerState state) {
        Booking found = searched == null && !state.setup.scheduler.plannedLimits.isEmpty()
                ? Booking.of(entry.request, state.now(), Allocation.NONE)
                : searched;
        LimitViolation before = state.limits.beforeSearch(entry.record, entry.partition, state.now());
        LimitViolation violation = before != null || found == null
                ? before
                : state.limits.afterSearch(entry.record, entry.partition, found, state.now());
        if (violation == null) {
            return NONE;
        }
        Predicate<RunningTask> counts = task -> state.limits.counts(
                violation, entry.record, entry.partition, state.setup.tasks.job(task.job()), task.partition());
        return new PendingDetail(
                violation.forGood() ? List.of() : running(state, counts), violation, "", 0, Times.NONE);
    }

    private static List<Integer> running(SchedulerState state, Predicate<RunningTask> test) {
        return state.running().stream()
                .filter(test)
                .map(RunningTask::job)
                .distinct()
                .toList();
    }
}
