package org.slipway.model.engine;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Times;

/** The waiting jobs that have been refused, deferred or kept out of the queue by a limit on waiting jobs. */
final class Setbacks {
    /**
     * One job's.
     *
     * @param until the end of its deferral, or {@link Times#FOREVER} once it is held
     * @param unaged the seconds of its wait that do not count towards its priority
     */
    record Setback(long until, long refusals, long unaged) {
        static final Setback NONE = new Setback(Times.NONE, 0, 0);
    }

    private final Setup setup;
    private final Map<Integer, Setback> byJob;
    private final Map<Integer, LimitViolation> surplus = new HashMap<>();

    Setbacks(Setup setup, Map<Integer, Setback> saved) {
        this.setup = setup;
        byJob = new HashMap<>(saved);
    }

    static Map<Integer, Setback> initial(Setup setup) {
        return IntStream.of(setup.arrivals)
                .filter(job -> setup.tasks.job(job).gates().deferredUntil() != Times.NONE)
                .boxed()
                .collect(Collectors.toMap(
                        job -> job,
                        job -> new Setback(setup.tasks.job(job).gates().deferredUntil(), 0, 0)));
    }

    Map<Integer, Setback> save() {
        return Map.copyOf(byJob);
    }

    Setback of(int job) {
        return byJob.isEmpty() ? Setback.NONE : byJob.getOrDefault(job, Setback.NONE);
    }

    void forget(int job) {
        if (!byJob.isEmpty()) {
            byJob.remove(job);
        }
    }

    /** Counts a refusal, and returns what that makes of the job, if anything. */
    @Nullable
    Reason refuse(int job, long now) {
        Setback before = of(job);
        long refusals = before.refusals() + 1;
        long each = setup.policy.get(MauiSettings.DEFER_AFTER);
        long time = setup.policy.get(MauiSettings.DEFER_TIME);
        long until = time == 0 || refusals % each != 0
                ? Times.NONE
                : refusals / each > setup.policy.get(MauiSettings.DEFERRALS) ? Times.FOREVER : now + time;
        byJob.put(job, new Setback(until, refusals, before.unaged()));
        return reason(job, now);
    }

    @Nullable
    Reason reason(int job, long now) {
        long until = of(job).until();
        return until == Times.FOREVER
                ? Reason.HELD
                : until > now ? Reason.DEFERRED : surplus(job) != null ? Reason.THROTTLED : null;
    }

    /** The limit on waiting jobs that keeps a job out, as of the last {@link #count}. */
    @Nullable
    LimitViolation surplus(int job) {
        return surplus.isEmpty() ? null : surplus.get(job);
    }

    boolean anySurplus() {
        return !surplus.isEmpty();
    }

    long nextEnd(long now) {
        return byJob.isEmpty()
                ? Times.FOREVER
                : byJob.values().stream()
                        .mapToLong(Setback::until)
                        .filter(until -> until > now)
                        .min()
                        .orElse(Times.FOREVER);
    }

    /** Lets jobs in by order of submission, until one of their credentials has as many waiting as it may. */
    void count(List<QueueEntry> queue, long now) {
        if (!setup.limitsWaiting) {
            return;
        }
        surplus.clear();
        Map<List<Object>, Long> admitted = new HashMap<>();
        queue.stream()
                .filter(entry -> entry.option == 0
                        && entry.barred == null
                        && of(entry.job).until() <= now)
                .sorted(Comparator.<QueueEntry>comparingLong(entry -> entry.record.submit())
                        .thenComparingInt(entry -> entry.job))
                .forEach(entry -> admit(entry, admitted));
    }

    private void admit(QueueEntry entry, Map<List<Object>, Long> admitted) {
        Map<List<Object>, Long> needs = new HashMap<>();
        for (Accounting.Binding binding : setup.snapshot
                .accounting()
                .throttles(entry.record.owner(), setup.partition(entry.ask).name())) {
            Limit limit = binding.throttle().limit(false);
            List<Object> key = List.of(binding.holder(), limit.measure());
            long needed = limit.measure() == Limit.Measure.JOBS
                    ? 1
                    : entry.record.request().cores();
            if (binding.throttle().kind().idle()) {
                needs.put(key, needed);
                if (admitted.getOrDefault(key, 0L) + needed > limit.most()) {
                    surplus.put(
                            entry.job,
                            new LimitViolation(
                                    Reason.THROTTLED,
                                    limit,
                                    "the waiting jobs of " + binding.holder(),
                                    admitted.getOrDefault(key, 0L),
                                    needed));
                    return;
                }
            }
        }
        needs.forEach((key, needed) -> admitted.merge(key, needed, Long::sum));
    }

    /** A job gains no priority while it is deferred or kept out. */
    void pass(List<QueueEntry> queue, long from, long to) {
        if (byJob.isEmpty() && !setup.limitsWaiting) {
            return;
        }
        count(queue, from);
        for (QueueEntry entry : queue) {
            if (entry.option == 0 && reason(entry.job, from) != null) {
                Setback before = of(entry.job);
                byJob.put(entry.job, new Setback(before.until(), before.refusals(), before.unaged() + to - from));
            }
        }
    }
}
