package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.why.BlockerSearch.Blocking;
import org.slipway.model.explain.why.PendingDiagnosis.Exemption;
import org.slipway.model.explain.why.PendingDiagnosis.Funnel;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.Hold;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.PreemptionRule;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sim.EventLoop;
import org.slipway.model.sim.fault.Faults;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Constraint;

/** Listens to one pass for one job's turn. */
final class JobTurnListener implements PassListener {
    /** The reasons of a job that was tested and did not fit. */
    private static final Set<Reason> DID_NOT_FIT = EnumSet.of(
            Reason.PROMISED,
            Reason.BLOCKED,
            Reason.DEPTH,
            Reason.TOO_LOW,
            Reason.NO_RESERVE,
            Reason.BEYOND_WINDOW,
            Reason.NO_SLOT);

    /** A turn in one partition. Only the one that is explained is worked out. */
    private record Seen(long start, Reason reason, Supplier<PendingDiagnosis> diagnosis) {}

    private final Setup setup;
    private final SchedulerState state;
    private final Pass pass;
    private final int job;
    private final List<Occupant> promises = new ArrayList<>();
    private final List<QueueEntry> blocked = new ArrayList<>();
    private final Map<Integer, Seen> byOption = new TreeMap<>();
    private @Nullable Booking found;
    private int searched = -1;

    private JobTurnListener(EventLoop loop, int job) {
        state = loop.state();
        setup = state.setup;
        pass = loop.pass();
        this.job = job;
    }

    /** Runs the pass. Empty if the job is not in the queue, or all of it starts. */
    static Optional<PendingDiagnosis> run(EventLoop loop, int job) {
        if (loop.state().queue().stream().noneMatch(entry -> entry.job == job)) {
            return Optional.empty();
        }
        JobTurnListener listener = new JobTurnListener(loop, job);
        loop.plan(listener);
        // In several partitions, the turn that went best is the one to explain.
        return listener.byOption.values().stream()
                .min(Comparator.comparingLong(Seen::start).thenComparing(Seen::reason))
                .map(seen -> seen.diagnosis().get());
    }

    @Override
    public Interest interest() {
        return byOption.size() < setup.requests(job).size() ? Interest.EVERY_JOB : Interest.STARTS;
    }

    @Override
    public void searched(QueueEntry entry, SearchResult search) {
        found = search.booking();
        searched = entry.job;
    }

    /** A job that a soft limit held back may start in a later round. */
    @Override
    public void started(QueueEntry entry, RunningTask task) {
        if (entry.job == job && state.waitingTasks(job) == 0) {
            byOption.clear();
        }
    }

    @Override
    public void promised(QueueEntry entry, Booking booking) {
        see(entry, Reason.PROMISED, booking);
        promises.add(promise(entry.job, booking));
    }

    @Override
    public void awaits(QueueEntry entry, Hold hold) {
        if (entry.job == job && !byOption.containsKey(entry.option)) {
            PendingDetail detail = new PendingDetail(hold.jobs(), null, "", 0, hold.until());
            List<Occupant> occupants = occupants(entry);
            byOption.put(
                    entry.option,
                    new Seen(
                            state.now(),
                            hold.reason(),
                            () -> diagnosis(entry, hold.reason(), hold.expected(), detail, occupants, 0)));
        }
        promises.add(promise(entry.job, hold.booking()));
    }

    @Override
    public void skipped(QueueEntry entry, Reason reason, long estimate) {
        see(entry, reason, null);
        if (reason == Reason.BLOCKED) {
            blocked.add(entry);
        }
    }

    private void see(QueueEntry entry, Reason reason, @Nullable Booking promise) {
        if (entry.job != job || byOption.containsKey(entry.option)) {
            return;
        }
        int partition = entry.request.demand().partition();
        PendingDetail detail = reason == Reason.BEHIND
                ? PendingDetail.ofJobs(blocked.stream()
                        .filter(other -> other.request.demand().partition() == partition)
                        .map(other -> other.job)
                        .toList())
                : holdersOnly(PendingDetail.of(entry, reason, searched == entry.job ? found : null, state));
        boolean probed = DID_NOT_FIT.contains(reason) && setup.snapshot.faults().isEmpty();
        List<Occupant> occupants = occupants(entry);
        long limit = probed ? limitToStartNow(entry, promise, reason) : 0;
        Supplier<PendingDiagnosis> diagnosis = () -> diagnosis(entry, reason, promise, detail, occupants, limit);
        byOption.put(entry.option, new Seen(promise == null ? Times.FOREVER : promise.start(), reason, diagnosis));
    }

    /** A limit on a device applies to all of its owner's jobs, but only those that hold some use it up. */
    private PendingDetail holdersOnly(PendingDetail detail) {
        LimitViolation violation = detail.violation();
        Resource kind =
                violation == null ? null : violation.limit().measure().tres().kind();
        if (kind == null || kind == Resource.CORES) {
            return detail;
        }
        Set<Integer> holders = state.running().stream()
                .filter(task -> task.booking().total(kind) > 0)
                .map(RunningTask::job)
                .collect(Collectors.toSet());
        return new PendingDetail(
                detail.jobs().stream().filter(holders::contains).toList(),
                violation,
                detail.licence(),
                detail.freeLicences(),
                detail.until());
    }

    private long limitToStartNow(QueueEntry entry, @Nullable Booking promise, Reason reason) {
        // In this order, a shorter limit would also send the job further back.
        if (setup.context.policy().get(Settings.ORDER) == QueueOrder.LONGEST) {
            return 0;
        }
        // Slurm's search for a promise can miss a start that its main scheduler would find.
        boolean searched = state.availability.holdsWholeNodes()
                && (promise != null || reason == Reason.BEYOND_WINDOW || reason == Reason.NO_SLOT);
        LongSupplier longest = () -> pass.longestLimitNow(entry, 0, entry.request.limit() - 1, searched);
        return promise == null ? longest.getAsLong() : state.promises.without(entry.job, longest);
    }

    private List<Occupant> occupants(QueueEntry entry) {
        List<Occupant> occupants = new ArrayList<>();
        Set<RunningTask> yielding = new HashSet<>(pass.preemptibleBy(entry));
        for (RunningTask task : state.running()) {
            if (!yielding.contains(task)) {
                occupants.add(
                        new Occupant(Occupant.Kind.RUNNING, task.job(), task.task(), "", rounded(task.booking())));
            }
        }
        for (StateMismatch mismatch : Faults.mismatches(entry, state)) {
            Plan.Slot real = mismatch.real();
            occupants.removeIf(occupant -> real != null && occupant.task() == real.task());
            Booking believed = mismatch.believed();
            if (believed != null) {
                int holder = real == null ? -1 : real.job();
                occupants.add(
                        new Occupant(Occupant.Kind.PHANTOM, holder, real == null ? -1 : real.task(), "", believed));
            }
        }
        Stream<Occupant> promised = !state.promises.kept()
                ? promises.stream()
                : state.promises.all().stream().map(kept -> promise(kept.job(), kept.booking()));
        promised.filter(occupant -> occupant.job() != job || occupant.start() == state.now())
                .forEach(occupants::add);
        for (AdvanceReservation reservation : setup.context.reservationsAt(state.now())) {
            if (entry.request.barredBy(reservation, state.now(), Times.FOREVER)) {
                Booking booking = whole(reservation.nodes(), reservation.start(), reservation.end());
                occupants.add(new Occupant(Occupant.Kind.RESERVATION, -1, -1, reservation.name(), booking));
            }
        }
        return occupants;
    }

    private Occupant promise(int holder, Booking booking) {
        long start = Times.floor(booking.start(), setup.context.resolution());
        Booking held = state.availability.holdsWholeNodes()
                ? whole(booking.allocation().nodes(), start, state.availability.heldUntil(booking))
                : rounded(booking);
        return new Occupant(Occupant.Kind.PROMISE, holder, -1, "", held);
    }

    private Booking rounded(Booking booking) {
        return state.availability.holdsWholeNodes()
                ? booking
                : booking.until(Times.ceiling(booking.end(), setup.context.resolution()));
    }

    private Booking whole(NodeSet nodes, long start, long end) {
        Allocation all = setup.context.onCounts() ? Allocation.NONE : Allocation.whole(nodes, setup.snapshot.cluster());
        return new Booking(start, end, nodes.size(), all, Tenancy.WHOLE);
    }

    private PendingDiagnosis diagnosis(
            QueueEntry entry,
            Reason reason,
            @Nullable Booking promise,
            PendingDetail detail,
            List<Occupant> occupants,
            long limit) {
        BlockerSearch search = new BlockerSearch(setup, state.now(), entry.request, occupants);
        Funnel funnel = funnel(entry, search);
        Booking hole = entry.request.demand().prospect() == Demand.Prospect.FITS ? search.firstHole() : null;
        Booking own = hole == null || (promise != null && promise.start() <= hole.start()) ? promise : hole;
        boolean wantsRoom = DID_NOT_FIT.contains(reason) || reason == Reason.NOT_TESTED;
        Blocking blocking = own != null && wantsRoom ? search.before(own) : Blocking.NONE;
        return new PendingDiagnosis(
                job,
                entry.partition,
                reason,
                promise,
                funnel,
                detail,
                occupants,
                blocking.occupants(),
                blocking.start(),
                hole,
                limit,
                hole == null || hole.start() == state.now() ? Allocation.NONE : uncabled(entry, occupants),
                wantsRoom || reason == Reason.DEVICES_HELD
                        ? new Shortages(setup, entry.request, occupants).on(featured(entry))
                        : List.of(),
                wantsRoom ? exemptions(entry, occupants) : List.of(),
                hole == null ? List.of() : preemptible(entry, hole));
    }

    private List<Integer> preemptible(QueueEntry entry, Booking hole) {
        return pass.preemptibleBy(entry).stream()
                .filter(task -> task.booking().end() > hole.start()
                        && task.booking().allocation().meets(hole.allocation()))
                .map(RunningTask::job)
                .distinct()
                .toList();
    }

    /** Of the tasks that were on its nodes at its turn. */
    private List<Exemption> exemptions(QueueEntry entry, List<Occupant> occupants) {
        PreemptionRule rule = setup.scheduler.preemption();
        NodeMask capable = entry.request.demand().candidates().capable();
        Set<Integer> there = occupants.stream().map(Occupant::task).collect(Collectors.toSet());
        return state.running().stream()
                .filter(task -> there.contains(task.task()) && rule.mayPreempt(entry, task, state))
                .filter(task -> capable.count(task.booking().allocation().nodes()) > 0)
                .flatMap(task -> Stream.of(
                                new Exemption(task.job(), rule.exemptUntil(setup.tasks.job(task.job()), task)))
                        .filter(one -> one.until() > state.now()
                                && one.until() < task.booking().end()))
                .sorted(Comparator.comparingLong(Exemption::until))
                .toList();
    }

    /** The nodes that it may use, that are up and that have its features. */
    private NodeSet featured(QueueEntry entry) {
        Cluster cluster = setup.snapshot.cluster();
        Constraint constraint = entry.record.request().constraint();
        NodeSet matching =
                cluster.where(node -> constraint.choices().stream().anyMatch(choice -> choice.test(node.features())));
        return entry.request
                .demand()
                .candidates()
                .allowed()
                .intersection(cluster.up())
                .intersection(matching);
    }

    private Allocation uncabled(QueueEntry entry, List<Occupant> occupants) {
        if (setup.context.blocks() == null) {
            return Allocation.NONE;
        }
        List<Occupant> bare = occupants.stream().map(Occupant::withoutCables).toList();
        Booking hole = new BlockerSearch(setup, state.now(), entry.request, bare).firstHole();
        return hole != null && hole.start() == state.now() ? hole.allocation() : Allocation.NONE;
    }

    private Funnel funnel(QueueEntry entry, BlockerSearch search) {
        Cluster cluster = setup.snapshot.cluster();
        Demand demand = entry.request.demand();
        List<Resource> devices = Kinds.devices(entry.record.request());
        NodeSet allowed = demand.candidates().allowed();
        NodeSet up = allowed.intersection(cluster.up());
        NodeSet featured = featured(entry);
        NodeSet equipped = featured.intersection(cluster.where(
                node -> devices.stream().allMatch(kind -> node.size().get(kind) > 0)));
        int room = demand.candidates().largestRoom();
        int byCores = room == 0 ? 0 : (demand.cores() - 1) / Math.max(1, demand.capped(room)) + 1;
        int capable = demand.candidates().capable().count();
        FreeCapacity lasting = search.freeNow(entry.request.limit());
        int needed = Math.max(demand.minNodes(), byCores);
        return new Funnel(
                allowed.size(),
                up.size(),
                featured.size(),
                equipped.size(),
                capable,
                search.freeNow(1),
                lasting,
                needed,
                demand.cores());
    }
}
