package org.slipway.model.sched;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/** The waiting jobs that are set aside: after a refused start, or by a limit on how many may wait. They gain no priority. */
public final class Setbacks {
    /**
     * One job's.
     *
     * @param until the end of its deferral, or {@link Times#FOREVER} once it is held
     * @param unaged the seconds of its wait that do not count towards its priority
     */
    public record Setback(long until, long refusals, long unaged) {
        static final Setback NONE = new Setback(Times.NONE, 0, 0);
    }

    /** Which of the waiting jobs are kept out of the queue, by job, and by what limit. */
    public interface Intake {
        Intake ALL = waiting -> Map.of();

        Map<Integer, LimitViolation> surplus(Stream<QueueEntry> waiting);
    }

    /** What a scheduler does when a start is refused. A job that is left as {@code REFUSED} is tried again soon. */
    public interface OnRefusal {
        Reason respond(Pass pass, QueueEntry entry);
    }

    private final Intake intake;
    private final Map<Integer, Setback> byJob;
    private Map<Integer, LimitViolation> surplus = Map.of();
    /** Most entries only hold the age that a job has not gained, and set nothing aside. */
    private boolean anyDeferred;

    Setbacks(Intake intake, Map<Integer, Setback> saved) {
        this.intake = intake;
        byJob = new HashMap<>(saved);
        anyDeferred = saved.values().stream().anyMatch(one -> one.until() != Times.NONE);
    }

    Map<Integer, Setback> save() {
        return Map.copyOf(byJob);
    }

    public Setback of(int job) {
        return byJob.isEmpty() ? Setback.NONE : byJob.getOrDefault(job, Setback.NONE);
    }

    public void set(int job, long until, long refusals) {
        anyDeferred |= until != Times.NONE;
        byJob.put(job, new Setback(until, refusals, of(job).unaged()));
    }

    void unage(int job, long seconds) {
        byJob.put(job, new Setback(of(job).until(), of(job).refusals(), seconds));
    }

    void forget(int job) {
        if (!byJob.isEmpty()) {
            byJob.remove(job);
        }
    }

    public @Nullable Reason reason(int job, long now) {
        long until = anyDeferred ? of(job).until() : Times.NONE;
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
        return !anyDeferred
                ? Times.FOREVER
                : byJob.values().stream()
                        .mapToLong(Setback::until)
                        .filter(until -> until > now)
                        .min()
                        .orElse(Times.FOREVER);
    }

    void count(List<QueueEntry> queue, long now) {
        if (!intake.equals(Intake.ALL)) {
            surplus = intake.surplus(queue.stream()
                    .filter(entry -> entry.option == 0
                            && entry.barred == null
                            && of(entry.job).until() <= now));
        }
    }

    void advance(List<QueueEntry> queue, long from, long to) {
        count(queue, from);
        for (int place = 0; place < queue.size() && (anySurplus() || anyDeferred); place++) {
            QueueEntry entry = queue.get(place);
            if (entry.option == 0 && reason(entry.job, from) != null) {
                Setback before = of(entry.job);
                byJob.put(entry.job, new Setback(before.until(), before.refusals(), before.unaged() + to - from));
            }
        }
    }
}
