package org.slipway.model.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.BlockAvailability;
import org.slipway.model.engine.availability.ExactAvailability;
import org.slipway.model.engine.availability.PlainAvailability;
import org.slipway.model.engine.availability.PlainBackfill;
import org.slipway.model.engine.availability.PoolAvailability;
import org.slipway.model.engine.availability.SearchContext;
import org.slipway.model.engine.availability.SearchRequest;
import org.slipway.model.engine.availability.SlurmAvailability;
import org.slipway.model.engine.placement.BlockCatalogue;
import org.slipway.model.engine.placement.Demand;
import org.slipway.model.engine.placement.Demands;
import org.slipway.model.engine.placement.Hardware;
import org.slipway.model.engine.placement.Placement;
import org.slipway.model.engine.priority.Priorities;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** A scenario resolved for scheduling, under some of its outages. Nothing in it changes, so replays share it. */
final class Setup {
    final Snapshot snapshot;
    final Policy policy;
    final Tasks tasks;
    final Priorities priorities;
    final JobLinks links;
    final SearchContext context;

    /** Null for an ordinary cluster. */
    final @Nullable BlockCatalogue blocks;

    final boolean faulty;
    final boolean limitsWaiting;
    final boolean preempts;
    final PreemptionRules preemption;
    /** Whether any QOS or association limit is in force. */
    final boolean limited;
    /** Whether jobs are scheduled on counts, and get their nodes only when someone asks. */
    final boolean onCounts;
    /** Jobs that are not running in the snapshot, in order of submission. */
    final int[] arrivals;

    private final List<List<SearchRequest>> asks = new ArrayList<>();
    private final List<AdvanceReservation> occurrences;
    private final List<AdvanceReservation> magnets;
    private final boolean anyAccess;
    private final boolean[][] partitionsOverlap;
    /** Begin times and the edges of advance reservations. */
    private final NavigableSet<Long> wakeTimes = new TreeSet<>();

    Setup(Scenario scenario, List<Outage> inForce) {
        Cluster machine = scenario.edited().cluster();
        for (Outage outage : inForce) {
            machine = outage.applyTo(machine);
        }
        snapshot = scenario.edited().withCluster(machine);
        faulty = !snapshot.faults().isEmpty();
        // A kept promise would start on what is really free, and so escape the fault.
        policy = snapshot.policy()
                .on(machine)
                .with(Settings.KEEP_PROMISES.is(!faulty && snapshot.policy().get(Settings.KEEP_PROMISES)));
        limitsWaiting = policy.get(Settings.ENFORCE_LIMITS)
                && snapshot.accounting().anyThrottle(throttle -> throttle.kind().idle());
        anyAccess = snapshot.reservations().stream()
                .anyMatch(one -> !one.terms().access().isEmpty());
        List<Job> jobs = new ArrayList<>(snapshot.jobs());
        jobs.addAll(ContinuingLoad.arrivals(scenario.base(), policy));
        tasks = new Tasks(Collections.unmodifiableList(jobs));
        priorities = new Priorities(scenario);
        limited = LimitTracker.inForce(snapshot);
        preempts = Settings.preempts(policy);
        preemption = new PreemptionRules(snapshot);
        occurrences = snapshot.occurrences();
        magnets = snapshot.reservations().stream()
                .filter(one -> one.has(AdvanceReservation.Flag.MAGNETIC))
                .toList();
        links = new JobLinks(jobs);
        Hardware hardware = new Hardware(snapshot.cluster());
        Demands demands = new Demands(hardware, policy);
        blocks = demands.blocks();
        List<Partition> partitions = snapshot.cluster().partitions();
        IdentityHashMap<Request, Demand> plain = new IdentityHashMap<>();
        for (Job job : jobs) {
            asks.add(
                    job.running() == null || preempts || !snapshot.outages().isEmpty()
                            ? resolve(job, demands, plain)
                            : List.of());
            if (job.gates().begin() != Times.NONE) {
                wakeTimes.add(job.gates().begin());
            }
        }
        occurrences.forEach(reservation ->
                wakeTimes.addAll(List.of(reservation.created(), reservation.start(), reservation.end())));
        snapshot.faults().stream()
                .flatMap(fault ->
                        fault instanceof Fault.StuckNodes stuck ? Stream.of(stuck.start(), stuck.end()) : Stream.of())
                .forEach(wakeTimes::add);
        context = new SearchContext(
                hardware, Placement.of(hardware, policy), occurrences, snapshot.now(), policy, demands.count());
        onCounts = hardware.identicalProcessors()
                && !limited
                && blocks == null
                && !policy.placesByTopology(machine)
                && partitions.size() == 1
                && partitions.get(0).nodes().size() == hardware.nodes()
                && occurrences.stream()
                        .allMatch(reservation -> reservation.nodes().size() == hardware.nodes() && reservation.fixed())
                && magnets.isEmpty()
                && !faulty
                && !anyAccess
                && snapshot.outages().isEmpty()
                && jobs.stream().allMatch(Setup::needsOnlyProcessors);
        arrivals = inOrderOfSubmission(jobs);
        partitionsOverlap = overlaps(partitions);
    }

    private static boolean[][] overlaps(List<Partition> partitions) {
        return partitions.stream()
                .map(a -> {
                    boolean[] overlaps = new boolean[partitions.size()];
                    for (int b = 0; b < overlaps.length; b++) {
                        overlaps[b] = a.nodes().intersects(partitions.get(b).nodes());
                    }
                    return overlaps;
                })
                .toArray(boolean[][]::new);
    }

    private static int[] inOrderOfSubmission(List<Job> jobs) {
        int[] listed = new int[jobs.size()];
        int count = 0;
        boolean inOrder = true;
        for (int job = 0; job < jobs.size(); job++) {
            if (jobs.get(job).running() == null) {
                inOrder &= count == 0
                        || jobs.get(listed[count - 1]).submit() <= jobs.get(job).submit();
                listed[count++] = job;
            }
        }
        if (inOrder) {
            return Arrays.copyOf(listed, count);
        }
        return IntStream.of(listed)
                .limit(count)
                .boxed()
                .sorted(Comparator.comparingLong(job -> jobs.get(job).submit()))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** A trace's jobs share a few requests, and name no partition or reservation. Each request is resolved once. */
    private List<SearchRequest> resolve(Job job, Demands demands, IdentityHashMap<Request, Demand> plain) {
        if (!job.partitions().isEmpty()
                || !job.gates().reservation().isEmpty()
                || job.minLimit() != 0
                || !magnets.isEmpty()
                || anyAccess) {
            return resolve(job, demands);
        }
        Demand demand = plain.get(job.request());
        if (demand == null) {
            demand = resolve(job, demands).get(0).demand();
            plain.put(job.request(), demand);
        }
        return List.of(new SearchRequest(demand, job.limit(), null));
    }

    private List<SearchRequest> resolve(Job job, Demands demands) {
        AdvanceReservation named = occurrenceFor(job, job.gates().reservation());
        List<SearchRequest> resolved = new ArrayList<>(1);
        for (Partition partition : snapshot.partitionsOf(job)) {
            resolved.add(ask(job, partition, named, demands));
            for (AdvanceReservation magnet : magnets) {
                if (job.gates().reservation().isEmpty() && magnet.attracts(job.owner())) {
                    SearchRequest inside = ask(job, partition, occurrenceFor(job, magnet.name()), demands);
                    if (inside.demand().prospect() != Demand.Prospect.NEVER_FITS) {
                        resolved.add(inside);
                    }
                }
            }
        }
        // A job whose partitions are all unknown still has a place in the queue, to be told so.
        return resolved.isEmpty()
                ? List.of(new SearchRequest(demands.of(job.request(), 0, NodeSet.EMPTY), job.limit(), named))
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

    private SearchRequest ask(Job job, Partition partition, @Nullable AdvanceReservation reservation, Demands demands) {
        Cluster cluster = snapshot.cluster();
        NodeSet within = reservation == null
                        || reservation.has(AdvanceReservation.Flag.FLEX)
                        || reservation.has(AdvanceReservation.Flag.ANY_NODES)
                ? cluster.all()
                : reservation.nodes();
        return new SearchRequest(
                demands.of(job.request(), cluster.partitions().indexOf(partition), within),
                job.minLimit() == 0 || Settings.keepsPromises(policy) ? job.limit() : job.shortestLimit(),
                reservation,
                Times.NONE,
                !anyAccess
                        ? Set.of()
                        : snapshot.reservations().stream()
                                .filter(one -> one.opensTo(job, partition.name()))
                                .map(AdvanceReservation::name)
                                .collect(Collectors.toUnmodifiableSet()),
                job.limit());
    }

    private static boolean needsOnlyProcessors(Job job) {
        Request request = job.request();
        return job.running() == null
                && job.gates().reservation().isEmpty()
                && request.minNodes() <= request.cores()
                && !request.grows()
                && request.required().isEmpty()
                && request.excluded().isEmpty();
    }

    /** One for each of the job's partitions. */
    List<SearchRequest> asks(int job) {
        return asks.get(job);
    }

    Partition partition(SearchRequest ask) {
        return snapshot.cluster().partitions().get(ask.demand().partition());
    }

    boolean compete(SearchRequest a, SearchRequest b) {
        return partitionsOverlap[a.demand().partition()][b.demand().partition()];
    }

    long nextWake(long after) {
        return wakeTimes.isEmpty() ? Times.FOREVER : requireNonNullElse(wakeTimes.higher(after), Times.FOREVER);
    }

    Availability availability(long now, boolean plain) {
        if (plain) {
            return SlurmSettings.usesSlurmTable(policy) && !onCounts
                    ? new PlainBackfill(context, now)
                    : new PlainAvailability(context, onCounts, blocks, now);
        }
        return SlurmSettings.usesSlurmTable(policy) && !onCounts
                ? new SlurmAvailability(context, now)
                : exact(context, now);
    }

    /** One that always finds the earliest hole. */
    Availability.Inspectable exact(SearchContext on, long now) {
        return onCounts
                ? new PoolAvailability(on, now)
                : blocks != null ? new BlockAvailability(on, blocks, now) : new ExactAvailability(on, now);
    }
}
