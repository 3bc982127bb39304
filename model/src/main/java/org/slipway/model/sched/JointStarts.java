package org.slipway.model.sched;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/**
 * The parts of heterogeneous jobs in one pass. Each is searched for at its own turn, from the latest start that the
 * parts before it were given. Those that have room now only hold it, and start when all their job's parts have.
 */
final class JointStarts {
    /** A part that holds nodes from now on. */
    record Ready(QueueEntry entry, Booking booking) {}

    /** These keep a part out of the queue, so the others are planned without it. */
    private static final Set<Reason> ABSENT = EnumSet.of(
            Reason.HELD, Reason.DEPENDENCY, Reason.BEGIN_TIME, Reason.PARTITION_DOWN, Reason.PARTITION_LIMIT);

    private final SchedulerState state;

    /** By part, its earliest start in any partition, or {@link Times#FOREVER}. */
    private final Map<Integer, Long> starts = new HashMap<>();

    private final Map<Integer, Ready> ready = new LinkedHashMap<>();

    /** By partition and then by heterogeneous job, the latest start of its parts there. */
    private final Map<String, Map<String, Long>> byPartition = new HashMap<>();

    JointStarts(SchedulerState state) {
        this.state = state;
    }

    void begin() {
        if (!starts.isEmpty()) {
            starts.clear();
            ready.clear();
            byPartition.clear();
        }
    }

    /** A scheduler that keeps its promises has no way to move them together, and takes each part as a job. */
    boolean isPart(QueueEntry entry) {
        return entry.isPart && !state.promises.kept();
    }

    /** The job's other parts that have not started. */
    List<Integer> others(int job) {
        return state.links().parts(job).stream()
                .filter(part -> part != job && state.waitingTasks(part) > 0)
                .toList();
    }

    long notBefore(QueueEntry entry) {
        return others(entry.job).stream()
                .mapToLong(part -> starts.getOrDefault(part, Times.NONE))
                .reduce(Times.NONE, Math::max);
    }

    void found(QueueEntry entry, SearchResult result) {
        Booking booking = result.booking();
        long start = booking != null ? booking.start() : result.estimate();
        starts.merge(entry.job, start == Times.NONE ? Times.FOREVER : start, Math::min);
    }

    void passedOver(QueueEntry entry, Reason reason) {
        if (!ABSENT.contains(reason)) {
            starts.putIfAbsent(entry.job, Times.FOREVER);
        }
    }

    /** Whether a job that comes after this one in its partition comes before it in another, where each would wait for the other. */
    boolean crosses(QueueEntry entry, long start) {
        String whole = entry.record.gates().terms().partOf();
        Map<String, Long> here = byPartition.computeIfAbsent(entry.partition.name(), name -> new HashMap<>());
        long own = here.merge(whole, start, Math::max);
        return byPartition.values().stream()
                .filter(there -> there.containsKey(whole))
                .anyMatch(there -> here.entrySet().stream()
                        .anyMatch(other -> !other.getKey().equals(whole)
                                && other.getValue() >= own
                                && there.getOrDefault(other.getKey(), Times.FOREVER) < own));
    }

    void ready(QueueEntry entry, Booking booking) {
        ready.putIfAbsent(entry.job, new Ready(entry, booking));
    }

    boolean anyReady() {
        return !ready.isEmpty();
    }

    /** Takes out the parts of the next job that has room for all of them within its limits; none if there is no such job. */
    List<Ready> takeComplete() {
        for (Ready first : ready.values()) {
            List<Integer> others = others(first.entry().job);
            if (ready.keySet().containsAll(others)) {
                List<Ready> parts = ready.values().stream()
                        .filter(part -> part.equals(first) || others.contains(part.entry().job))
                        .toList();
                if (admitted(parts)) {
                    ready.values().removeAll(parts);
                    return parts;
                }
            }
        }
        return List.of();
    }

    /** Limits and licences must allow all the parts at once. */
    private boolean admitted(List<Ready> parts) {
        if (parts.isEmpty()) {
            return true;
        }
        QueueEntry entry = parts.get(0).entry();
        Booking booking = parts.get(0).booking();
        return entry.obstacle(state) == null
                && entry.objection(state, booking) == null
                && state.counting(entry, booking, () -> admitted(parts.subList(1, parts.size())));
    }
}
