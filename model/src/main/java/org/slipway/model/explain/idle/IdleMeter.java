package org.slipway.model.explain.idle;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.idle.Needs.Need;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Watcher;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** Watches a run, and says of every idle core and device why it is idle, going by what the last pass did with the queue. */
public final class IdleMeter implements Watcher {
    private static final Set<Reason> LIMITS = EnumSet.of(
            Reason.QOS_LIMIT,
            Reason.ASSOCIATION_LIMIT,
            Reason.LICENCES,
            Reason.THROTTLE,
            Reason.THROTTLED,
            Reason.DEFERRED,
            Reason.NOT_ALLOWED,
            Reason.PARTITION_LIMIT);

    @SuppressWarnings("ArrayRecordComponent") // Rates are passed on, never compared.
    private record Stretch(long from, long to, double[] rates) {}

    /** Who would use one kind, or what there is of it with no type. */
    private record Wish(Resource kind, List<Need> needs, NodeMask wanted, NodeMask barred) {}

    private final Scenario scenario;
    private final Snapshot snapshot;
    private final Tasks tasks;
    private final boolean onCounts;
    private final long horizon;

    private final IdleLedger ledger;
    private final boolean keepsApart;
    private final Holdings holdings;
    private final Needs waiting;
    private final Needs limited;

    /** The main scheduler stops before it finds out that a job is over a limit, so the last planning pass is believed. */
    private final Set<Integer> overLimit = new HashSet<>();

    /** Time with nothing running counts only if something starts after it. */
    private final List<Stretch> quiet = new ArrayList<>();

    private Cluster cluster;
    private long busyCores;
    private boolean planning;

    public IdleMeter(Subject run) {
        scenario = run.scenario();
        snapshot = run.snapshot();
        tasks = run.tasks();
        onCounts = run.onCounts();
        cluster = snapshot.cluster();
        horizon = snapshot.policy().get(Settings.LOAD) > 0
                ? snapshot.now() + snapshot.policy().get(Settings.HORIZON)
                : Times.FOREVER;

        ledger = new IdleLedger(cluster, snapshot.now());
        keepsApart = cluster.partitions().stream().anyMatch(one -> one.sharing().oneUser())
                || tasks.jobs().stream()
                        .map(job -> job.request().company())
                        .anyMatch(one -> one.ownUser() || !one.label().isEmpty());
        holdings = new Holdings(cluster, keepsApart);
        waiting = new Needs(cluster);
        limited = new Needs(cluster);
    }

    public IdleTime result() {
        return ledger.result();
    }

    @Override
    public long bytes() {
        return ledger.bytes();
    }

    @Override
    public boolean followsChains() {
        return false;
    }

    @Override
    public boolean wantsMore() {
        return true;
    }

    @Override
    public void passBegins(boolean plans) {
        planning = plans;
        waiting.clear();
        limited.clear();
        if (plans) {
            overLimit.clear();
        }
    }

    @Override
    public void started(Place place, Plan.Slot slot) {
        busyCores += cores(slot);
        holdings.add(slot, tenancy(place));
    }

    @Override
    public void wasRunning(Plan.Slot slot) {
        Job job = tasks.job(slot.job());
        busyCores += cores(slot);
        holdings.add(
                slot,
                snapshot.partitionsOf(job).stream()
                        .findFirst()
                        .map(partition -> Tenancy.of(job, partition))
                        .orElse(Tenancy.SHARED));
    }

    @Override
    public void ended(Plan.Slot slot, long at) {
        busyCores -= cores(slot);
        holdings.remove(slot);
    }

    private long cores(Plan.Slot slot) {
        return onCounts
                ? tasks.job(slot.job()).request().cores()
                : slot.allocation().total(Resource.CORES);
    }

    private Tenancy tenancy(Place place) {
        return keepsApart
                ? Tenancy.of(
                        tasks.job(place.job()),
                        snapshot.cluster().partitions().get(place.demand().partition()))
                : Tenancy.SHARED;
    }

    @Override
    public void promised(Place place, Plan.Slot slot) {
        waiting.add(place.demand(), tenancy(place));
    }

    @Override
    public void skipped(Place place, Reason reason, Supplier<PendingDetail> detail) {
        if (LIMITS.contains(reason) || (!planning && reason.wantsNodes() && overLimit.contains(place.job()))) {
            overLimit.add(place.job());
            limited.add(place.demand(), tenancy(place));
        } else if (reason.wantsNodes() || reason == Reason.REFUSED) {
            waiting.add(place.demand(), tenancy(place));
        }
    }

    @Override
    public void settled(long now, long next, Cluster present, List<AdvanceReservation> occurrences) {
        cluster = present;
        long end = Math.min(next, horizon);
        for (long time = now; time < end && end != Times.FOREVER; ) {
            long from = time;
            List<AdvanceReservation> known = AdvanceReservation.seenAt(from, snapshot.now(), occurrences);
            time = known.stream()
                    .flatMapToLong(one -> LongStream.of(one.start(), one.end()))
                    .filter(edge -> edge > from)
                    .reduce(end, Math::min);
            quiet.add(new Stretch(
                    from, time, rates(open(known, from), scenario.periodAt(now).nodesSoFar())));
        }
        if (busyCores > 0 || horizon != Times.FOREVER) {
            quiet.forEach(stretch -> ledger.add(stretch.from(), stretch.to(), stretch.rates()));
            quiet.clear();
        }
    }

    /** What is idle once the pass behind a plan has started its jobs. It makes that pass again. */
    public static void countAt(Run run, Plan plan, IdleTally tally) {
        IdleMeter meter = run.watchPassAt(plan.at(), IdleMeter::new);
        meter.cluster = run.clusterAt(plan.at());
        NodeSet open = meter.open(run.reservationsAt(plan.at()), plan.at());
        if (meter.onCounts) {
            // Only the plan has given the processors their places.
            NodeSet free =
                    meter.cluster.all().minus(NodeSet.unionOf(plan.underWay().map(Plan.Slot::nodes)));
            free.forEach(node ->
                    tally.count(node, Resource.CORES, open.contains(node) ? meter.ofPool() : Idleness.DRAINED, 1));
        } else {
            meter.countNodes(tally, open, run.scenario().periodAt(plan.at()).nodesSoFar());
        }
    }

    private NodeSet open(List<AdvanceReservation> known, long time) {
        return known.stream()
                .filter(one -> one.overlaps(time, time + 1))
                .map(AdvanceReservation::nodes)
                .reduce(cluster.up(), NodeSet::minus);
    }

    private Idleness ofPool() {
        return ofUsable(!waiting.isEmpty(), !limited.isEmpty());
    }

    private double[] rates(NodeSet open, int nodes) {
        double[] rates = ledger.rates();
        if (onCounts) {
            ledger.count(rates, 0, Resource.CORES, Idleness.DRAINED, (double)
                    (cluster.size() - Math.max(open.size(), busyCores)));
            ledger.count(rates, 0, Resource.CORES, ofPool(), (double) Math.max(0, open.size() - busyCores));
        } else {
            countNodes((node, kind, why, amount) -> ledger.count(rates, node, kind, why, amount), open, nodes);
        }
        return rates;
    }

    private void countNodes(IdleTally tally, NodeSet open, int nodes) {
        NodeMask usable = NodeMask.of(open, cluster.size());
        for (Resource kind : snapshot.cluster().resources().kinds()) {
            if (ledger.kinds().contains(kind.family())) {
                List<Need> needs = waiting.of(kind);
                Wish wish = new Wish(
                        kind, needs, Needs.nodes(needs, cluster.size()), Needs.nodes(limited.of(kind), cluster.size()));
                for (int node = 0; node < nodes; node++) {
                    count(tally, node, wish, usable.has(node));
                }
            }
        }
    }

    /** A family has its types' idle time, and that of whatever has no type. */
    private void count(IdleTally tally, int node, Wish wish, boolean usable) {
        Resource kind = wish.kind();
        Node hardware = cluster.node(node);
        long own = hardware.size().untyped(kind);
        if (own == 0) {
            return;
        }
        double whole = kind == Resource.CORES
                ? (double) holdings.free(node, kind)
                : untyped(node, kind, one -> (double) holdings.free(node, one));
        double rest = 0;
        Resource part = hardware.layout().part();
        if (kind.family() == Resource.GPUS
                && hardware.layout().gpus().size() == hardware.size().gpus()) {
            Resources usableGpus = holdings.usable(node);
            whole = untyped(node, kind, one -> (double) usableGpus.get(one));
        }
        if (part != null && kind.family() == Resource.GPUS && holdings.held(node, part) > 0) {
            NodeUse use = holdings.use(node);
            rest = untyped(node, kind, one -> hardware.size().get(one) - use.taken(one)) - whole;
        }
        if (whole > 0) {
            book(tally, node, kind, usable ? why(node, wish, need -> true) : Idleness.DRAINED, whole);
        }
        if (rest > 0) {
            // What is left of a divided GPU serves only those who ask for parts.
            Predicate<Need> takesParts =
                    need -> need.demand().request().need().kinds().contains(part);
            book(tally, node, kind, usable ? why(node, wish, takesParts) : Idleness.DRAINED, rest);
        }
    }

    private double untyped(int node, Resource kind, ToDoubleFunction<Resource> amount) {
        double rest = amount.applyAsDouble(kind);
        for (Resource other : cluster.node(node).size().kinds()) {
            rest -= other.isType() && other.family() == kind ? amount.applyAsDouble(other) : 0;
        }
        return rest;
    }

    private void book(IdleTally tally, int node, Resource kind, Idleness why, double amount) {
        tally.count(node, kind.family(), why, amount);
        if (kind.isType() && ledger.kinds().contains(kind)) {
            tally.count(node, kind, why, amount);
        }
    }

    private Idleness why(int node, Wish wish, Predicate<Need> served) {
        return stranded(node, wish, served)
                ? Idleness.STRANDED
                : ofUsable(wish.wanted().has(node), wish.barred().has(node));
    }

    private static Idleness ofUsable(boolean wanted, boolean barred) {
        return wanted ? Idleness.RESERVED : barred ? Idleness.LIMITED : Idleness.NO_DEMAND;
    }

    /** Cores are stranded by memory or tenants, and devices also by cores: none is left, or too little for any job that wants them. */
    private boolean stranded(int node, Wish wish, Predicate<Need> served) {
        Resources size = cluster.node(node).size();
        long freeCores = holdings.free(node, Resource.CORES);
        long freeMemory = snapshot.policy().get(Settings.TRACK_MEMORY) && size.memoryMb() > 0
                ? holdings.free(node, Resource.MEMORY)
                : Long.MAX_VALUE;
        if (freeCores == size.cores() || freeCores <= 0 || freeMemory <= 0) {
            return freeCores < size.cores();
        }
        if (!wish.wanted().has(node)) {
            return false;
        }
        boolean ofCores = wish.kind() == Resource.CORES;
        List<Tenancy> tenants = holdings.tenancies(node);
        return wish.needs().stream()
                .filter(need ->
                        need.demand().candidates().capable().has(node) && served.test(need) && need.canJoin(tenants))
                .noneMatch(need -> need.fits(size, ofCores ? Long.MAX_VALUE : freeCores, freeMemory)
                        && (ofCores || !onOtherSocket(node, need.demand())));
    }

    /** Whether the amounts would do, and only their places do not. */
    private boolean onOtherSocket(int node, Demand demand) {
        if (!demand.request().need().gpus().bound()
                || !cluster.node(node).layout().bindsGpus()) {
            return false;
        }
        NodeSpace space = holdings.space(node);
        long[] free = snapshot.cluster().resources().vector(space.usable(), 1);
        return demand.room(space) == 0 && demand.allocator().mostRoom(space.size(), space.layout(), free, 0) > 0;
    }
}
