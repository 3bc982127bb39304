package org.slipway.model.sched;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/**
 * For a scheduler that plans jobs in spite of their limits. One that has room now, and may not start, is promised the
 * same nodes from when its search would have tried next; and if a QOS as a whole is at its limit, so are all the jobs of that QOS behind it.
 */
final class LimitStops {
    /** How long a limit is taken to last, when nothing else tells. */
    private static final long GUESS = 500;

    private final SchedulerState state;

    /** By the name of a QOS, the time before which its jobs are not planned in this pass. */
    private final Map<String, Long> blocked = new HashMap<>();

    private boolean active;

    LimitStops(SchedulerState state) {
        this.state = state;
    }

    void begin(Stage stage) {
        active = state.setup.scheduler.limitsStop && stage.backfills();
        blocked.clear();
    }

    /** Whether limits keep no job from having a promise. */
    boolean active() {
        return active;
    }

    SearchRequest delayed(QueueEntry entry, SearchRequest request) {
        return blocked.isEmpty()
                ? request
                : request.from(Math.max(
                        request.notBefore(),
                        Math.max(
                                blocked.getOrDefault(entry.record.owner().qos(), Times.NONE),
                                blocked.getOrDefault(entry.partition.qos(), Times.NONE))));
    }

    /** What a search comes to once the limits are held against a start now. */
    SearchResult checked(QueueEntry entry, SearchRequest request, SearchResult result, boolean mayPromise) {
        Booking found = result.booking();
        LimitViolation violation = !active
                        || found == null
                        || found.start() > state.now()
                        || entry.record.gates().forced()
                ? null
                : PendingDetail.ofLimit(entry, found, state).violation();
        if (found == null || violation == null) {
            return result;
        }
        state.easesAt(violation.eases());
        long next = state.availability.secondAttempt(request);
        long retry = next == Times.FOREVER ? state.now() + GUESS : next;
        if (violation.reason() == Reason.QOS_LIMIT && violation.limit().scope() == Limit.Scope.GROUP) {
            String own = entry.record.owner().qos();
            blocked.merge(violation.holder().endsWith(" " + own) ? own : entry.partition.qos(), retry, Math::max);
        }
        if (!mayPromise || retry > state.now() + state.setup.context.window()) {
            return new SearchResult(null, retry, true);
        }
        Booking later = Booking.of(request, retry, found.allocation());
        return state.availability.clearOfPromises(later)
                ? SearchResult.of(later)
                : state.availability.search(request.from(retry));
    }

    /** Why a job has no booking: a limit that looks ahead, if one stops it, and otherwise the reason that is given. */
    Reason orPlannedLimit(QueueEntry entry, Reason reason) {
        LimitViolation limit =
                reason.wantsNodes() ? PendingDetail.ofPlannedLimit(entry, state).violation() : null;
        return limit == null ? reason : limit.reason();
    }

    /** The gates that are not asked before a search. */
    Set<Gate> waived(boolean licences) {
        if (active()) {
            return licences ? Set.of(StandardGate.LICENCES, StandardGate.LIMITS) : Set.of(StandardGate.LIMITS);
        }
        return licences ? Set.of(StandardGate.LICENCES) : Set.of();
    }

    /** What speaks against a booking. A later one has been moved past the limits already. */
    @Nullable
    Reason objection(QueueEntry entry, Booking booking) {
        return active() && booking.start() != state.now()
                ? entry.objectionBesidesLimits(state, booking)
                : entry.objection(state, booking);
    }
}
