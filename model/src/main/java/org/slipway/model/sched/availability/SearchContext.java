package org.slipway.model.sched.availability;

import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Outage;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.sched.placement.Unready;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/**
 * What every kind of availability is built on.
 *
 * @param blocks null for an ordinary cluster
 * @param onCounts whether only the number of free processors matters
 * @param keepsApart whether any job keeps other users or labels off its nodes
 * @param reboots nodes that are up, but start no job before they have booted
 * @param unready the nodes that are so now, or null
 */
public record SearchContext(
        Hardware hardware,
        Placement placement,
        List<AdvanceReservation> reservations,
        long snapshotTime,
        Policy policy,
        @Nullable BlockCatalogue blocks,
        boolean onCounts,
        boolean keepsApart,
        List<Outage> reboots,
        @Nullable Unready unready) {
    /** For one run, which keeps those masks up to date. */
    public SearchContext withUnready(@Nullable Unready late) {
        return hardware.powerSaving().isEmpty() && reboots.isEmpty()
                ? this
                : new SearchContext(
                        hardware,
                        placement,
                        reservations,
                        snapshotTime,
                        policy,
                        blocks,
                        onCounts,
                        keepsApart,
                        reboots,
                        late);
    }
    /** When a node can start jobs again, or else the given time. */
    public long bootedAt(int node, long time) {
        long booted = time;
        for (int i = 0; i < reboots.size(); i++) {
            Outage reboot = reboots.get(i);
            booted = reboot.covers(time) && reboot.nodes().contains(node) ? reboot.end() : booted;
        }
        return booted;
    }

    public NodeSet rebooting(long time) {
        return reboots.isEmpty()
                ? NodeSet.EMPTY
                : reboots.stream()
                        .filter(reboot -> reboot.covers(time))
                        .map(Outage::nodes)
                        .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    /** What a job would hold of an offer, as it asks at a time; or null. */
    public @Nullable Allocation allocate(Demand demand, Offer offer, long now) {
        return placement.allocate(demand.asOf(now), offer.withUnready(unready), hardware);
    }

    /** Those that the scheduler knows of at a time, each where it then is. */
    public List<AdvanceReservation> reservationsAt(long time) {
        return AdvanceReservation.seenAt(time, snapshotTime, reservations);
    }

    /** The next time at which one of some reservations begins or ends, or else the first of some other times. */
    static long nextChange(List<AdvanceReservation> known, long after, LongStream others) {
        LongStream edges = known.stream().flatMapToLong(one -> LongStream.of(one.start(), one.end()));
        return LongStream.concat(others, edges.filter(edge -> edge > after)).reduce(Times.FOREVER, Math::min);
    }

    public long window() {
        return Math.min(policy.get(Settings.WINDOW), 100 * Times.YEAR);
    }

    /** Whether the window is all there is to search. */
    public boolean windowLimited() {
        return policy.get(Settings.BACKFILL) && policy.get(Settings.WINDOW) != Settings.UNLIMITED;
    }

    public long resolution() {
        return policy.get(Settings.BACKFILL) ? policy.get(Settings.RESOLUTION) : 1;
    }

    public Partition partitionOf(SearchRequest request) {
        return hardware.cluster().partitions().get(request.demand().partition());
    }
}
