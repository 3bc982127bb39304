package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Power;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.PlainAvailability;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.Sleepers;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.Demands;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.sched.queue.JobLinks;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Request;

/** A scheduler, with the machine and the jobs that it has for a stretch of a run. Replays share it. */
public final class Setup {
    public final Snapshot snapshot;
    public final Tasks tasks;
    public final Scheduler scheduler;
    public final SearchContext context;
    final JobLinks links;

    private final Demands demands;
    private final List<AdvanceReservation> occurrences;
    private final List<AdvanceReservation> magnets;
    private final boolean anyAccess;

    /** Whether it does not matter whose jobs are on a node. */
    private final boolean plainTenancy;

    private final boolean[][] partitionsOverlap;

    /** By job, from when they are first wanted. */
    private final Map<Integer, List<SearchRequest>> requests = new HashMap<>();

    /** A trace's jobs share a few requests, and name no partition or reservation. Each is resolved once. */
    private final IdentityHashMap<Request, Demand> plain = new IdentityHashMap<>();

    /** Jobs that are scheduled {@code onCounts} get their nodes only when someone asks. It takes a {@link #countable} site. */
    public Setup(Snapshot snapshot, Tasks tasks, JobLinks links, Scheduler scheduler, boolean onCounts) {
        this.snapshot = snapshot;
        this.tasks = tasks;
        this.links = links;
        this.scheduler = scheduler;
        Policy policy = snapshot.actingPolicy();
        Hardware hardware = new Hardware(snapshot.cluster());
        Placement placement = placement(hardware, policy);
        occurrences = snapshot.occurrences();
        magnets = snapshot.reservations().stream()
                .filter(one -> one.has(AdvanceReservation.Flag.MAGNETIC))
                .toList();
        anyAccess = snapshot.reservations().stream()
                .anyMatch(one -> !one.terms().access().isEmpty());
        demands = new Demands(hardware, placement, policy);
        boolean keepsApart = !onCounts && keepsApart(snapshot, tasks);
        plainTenancy = !keepsApart && hardware.seated().count() == 0;
        List<Outage> reboots = snapshot.outages().stream()
                .filter(outage -> outage.kind() == Outage.Kind.REBOOTING)
                .toList();
        context = new SearchContext(
                hardware,
                placement,
                occurrences,
                snapshot.now(),
                policy,
                demands.blocks(),
                onCounts,
                keepsApart,
                reboots,
                null);

        List<Partition> partitions = snapshot.cluster().partitions();
        partitionsOverlap = new boolean[partitions.size()][partitions.size()];
        for (int a = 0; a < partitions.size(); a++) {
            for (int b = 0; b < partitions.size(); b++) {
                partitionsOverlap[a][b] =
                        partitions.get(a).nodes().intersects(partitions.get(b).nodes());
            }
        }
    }

    private static boolean keepsApart(Snapshot snapshot, Tasks tasks) {
        return snapshot.cluster().partitions().stream()
                        .anyMatch(one -> one.sharing().oneUser())
                || tasks.jobs().stream()
                        .map(job -> job.request().company())
                        .anyMatch(
                                company -> company.ownUser() || !company.label().isEmpty());
    }

    /** Whether every node is the same single processor, as in a trace, and nothing tells one from another. */
    public static boolean countable(Snapshot snapshot, Tasks tasks, Scheduler scheduler) {
        Cluster cluster = snapshot.cluster();
        Node first = cluster.node(0);
        return first.size().cores() == 1
                && cluster.nodes().stream()
                        .allMatch(node -> node.size().equals(first.size())
                                && node.weight() == first.weight()
                                && node.features().isEmpty()
                                && node.power().equals(Power.ALWAYS_ON))
                && cluster.torus() == null
                && !snapshot.policy().placesByTopology(cluster)
                && cluster.partitions().size() == 1
                && cluster.partitions().get(0).nodes().size() == cluster.size()
                && cluster.partitions().get(0).sharing().equals(Sharing.PLAIN)
                && scheduler.limits.isEmpty()
                && !scheduler.tellsNodesApart
                && snapshot.reservations().stream()
                        .allMatch(one -> one.nodes().size() == cluster.size()
                                && one.fixed()
                                && !one.has(AdvanceReservation.Flag.MAGNETIC)
                                && one.terms().access().isEmpty())
                && snapshot.faults().isEmpty()
                && snapshot.outages().isEmpty()
                && tasks.jobs().stream().allMatch(Setup::needsOnlyProcessors);
    }

    private static boolean needsOnlyProcessors(Job job) {
        Request request = job.request();
        return job.running() == null
                && job.gates().reservation().isEmpty()
                && request.minNodes() <= request.cores()
                && !request.grows()
                && request.required().isEmpty()
                && request.excluded().isEmpty()
                && request.locality().equals(Locality.ANY);
    }

    /** One for each of the job's places in the queue. */
    public synchronized List<SearchRequest> requests(int job) {
        Job record = tasks.job(job);
        if (namesNothing(record)) {
            Demand demand = plain.computeIfAbsent(
                    record.request(), same -> resolve(record).get(0).demand());
            return List.of(new SearchRequest(demand, record.limit(), null));
        }
        return requests.computeIfAbsent(job, first -> resolve(record));
    }

    private boolean namesNothing(Job job) {
        return job.partitions().isEmpty()
                && job.owner().qos().isEmpty()
                && job.gates().reservation().isEmpty()
                && job.minLimit() == 0
                && magnets.isEmpty()
                && !anyAccess
                && plainTenancy
                && job.gates().licences().isEmpty()
                && job.request().locality().preferred().isEmpty();
    }

    private List<SearchRequest> resolve(Job job) {
        AdvanceReservation named = occurrenceFor(job, job.gates().reservation());
        List<SearchRequest> resolved = new ArrayList<>(1);
        for (Partition partition : snapshot.partitionsOf(job)) {
            resolved.add(request(job, partition, named));
            for (AdvanceReservation magnet : magnets) {
                if (job.gates().reservation().isEmpty() && magnet.attracts(job.owner())) {
                    SearchRequest inside = request(job, partition, occurrenceFor(job, magnet.name()));
                    if (inside.demand().prospect() != Demand.Prospect.NEVER_FITS) {
                        resolved.add(inside);
                    }
                }
            }
        }
        // A job whose partitions are all unknown still has a place in the queue, to be told so.
        return resolved.isEmpty()
                ? List.of(new SearchRequest(
                        demands.of(job.request(), 0, NodeSet.EMPTY, Integer.MAX_VALUE), job.limit(), named))
                : resolved;
    }

    /** The first that is not over when the job arrives, or else the last. */
    private @Nullable AdvanceReservation occurrenceFor(Job job, String name) {
        AdvanceReservation found = null;
        for (AdvanceReservation candidate : occurrences) {
            boolean sought = found == null || found.end() <= Math.max(job.submit(), snapshot.now());
            found = sought && candidate.name().equals(name) ? candidate : found;
        }
        return found;
    }

    private SearchRequest request(Job job, Partition partition, @Nullable AdvanceReservation reservation) {
        Cluster cluster = snapshot.cluster();
        NodeSet within = reservation == null
                        || reservation.has(AdvanceReservation.Flag.FLEX)
                        || reservation.has(AdvanceReservation.Flag.ANY_NODES)
                ? cluster.all()
                : reservation.nodes();
        int mostNodes = scheduler.waivers.apply(job, partition).maxNodes();
        int place = cluster.partitions().indexOf(partition);
        Constraint features = job.request().locality().preferred();
        Demand preferred =
                features.isEmpty() ? null : demands.of(job.request().with(features), place, within, mostNodes);
        long limit = scheduler.keepsPromises ? job.limit() : job.shortestLimit();
        Set<String> admitted = !anyAccess
                ? Set.of()
                : snapshot.reservations().stream()
                        .filter(one -> one.opensTo(job, partition.name()))
                        .map(AdvanceReservation::name)
                        .collect(Collectors.toUnmodifiableSet());
        return new SearchRequest(
                demands.of(job.request(), place, within, mostNodes),
                limit,
                reservation,
                Times.NONE,
                admitted,
                job.limit(),
                Tenancy.of(job, partition),
                preferred);
    }

    public Partition partition(SearchRequest request) {
        return context.partitionOf(request);
    }

    boolean compete(SearchRequest a, SearchRequest b) {
        return partitionsOverlap[a.demand().partition()][b.demand().partition()];
    }

    /** The scheduler's placement, as it would be under a policy. */
    public Placement placement(Hardware hardware, Policy policy) {
        return Placement.completing(scheduler.placement.apply(hardware, policy));
    }

    /** One on an empty machine. */
    public LimitTracker unusedLimits() {
        return new LimitTracker(scheduler.limits);
    }

    /** As they were saved. Promises that are kept could not make way for a boot, so under those it takes no time. */
    Sleepers sleepers(Sleepers.Saved saved, long now) {
        return new Sleepers(
                context, scheduler.keepsPromises ? 0 : context.policy().get(PlacementSettings.BOOT_TIME), saved, now);
    }

    Availability availability(long now, boolean twin) {
        return availability(now, twin, sleepers(Sleepers.Saved.UNCHANGED, now));
    }

    Availability availability(long now, boolean twin, Sleepers sleepers) {
        if (context.onCounts()) {
            return twin ? new PlainAvailability(context, now) : Availability.exact(context, now);
        }
        return (twin ? scheduler.twin : scheduler.availability).create(context.withUnready(sleepers.unready()), now);
    }

    /** Whether the nodes have room for a booking beside some tasks. */
    public boolean fitsBeside(Booking booking, List<RunningTask> others) {
        List<Allocation> all = Stream.concat(Stream.of(booking), others.stream().map(RunningTask::booking))
                .map(Booking::allocation)
                .toList();
        Cluster cluster = snapshot.cluster();
        return cluster.resources().kinds().stream()
                .filter(kind -> kind != Resource.CORES || !booking.tenancy().sharesCores())
                .filter(kind -> kind != Resource.MEMORY || context.policy().get(Settings.TRACK_MEMORY))
                .allMatch(kind -> booking.allocation().nodes().stream()
                        .allMatch(node -> all.stream()
                                        .mapToLong(one -> one.on(node).get(kind))
                                        .sum()
                                <= cluster.node(node).size().get(kind)));
    }
}
