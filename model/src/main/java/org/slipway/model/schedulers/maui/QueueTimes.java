package org.slipway.model.schedulers.maui;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.slipway.model.sched.JobNote;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * The queue time that a job's priority goes by. It is the one that was stored at the poll before, and so it lags: the oddity of the <em>lagging queue time</em>.
 * While a job is over a hard limit none is stored, and it may have to count from now again.
 */
record QueueTimes(long poll) implements Scheduler.Dating {
    /**
     * Kept only under throttles.
     *
     * @param since from when its queue time counts
     * @param frozen the queue time that was last stored, while it is over a hard limit; or {@link Times#NONE}
     * @param reserved whether the last pass left it with a reservation
     */
    record Note(long since, long frozen, boolean reserved) implements JobNote {}

    private static long eligible(Job job) {
        return Math.max(job.submit(), job.gates().begin());
    }

    static Note note(int job, SchedulerState state) {
        return state.notes.get(job) instanceof Note note
                ? note
                : new Note(eligible(state.setup.tasks.job(job)), Times.NONE, false);
    }

    @Override
    public long of(int job, SchedulerState state) {
        return asOf(job, stored(job, state), state);
    }

    /** Where no time is stored yet, Maui takes the time since the job last began to count. */
    private static long asOf(int job, long stored, SchedulerState state) {
        long waited = stored > 0 ? stored : state.now() - note(job, state).since();
        return eligible(state.setup.tasks.job(job)) + waited;
    }

    private long stored(int job, SchedulerState state) {
        Note note = note(job, state);
        // An observed priority has its lag in it already.
        long lag = state.setup.tasks.job(job).priority() == Job.NO_PRIORITY ? poll : 0;
        return note.frozen() != Times.NONE ? note.frozen() : Math.max(0, state.now() - lag - note.since());
    }

    /**
     * The oddity of the <em>lost queue time</em> ({@code MQueueSelectAllJobs}): a job starts counting afresh if the
     * running jobs of higher priority alone put it over a hard limit.
     */
    void review(SchedulerState state) {
        Set<Integer> present = new HashSet<>();
        state.queue().forEach(entry -> present.add(entry.job));
        state.running().forEach(task -> present.add(task.job()));
        state.notes.keySet().retainAll(present);
        Deque<Ranked> running = state.running().stream()
                .map(task -> ranked(task, state))
                .sorted(Comparator.<Ranked>comparingDouble(one -> -one.priority())
                        .thenComparingLong(one -> one.job().submit())
                        .thenComparingInt(one -> one.task().job()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        LimitTracker ahead = state.setup.unusedLimits();
        for (QueueEntry entry : state.queue()) {
            while (!running.isEmpty() && running.element().precedes(entry, state)) {
                Ranked one = running.remove();
                ahead.count(one.job(), one.task().partition(), one.task().booking(), 1);
            }
            if (entry.option == 0) {
                review(entry, ahead, state);
            }
        }
    }

    private void review(QueueEntry entry, LimitTracker ahead, SchedulerState state) {
        Note note = note(entry.job, state);
        boolean over = state.limits.beforeSearch(entry.record, entry.partition, state.now()) != null;
        boolean afresh =
                over && !note.reserved() && ahead.beforeSearch(entry.record, entry.partition, state.now()) != null;
        state.notes.put(
                entry.job,
                new Note(afresh ? state.now() : note.since(), over ? stored(entry.job, state) : Times.NONE, false));
    }

    static void markReserved(int job, SchedulerState state) {
        Note note = note(job, state);
        state.notes.put(job, new Note(note.since(), note.frozen(), true));
    }

    /** A running job keeps the queue time that it had at its start. One that never waited goes on gaining. */
    private static Ranked ranked(RunningTask task, SchedulerState state) {
        Job job = state.setup.tasks.job(task.job());
        long stored = task.booking().start() - note(task.job(), state).since();
        long asOf = asOf(task.job(), stored, state);
        return new Ranked(
                task,
                job,
                state.setup
                        .scheduler
                        .priority()
                        .of(job, task.partition(), false)
                        .priority(asOf, state.usage()));
    }

    private record Ranked(RunningTask task, Job job, double priority) {
        boolean precedes(QueueEntry entry, SchedulerState state) {
            int order = Double.compare(state.priority(entry), priority);
            order = order != 0 ? order : Long.compare(job.submit(), entry.record.submit());
            return order != 0 ? order < 0 : task.job() < entry.job;
        }
    }
}
