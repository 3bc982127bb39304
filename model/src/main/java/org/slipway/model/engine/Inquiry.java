package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.engine.availability.SlurmAvailability;
import org.slipway.model.engine.placement.Demand;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Listens to one pass for one job's turn. */
final class Inquiry implements PassListener {
    /** The reasons of a job that was tested and did not fit. */
    private static final Set<Reason> DID_NOT_FIT = EnumSet.of(
            Reason.PROMISED, Reason.BLOCKED, Reason.DEPTH, Reason.TOO_LOW, Reason.BEYOND_WINDOW, Reason.NO_SLOT);

    private record Seen(
            Waiting waiting,
            Reason reason,
            @Nullable Booking promise,
            HoldUp holdUp,
            List<Hold> holds,
            long limitToStartNow) {
        long start() {
            return promise == null ? Times.FOREVER : promise.start();
        }
    }

    private final Setup setup;
    private final SchedulerState state;
    private final Pass pass;
    private final int job;
    private final List<Hold> promises = new ArrayList<>();
    private final List<Waiting> blocked = new ArrayList<>();
    private final Map<Integer, Seen> byOption = new TreeMap<>();
    private @Nullable Booking found;
    private int searched = -1;

    private Inquiry(EventLoop loop, int job) {
        setup = loop.setup();
        state = loop.state();
        pass = loop.pass();
        this.job = job;
    }

    /** Runs the pass. Empty if the job is not in the queue, or all of it starts. */
    static Optional<Turn> run(EventLoop loop, int job) {
        Inquiry inquiry = new Inquiry(loop, job);
        loop.plan(inquiry);
        // In several partitions, the turn that went best is the one to explain.
        return inquiry.byOption.values().stream()
                .min(Comparator.comparingLong(Seen::start).thenComparing(Seen::reason))
                .map(inquiry::turn);
    }

    @Override
    public Interest interest() {
        return byOption.size() < setup.asks(job).size() ? Interest.EVERY_JOB : Interest.STARTS;
    }

    @Override
    public void searched(Waiting waiting, Search search) {
        found = search.booking();
        searched = waiting.job;
    }

    /** A job that a soft limit held back may start in a later round. */
    @Override
    public void started(Waiting waiting, Started task) {
        if (waiting.job == job && state.waitingTasks(job) == 0) {
            byOption.clear();
        }
    }

    @Override
    public void promised(Waiting waiting, Booking booking) {
        see(waiting, Reason.PROMISED, booking);
        promises.add(promise(waiting.job, booking));
    }

    @Override
    public void skipped(Waiting waiting, Reason reason, long estimate) {
        see(waiting, reason, null);
        if (reason == Reason.BLOCKED) {
            blocked.add(waiting);
        }
    }

    private void see(Waiting waiting, Reason reason, @Nullable Booking promise) {
        if (waiting.job != job || byOption.containsKey(waiting.option)) {
            return;
        }
        HoldUp holdUp = reason == Reason.BEHIND
                ? HoldUp.ofJobs(blocked.stream()
                        .filter(other -> other.ask.demand().partition()
                                == waiting.ask.demand().partition())
                        .map(other -> other.job)
                        .toList())
                : new Eligibility(setup, state).holdUp(waiting, reason, searched == waiting.job ? found : null);
        byOption.put(
                waiting.option,
                new Seen(
                        waiting,
                        reason,
                        promise,
                        holdUp,
                        holds(waiting),
                        DID_NOT_FIT.contains(reason) && !setup.faulty ? limitToStartNow(waiting, promise, reason) : 0));
    }

    private long limitToStartNow(Waiting waiting, @Nullable Booking promise, Reason reason) {
        // In this order, a shorter limit would also send the job further back.
        if (setup.policy.get(Settings.ORDER) == QueueOrder.LONGEST) {
            return 0;
        }
        // Slurm's search for a promise can miss a start that its main scheduler would find.
        boolean searched =
                inSlurmTable() && (promise != null || reason == Reason.BEYOND_WINDOW || reason == Reason.NO_SLOT);
        LongSupplier longest = () -> pass.longestLimitNow(waiting, 0, waiting.ask.limit() - 1, searched);
        return state.kept == null || promise == null ? longest.getAsLong() : state.kept.without(waiting.job, longest);
    }

    private List<Hold> holds(Waiting waiting) {
        List<Hold> holds = new ArrayList<>();
        for (Started task : state.running()) {
            if (!(setup.preempts
                    && setup.preemption.mayPreempt(
                            waiting.record,
                            setup.partition(waiting.ask),
                            setup.tasks.job(task.job()),
                            task.partition()))) {
                holds.add(new Hold(Hold.Kind.RUNNING, task.job(), task.task(), "", rounded(task.booking())));
            }
        }
        for (Belief belief : new Faults(setup, state).beliefs(waiting)) {
            Plan.Slot real = belief.real();
            holds.removeIf(hold -> real != null && hold.task() == real.task());
            Optional.ofNullable(belief.believed())
                    .ifPresent(booking -> holds.add(new Hold(
                            Hold.Kind.PHANTOM,
                            real == null ? -1 : real.job(),
                            real == null ? -1 : real.task(),
                            "",
                            booking)));
        }
        Stream<Hold> promised = state.kept == null
                ? promises.stream()
                : state.kept.all().stream().map(kept -> promise(kept.job(), kept.booking()));
        promised.filter(hold -> hold.job() != job || hold.start() == state.now())
                .forEach(holds::add);
        for (AdvanceReservation reservation : setup.ground.reservationsAt(state.now())) {
            if (waiting.ask.barredBy(reservation, state.now(), Times.FOREVER)) {
                holds.add(new Hold(
                        Hold.Kind.RESERVATION,
                        -1,
                        -1,
                        reservation.name(),
                        whole(reservation.nodes(), reservation.start(), reservation.end())));
            }
        }
        return holds;
    }

    private Hold promise(int holder, Booking booking) {
        long resolution = setup.ground.resolution();
        return new Hold(
                Hold.Kind.PROMISE,
                holder,
                -1,
                "",
                inSlurmTable()
                        ? whole(
                                booking.allocation().nodes(),
                                Times.floor(booking.start(), resolution),
                                SlurmAvailability.promisedUntil(setup.ground, booking))
                        : rounded(booking));
    }

    private boolean inSlurmTable() {
        return SlurmSettings.usesSlurmTable(setup.policy) && !setup.onCounts;
    }

    private Booking rounded(Booking booking) {
        return inSlurmTable() ? booking : booking.until(Times.ceiling(booking.end(), setup.ground.resolution()));
    }

    private Booking whole(NodeSet nodes, long start, long end) {
        return new Booking(
                start,
                end,
                nodes.size(),
                setup.onCounts ? Allocation.NONE : Allocation.whole(nodes, setup.snapshot.cluster()),
                true);
    }

    private Turn turn(Seen seen) {
        Waiting waiting = seen.waiting();
        Frozen frozen = new Frozen(setup, state.now(), waiting.ask, seen.holds());
        Turn.Funnel funnel = funnel(waiting, frozen);
        Booking hole = waiting.ask.demand().prospect() == Demand.Prospect.FITS ? frozen.firstHole() : null;
        Booking own = hole == null || seen.start() <= hole.start() ? seen.promise() : hole;
        Frozen.Blocking blocking =
                own != null && (DID_NOT_FIT.contains(seen.reason()) || seen.reason() == Reason.NOT_TESTED)
                        ? frozen.before(own)
                        : Frozen.Blocking.NONE;
        return new Turn(
                job,
                setup.partition(waiting.ask),
                seen.reason(),
                seen.promise(),
                funnel,
                seen.holdUp(),
                seen.holds(),
                blocking.holds(),
                blocking.start(),
                hole,
                seen.limitToStartNow(),
                hole == null || hole.start() == state.now() ? Allocation.NONE : uncabled(seen));
    }

    private Allocation uncabled(Seen seen) {
        Booking bare = setup.blocks == null
                ? null
                : new Frozen(
                                setup,
                                state.now(),
                                seen.waiting().ask,
                                seen.holds().stream().map(Hold::withoutCables).toList())
                        .firstHole();
        return bare != null && bare.start() == state.now() ? bare.allocation() : Allocation.NONE;
    }

    private Turn.Funnel funnel(Waiting waiting, Frozen frozen) {
        Cluster cluster = setup.snapshot.cluster();
        Demand demand = waiting.ask.demand();
        Request request = waiting.record.request();
        NodeSet allowed = demand.candidates().allowed();
        NodeSet up = allowed.intersection(cluster.up());
        NodeSet featured = up.intersection(cluster.where(
                node -> request.constraint().choices().stream().anyMatch(choice -> choice.test(node.features()))));
        int room = Math.max(1, demand.capped(demand.candidates().largestRoom()));
        return new Turn.Funnel(
                allowed.size(),
                up.size(),
                featured.size(),
                demand.candidates().capable().count(),
                frozen.supplyNow(1),
                frozen.supplyNow(waiting.ask.limit()),
                demand.candidates().largestRoom() == 0
                        ? demand.minNodes()
                        : Math.max(demand.minNodes(), (demand.cores() - 1) / room + 1));
    }
}
