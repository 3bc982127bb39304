package org.slipway.model.explain.idle;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.Watcher;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;

/** Watches a run, and says of every idle core and GPU why it is idle, going by what the last pass did with the queue. */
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
    private record Stretch(long from, long to, long[] rates) {}

    /** The distinct needs of some waiting jobs, and the nodes that could serve them. */
    private static final class Needs {
        final IdentityHashMap<Candidates, Allocator> distinct = new IdentityHashMap<>();

        void add(Place place) {
            distinct.put(place.demand().candidates(), place.demand().allocator());
        }

        NodeMask nodes(int size, Resource resource) {
            NodeMask nodes = new NodeMask(size);
            distinct.forEach((candidates, allocator) -> {
                if (wants(allocator, resource)) {
                    nodes.add(candidates.capable());
                }
            });
            return nodes;
        }

        static boolean wants(Allocator allocator, Resource resource) {
            NodeNeed need = allocator.need();
            return resource == Resource.CORES
                    || allocator.whole()
                    || need.amountFor(Resource.GPUS, need.coresPerTask()) > 0;
        }
    }

    private final Scenario scenario;
    private final Snapshot snapshot;
    private final Tasks tasks;
    private final boolean onCounts;
    private final long horizon;

    private final IdleLedger ledger;
    private final int[] cores;
    private final long[] memory;
    private final int[] gpus;
    private final Needs waiting = new Needs();
    private final Needs limited = new Needs();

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
        cores = new int[cluster.size()];
        memory = new long[cluster.size()];
        gpus = new int[cluster.size()];
    }

    public IdleTime result() {
        return ledger.result();
    }

    @Override
    public long bytes() {
        return ledger.bytes();
    }

    @Override
    public boolean wantsMore() {
        return true;
    }

    @Override
    public void passBegins(boolean plans) {
        planning = plans;
        waiting.distinct.clear();
        limited.distinct.clear();
        if (plans) {
            overLimit.clear();
        }
    }

    @Override
    public void started(Place place, Plan.Slot slot) {
        count(slot, 1);
    }

    @Override
    public void wasRunning(Plan.Slot slot) {
        count(slot, 1);
    }

    @Override
    public void ended(Plan.Slot slot, long at) {
        count(slot, -1);
    }

    private void count(Plan.Slot slot, int sign) {
        Allocation held = slot.allocation();
        busyCores += sign * (onCounts ? tasks.job(slot.job()).request().cores() : held.total(Resource.CORES));
        held.shares()
                .forEach(share -> share.nodes().forEach(node -> {
                    cores[node] += sign * share.each().cores();
                    memory[node] += sign * share.each().memoryMb();
                    gpus[node] += sign * share.each().gpus();
                }));
    }

    @Override
    public void promised(Place place, Plan.Slot slot) {
        waiting.add(place);
    }

    @Override
    public void skipped(Place place, Reason reason, Supplier<PendingDetail> detail) {
        if (LIMITS.contains(reason) || (!planning && reason.wantsNodes() && overLimit.contains(place.job()))) {
            overLimit.add(place.job());
            limited.add(place);
        } else if (reason.wantsNodes() || reason == Reason.REFUSED) {
            waiting.add(place);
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
            NodeSet open = known.stream()
                    .filter(one -> one.overlaps(from, from + 1))
                    .map(AdvanceReservation::nodes)
                    .reduce(cluster.up(), NodeSet::minus);
            quiet.add(new Stretch(from, time, rates(open, scenario.periodAt(now).nodesSoFar())));
        }
        if (busyCores > 0 || horizon != Times.FOREVER) {
            quiet.forEach(stretch -> ledger.add(stretch.from(), stretch.to(), stretch.rates()));
            quiet.clear();
        }
    }

    private long[] rates(NodeSet open, int nodes) {
        long[] rates = ledger.rates();
        if (onCounts) {
            ledger.count(rates, 0, Resource.CORES, Idleness.DRAINED, cluster.size() - Math.max(open.size(), busyCores));
            Idleness why = ofUsable(!waiting.distinct.isEmpty(), !limited.distinct.isEmpty());
            ledger.count(rates, 0, Resource.CORES, why, Math.max(0, open.size() - busyCores));
            return rates;
        }
        NodeMask usable = NodeMask.of(open, cluster.size());
        for (Resource resource : IdleLedger.RESOURCES) {
            NodeMask wanted = waiting.nodes(cluster.size(), resource);
            NodeMask barred = limited.nodes(cluster.size(), resource);
            for (int node = 0; node < nodes; node++) {
                long idle = cluster.node(node).size().get(resource)
                        - (resource == Resource.CORES ? cores[node] : gpus[node]);
                if (idle > 0) {
                    Idleness why = !usable.has(node)
                            ? Idleness.DRAINED
                            : stranded(node, resource, wanted.has(node))
                                    ? Idleness.STRANDED
                                    : ofUsable(wanted.has(node), barred.has(node));
                    ledger.count(rates, node, resource, why, idle);
                }
            }
        }
        return rates;
    }

    private static Idleness ofUsable(boolean wanted, boolean barred) {
        return wanted ? Idleness.RESERVED : barred ? Idleness.LIMITED : Idleness.NO_DEMAND;
    }

    /** Cores are stranded by memory, and GPUs by memory or cores: none is left, or too little for any job that wants them. */
    private boolean stranded(int node, Resource resource, boolean wanted) {
        Resources size = cluster.node(node).size();
        int freeCores = size.cores() - cores[node];
        long freeMemory = snapshot.policy().get(Settings.TRACK_MEMORY) && size.memoryMb() > 0
                ? size.memoryMb() - memory[node]
                : Long.MAX_VALUE;
        if (cores[node] == 0 || freeCores <= 0 || freeMemory <= 0) {
            return cores[node] > 0;
        }
        Predicate<NodeNeed> fits = need -> need.amountFor(Resource.MEMORY, need.minCores(), size) <= freeMemory
                && (resource == Resource.CORES || need.minCores() <= freeCores);
        return wanted
                && waiting.distinct.entrySet().stream()
                        .filter(need -> need.getKey().capable().has(node))
                        .map(Map.Entry::getValue)
                        .noneMatch(one -> Needs.wants(one, resource) && (one.whole() || fits.test(one.need())));
    }
}
