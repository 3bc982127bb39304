package org.slipway.model.schedulers.slurm.backfill;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Allocator;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Interiors;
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
    private record Need(Allocator allocator, int leastRoom) {}

    /** When nodes have any room for a demand, and when enough to be part of a fit. */
    private record Outlook(Demand demand, Readiness any, Readiness useful) {}

    /** Each costs memory for every node. */
    private static final int MOST_NEEDS = 256;

    private final SearchContext context;
    private final BackfillRules rules;
    private final RunningJobs running;

    private final Supplier<NodeMask> idle;
    private final LongSupplier clock;
    private final Departures departures;
    private final FutureNodes futures;
    private final Occupancy empty;

    private final NodeMask withRoom;
    private final int[] listed;
    private final int[] rooms;
    private final Map<Need, Readiness> readiness = new HashMap<>();

    /** A search asks for the same at each of its attempts. */
    private @Nullable Outlook latest;
    /** The time of the attempt under way, if the selector is told it. */
    private long attempt;

    /** Whether the job of that attempt shares its cores. */
    private boolean sharesCores;

    SharedNodeSelector(
            SearchContext context,
            BackfillRules rules,
            RunningJobs running,
            Occupancy present,
            Supplier<NodeMask> idle,
            LongSupplier clock) {
        this.context = context;
        this.rules = rules;
        this.running = running;
        this.clock = clock;
        this.idle = idle;
        futures = new FutureNodes(context.hardware(), running, present);
        departures = new Departures(context.hardware());
        running.tell(departures::change);
        empty = new Occupancy(context.hardware(), false);
        withRoom = new NodeMask(context.hardware().nodes());
        listed = new int[context.hardware().nodes()];
        rooms = new int[listed.length];
    }

    @Override
    public @Nullable Fit select(
            Demand demand, Tenancy tenancy, NodeMask offered, long time, long next, long giveUpAfter) {
        boolean bounded = rules.has(Rule.SELECTOR_BOUNDED);
        Outlook ready = outlook(demand);
        if (rules.failsOnEmpty(demand, offered)
                || !ready.useful().enoughBy(bounded ? next : giveUpAfter, offered, demand.minNodes())) {
            return null;
        }
        int first = bounded ? running.endedBy(rules.has(Rule.ENDED_AT_ATTEMPT) ? time : time - 1) : 0;
        attempt = bounded ? time : Times.NONE;
        sharesCores = tenancy.sharesCores();
        Fit fit = tryAfter(demand, ready, offered, first, first);
        if (fit != null) {
            return fit;
        }
        Demand spread = rules.onAnySwitches(demand);
        if (spread != null && tryAfter(spread, ready, offered, first, first) != null) {
            return null;
        }
        int most = bounded ? running.endedBy(next) : running.size();
        boolean licensed =
                rules.has(Rule.LICENCES_IN_BATCHES) && !tenancy.licences().isEmpty();
        IntPredicate joins = job -> running.isOnAny(job, offered)
                || (licensed && tenancy.sharesLicence(running.booking(job).tenancy()));
        BackfillRules.Batch batch = rules.newBatch();
        for (int count = first; fit == null; ) {
            int end = endOfBatch(batch, joins, count, most);
            if (end == count || running.end(end - 1) > giveUpAfter) {
                return null;
            }
            count = end;
            fit = tryAfter(demand, ready, offered, first, count);
        }
        return fit;
    }

    /** How many jobs have ended with the batch that begins after so many. If no job joins it, that is as many as before. */
    private int endOfBatch(BackfillRules.Batch batch, IntPredicate joins, int from, int most) {
        for (int job = from; job < most; job++) {
            if (joins.test(job)) {
                if (batch.closes(running.end(job), job + 1 < running.size() ? running.end(job + 1) : Times.NONE)) {
                    return job + 1;
                }
                // None closes it before the last that ends within its reach.
                job = Math.max(job, running.endedBy(batch.reachesTo()) - 2);
            }
        }
        int end = most;
        while (end > from && !joins.test(end - 1)) {
            end--;
        }
        return Math.max(end, from);
    }

    @Override
    public @Nullable IdleNodes idleNodes(Demand demand) {
        return demand.allocator().whole() ? outlook(demand).any() : null;
    }

    /** Tries the job with {@code count} running jobs ended, those from {@code first} on having been in batches. */
    private @Nullable Fit tryAfter(Demand demand, Outlook ready, NodeMask offered, int first, int count) {
        long last = count > 0 ? running.end(count - 1) : Times.NONE;
        NodeMask capable = demand.candidates().capable();
        boolean emptyAndAlike = demand.candidates().uniform()
                && ready.any().onlyWhenEmpty(offered, capable)
                && !futures.needed()
                && !splitsTie(count, offered);
        boolean enough = emptyAndAlike
                ? offered.countShared(ready.useful().by(last)) >= demand.minNodes()
                : ready.useful().enoughBy(last, offered, demand.minNodes());
        if (!enough) {
            return null;
        }
        withRoom.assign(offered).retain(capable).retain(ready.any().by(last));
        if (emptyAndAlike) {
            int soonAfter = running.endedBy(ready.any().reach(last));
            for (int job = count; job < soonAfter; job++) {
                withRoom.remove(running.nodes(job));
            }
            return tryOnEmpty(departures.at(last, Allocation.NONE), demand, first, count);
        }
        if (!futures.needed()) {
            Departures.Moment then = splitsTie(count, offered)
                    ? departures.at(last - 1, running.booking(count - 1).allocation())
                    : departures.at(last, Allocation.NONE);
            return tryOn(then, node -> ready.any().room(node, then, last), demand, first, count);
        }
        return futures.with(count, attempt, sharesCores ? offered : null, future -> {
            withRoom.retain(future.openTo(demand));
            return tryOn(future, node -> BackfillRules.room(future, demand, node, count > first), demand, first, count);
        });
    }

    /** Whether a job that ends in the same second is still on the nodes. A batch closes so only at the first of those. */
    private boolean splitsTie(int count, NodeMask offered) {
        for (int i = count; i > 0 && i < running.size() && running.end(i) == running.end(count - 1); i++) {
            if (running.isOnAny(i, offered)) {
                return true;
            }
        }
        return false;
    }

    /** Tries the nodes of {@code withRoom}, which may yet turn out to have none. */
    private @Nullable Fit tryOn(Interiors future, IntUnaryOperator roomOf, Demand demand, int first, int count) {
        int most = mostRoom(demand, count > first);
        int useful = 0;
        long cores = 0;
        for (int i = 0, size = withRoom.list(listed); i < size; i++) {
            int node = listed[i];
            int room = roomOf.applyAsInt(node);
            rooms[node] = Math.min(room, most);
            if (room == 0) {
                withRoom.set(node, false);
            } else if (room >= demand.leastUseful()) {
                useful++;
                cores += rooms[node];
            }
        }
        return demand.coveredBy(useful, cores) ? place(future, node -> rooms[node], 0, demand, first, count) : null;
    }

    /** The same where they are all empty and alike, which spares a look at each node of a machine of whole-node jobs. */
    private @Nullable Fit tryOnEmpty(Interiors future, Demand demand, int first, int count) {
        int largest = demand.candidates().largestRoom();
        int room = Math.min(largest, mostRoom(demand, count > first));
        int useful = largest >= demand.leastUseful() ? withRoom.count() : 0;
        return demand.coveredBy(useful, (long) useful * room)
                ? place(future, node -> room, room, demand, first, count)
                : null;
    }

    private int mostRoom(Demand demand, boolean afterBatch) {
        return rules.capsRoom(demand, afterBatch) ? demand.capped(Integer.MAX_VALUE) : Integer.MAX_VALUE;
    }

    private @Nullable Fit place(
            Interiors future, IntUnaryOperator roomOf, int uniformRoom, Demand demand, int first, int count) {
        Placement placement = count > first ? rules.afterBatch(idle.get()) : context.placement();
        Allocation held = placement.allocate(
                demand,
                new Offer(withRoom, roomOf, uniformRoom, NodeLoad.UNKNOWN, future, context.unready()),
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

    @SuppressWarnings("ReferenceEquality") // It only saves a look-up.
    private Outlook outlook(Demand demand) {
        if (latest == null || latest.demand() != demand) {
            latest = new Outlook(demand, readiness(demand, 1), readiness(demand, demand.leastUseful()));
        }
        latest.any().upTo(clock.getAsLong());
        latest.useful().upTo(clock.getAsLong());
        return latest;
    }

    private Readiness readiness(Demand demand, int leastRoom) {
        if (readiness.size() > MOST_NEEDS) {
            readiness.clear();
        }
        return readiness.computeIfAbsent(
                new Need(demand.allocator(), leastRoom),
                need -> new Readiness(demand, leastRoom, departures, empty, context, clock.getAsLong()));
    }
}
