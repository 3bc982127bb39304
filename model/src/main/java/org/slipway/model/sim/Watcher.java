package org.slipway.model.sim;

import java.util.List;
import java.util.function.Supplier;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.workload.AdvanceReservation;

/**
 * Follows a whole run, one second with events at a time. A slot's end is its limit's, and on counts it has no nodes.
 */
public interface Watcher {
    /** What is known of a run before its first pass.  */
    record Subject(Scenario scenario, Tasks tasks, boolean onCounts) {
        public Snapshot snapshot() {
            return scenario.edited();
        }
    }

    /** Makes a watcher for a run that is about to begin. */
    interface Maker {
        Watcher make(Subject run);
    }

    /** A job's place in the queue. */
    interface Place {
        int job();

        Rank rank();

        Demand demand();
    }

    /** Whether the pass must go on to further jobs, though none of them can start or get a promise. */
    boolean wantsMore();

    /** Whether it must hear of each job that is skipped because the job before it in a chain has not started. */
    default boolean followsChains() {
        return true;
    }

    /** Whether it has heard all that it can hold. It is asked after each second, and then hears no more. */
    default boolean full() {
        return false;
    }

    /** Roughly how much memory it holds. */
    default long bytes() {
        return 0;
    }

    /** Only a planning pass makes promises. */
    void passBegins(boolean planning);

    void started(Place place, Plan.Slot slot);

    /** The task was running at the snapshot's time. */
    default void wasRunning(Plan.Slot slot) {}

    /** It ended, or was stopped, at a time that may be before its slot's end. */
    void ended(Plan.Slot slot, long at);

    /** It has passed its limit, and this is its new slot. */
    default void overran(Plan.Slot slot) {}

    void promised(Place place, Plan.Slot slot);

    /** Heard only while it {@link #wantsMore}. The supplier is good only during this call. */
    void skipped(Place place, Reason reason, Supplier<PendingDetail> detail);

    /** Everything in this second has happened, and nothing will until {@code next}. The cluster and the reservations, with their repeats, are as outages and edits have left them. */
    void settled(long now, long next, Cluster cluster, List<AdvanceReservation> occurrences);
}
