package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Sleepers;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.queue.History;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * All that a scheduler remembers between two seconds. Whatever a pass depends on must be in it.
 *
 * @param running in order of start
 * @param nextBeat when a periodic pass is due, or {@link Times#FOREVER} while nothing has changed since the last
 * @param recheck when to look again at jobs that waited for another's start, or {@link Times#FOREVER}
 * @param eases when time alone lifts a limit that held back a job with room, or {@link Times#FOREVER}
 */
public record SavedState(
        long now,
        List<Queued> queue,
        List<RunningTask> running,
        List<Promises.Promise> promises,
        long nextBeat,
        long recheck,
        Usage.@Nullable Saved usage,
        Map<Integer, Setbacks.Setback> setbacks,
        Map<Integer, History.Entry> history,
        Pace.Clock clock,
        Map<LimitSource.Tally, Double> spent,
        long eases,
        Sleepers.Saved sleepers,
        Map<Integer, JobNote> notes) {
    /** A waiting job; {@code requeued} are those of its tasks that were stopped, as they ran. */
    public record Queued(int job, int waitingTasks, List<RunningTask> requeued) {}

    /** A snapshot, with the jobs that have arrived by its time. */
    public static SavedState of(Setup setup, IntStream arrived) {
        Snapshot snapshot = setup.snapshot;
        long now = snapshot.now();
        List<RunningTask> running = new ArrayList<>();
        Map<Integer, Setbacks.Setback> setbacks = new HashMap<>();
        for (int job = 0; job < snapshot.jobs().size(); job++) {
            Job record = setup.tasks.job(job);
            Job.Running under = record.running();
            if (under != null) {
                Partition partition = snapshot.partitionsOf(record).stream()
                        .findFirst()
                        .orElse(snapshot.cluster().partitions().get(0));
                // A job past its limit is about to be stopped, and holds its nodes until then.
                Booking booking = new Booking(
                        Math.min(under.start(), now),
                        Math.max(under.end() + (under.end() > now ? 0 : overrun(record, partition, snapshot)), now + 1),
                        record.request().cores(),
                        under.allocation(),
                        Tenancy.of(record, partition));

                running.add(new RunningTask(
                        job,
                        setup.tasks.first(job),
                        partition,
                        booking,
                        running.size(),
                        under.backfilled(),
                        under.tenure()));
            } else if (record.gates().deferredUntil() != Times.NONE) {
                setbacks.put(job, new Setbacks.Setback(record.gates().deferredUntil(), 0, 0));
            }
        }
        List<Queued> queue = arrived.mapToObj(
                        job -> new Queued(job, setup.tasks.job(job).taskCount(), List.of()))
                .toList();
        return new SavedState(
                now,
                queue,
                running,
                List.of(),
                Times.FOREVER,
                Times.FOREVER,
                null,
                setbacks,
                Map.of(),
                Pace.Clock.FRESH,
                Map.of(),
                Times.FOREVER,
                Sleepers.Saved.UNCHANGED,
                Map.of());
    }

    /** How long past its limit a job is expected to go on. With no bound, that is its limit once more. */
    private static long overrun(Job job, Partition partition, Snapshot snapshot) {
        long overrun = partition.yielding().overrunOr(snapshot.policy().get(Settings.OVERRUN));
        return overrun >= Times.YEAR ? job.limit() : overrun;
    }

    /** Roughly how many objects it holds. */
    public int weight() {
        return queue.size() + running.size() + promises.size() + (usage == null ? 0 : usage.usage().length);
    }
}
