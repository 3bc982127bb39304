package org.slipway.model.schedulers.slurm.backfill;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Allocator;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeLoad;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.placement.Offer;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/**
 * As {@code select/cons_tres}: running jobs are ended in batches of doubling reach, and the job is tried after each. It
 * can thus be given a start hours later than the first at which it would fit.
 */
final class SharedNodeSelector implements Selector {
    private record Need(Allocator allocator, int leastUseful) {}

    /** Each costs memory for every node. */
    private static final int MOST_NEEDS = 256;

    private final SearchContext context;
    private final BackfillRules rules;
    private final RunningJobs running;
    private final Occupancy present;
    private final Supplier<NodeMask> idle;
    private final FutureNodes futures;
    private final Occupancy sweep;
    private final Occupancy empty;

    private final NodeMask withRoom;
    private final int[] rooms;
    private final Map<Need, Readiness> readiness = new HashMap<>();

    /** A search asks for the same one at each of its attempts. */
    private @Nullable Readiness latest;
    /** The time of the attempt under way, if the selector is told it. */
    private long attempt;

    /** Whether the job of that attempt shares its cores. */
    private boolean sharesCores;

    SharedNodeSelector(
            SearchContext context,
            BackfillRules rules,
            RunningJobs running,
            Occupancy present,
            Supplier<NodeMask> idle) {
        this.context = context;
        this.rules = rules;
        this.running = running;
        this.present = present;
        this.idle = idle;
        futures = new FutureNodes(context.hardware(), running, present);
        sweep = new Occupancy(context.hardware(), false);
        empty = new Occupancy(context.hardware(), false);
        withRoom = new NodeMask(context.hardware().nodes());
        rooms = new int[context.hardware().nodes()];
    }

    @Override
    public @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        boolean bounded = rules.has(Rule.SELECTOR_BOUNDED);
        Readiness ready = readiness(demand);
        if (rules.failsOnEmpty(demand, offered)) {
            return null;
        }
        int first = bounded ? running.endedBy(rules.has(Rule.ENDED_AT_ATTEMPT) ? time : time - 1) : 0;
        attempt = bounded ? time : Times.NONE;
        sharesCores = tenancy.sharesCores();
        Fit fit = tryAfter(demand, ready, offered, first, first);
        if (fit != null || !enough(demand, offered, ready.by(bounded ? next : giveUpAfter))) {
            return fit;
        }
        Demand spread = rules.onAnySwitches(demand);
        if (spread != null && tryAfter(spread, ready, offered, first, first) != null) {
            return null;
        }
        BackfillRules.Batch batch = rules.newBatch();
        boolean licensed =
                rules.has(Rule.LICENCES_IN_BATCHES) && !tenancy.licences().isEmpty();
        int batchEnd = 0;
        for (int i = first; fit == null && i < running.size(); i++) {

            if (bounded && running.end(i) > next) {
                break;
            }
            if (!running.isOnAny(i, offered)
                    && !(licensed && tenancy.sharesLicence(running.booking(i).tenancy()))) {
                continue;
            }
            if (running.end(i) > giveUpAfter) {
                return null;
            }
            batchEnd = i + 1;
            if (batch.closes(running.end(i), batchEnd < running.size() ? running.end(batchEnd) : Times.NONE)) {
                fit = tryAfter(demand, ready, offered, first, batchEnd);
                batchEnd = 0;
            }
        }
        return fit == null && batchEnd > 0 ? tryAfter(demand, ready, offered, first, batchEnd) : fit;
    }

    private boolean enough(Demand demand, NodeMask offered, NodeMask ready) {
        return offered.countShared(ready) >= demand.minNodes();
    }

    /** Tries the job with {@code count} running jobs ended, those from {@code first} on having been in batches. */
    private @Nullable Fit tryAfter(Demand demand, Readiness ready, NodeMask offered, int first, int count) {
        long last = count > 0 ? running.end(count - 1) : Times.NONE;
        if (!enough(demand, offered, ready.by(last))) {
            return null;
        }
        Occupancy future = futures.after(count);
        changeLapsed(future, count, 1);
        changeElsewhere(future, offered, count, -1);
        Fit fit = tryOnFuture(future, demand, offered, first, count);
        changeElsewhere(future, offered, count, 1);
        changeLapsed(future, count, -1);
        return fit;
    }

    /** A job on none of the offered nodes is not ended, which shows in how full the rows of shared cores are. */
    private void changeElsewhere(Occupancy future, NodeMask offered, int count, int sign) {

        for (int i = 0; sharesCores && i < count; i++) {
            if (!running.isOnAny(i, offered)) {
                future.changeSeats(running.booking(i), sign);
            }
        }
    }

    /** What a job would keep while suspended is in no batch, but is gone for an attempt after its end. */
    private void changeLapsed(Occupancy future, int count, int sign) {
        if (count < running.size() && running.end(running.size() - 1) >= Booking.NEVER) {
            for (int i = Math.max(count, running.awaited());
                    i < running.size() && running.booking(i).lapsedBy(attempt);
                    i++) {
                future.changeSeats(running.booking(i), sign);
                running.apply(i, future, sign);
            }
        }
    }

    private @Nullable Fit tryOnFuture(Occupancy future, Demand demand, NodeMask offered, int first, int count) {
        withRoom.assign(offered).retain(demand.candidates().capable()).retain(future.openTo(demand));
        if (withRoom.count() < demand.minNodes()) {
            return null;
        }
        int most = rules.capsRoom(demand, count > first) ? demand.capped(Integer.MAX_VALUE) : Integer.MAX_VALUE;
        int useful = 0;
        long cores = 0;
        for (int node = withRoom.next(0); node >= 0; node = withRoom.next(node + 1)) {
            int room = BackfillRules.room(future, demand, node, count > first);
            rooms[node] = Math.min(room, most);
            if (room == 0) {
                withRoom.set(node, false);
            } else if (room >= demand.leastUseful()) {
                useful++;
                cores += rooms[node];
            }
        }
        if (!demand.coveredBy(useful, cores)) {
            return null;
        }
        Placement placement = count > first ? rules.afterBatch(idle.get()) : context.placement();
        Allocation held = placement.allocate(
                demand,
                new Offer(withRoom, node -> rooms[node], 0, NodeLoad.UNKNOWN, future, context.unready()),
                context.hardware());
        return held == null ? null : new Fit(moment(held.nodes(), first, count), held.nodes(), () -> held);
    }

    private long moment(NodeSet nodes, int first, int count) {
        for (int i = count - 1; rules.has(Rule.FITS_AT_OWN_NODES) && i >= first; i--) {
            if (running.nodes(i).intersects(nodes)) {
                return running.end(i);
            }
        }
        return count > first ? running.end(count - 1) : Times.NONE;
    }

    private Readiness readiness(Demand demand) {
        if (latest == null || !latest.serves(demand)) {
            latest = lookUpReadiness(demand);
        }
        return latest;
    }

    private Readiness lookUpReadiness(Demand demand) {
        if (readiness.size() > MOST_NEEDS) {
            readiness.clear();
        }
        return readiness.computeIfAbsent(
                new Need(demand.allocator(), demand.leastUseful()),
                need -> new Readiness(demand, running, present, sweep, empty, rooms.length));
    }
}
