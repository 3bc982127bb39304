package org.slipway.model.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Ask;
import org.slipway.model.engine.availability.Attempts;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.schedulers.slurm.SlurmVersion.Rule;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The one scheduling loop: take the queue in order, and start, promise or skip each job. */
final class Pass {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final Eligibility eligibility;
    private final Allowance allowance;
    private final Preemptor preemptor;
    private final Finder finder;
    private final Faults faults;
    private final BackfillRounds rounds;
    private final Starter starter;
    private final long arrayPromises;
    private final boolean slurmTable;
    private final boolean magneticPromises;
    private final boolean throttleBoundsPromises;
    private final boolean[] closed;

    private PassListener listener = PassListener.NONE;
    private int closedCount;
    private boolean startedAny;
    /** No job before this place in the queue can start now. */
    private int startable;

    Pass(Setup setup, SchedulerState state, Starter starter) {
        this.setup = setup;
        this.state = state;
        this.starter = starter;
        availability = state.availability;
        eligibility = new Eligibility(setup, state);
        allowance = new Allowance(setup.policy);
        preemptor = new Preemptor(setup, state);
        finder = new Finder(setup, state);
        faults = new Faults(setup, state);
        rounds = new BackfillRounds(setup, state, allowance);
        arrayPromises = setup.policy.get(Settings.ARRAY_PROMISES);
        slurmTable = SlurmSettings.usesSlurmTable(setup.policy);
        magneticPromises = slurmTable && setup.policy.get(SlurmSettings.MAGNETIC_PROMISES);
        throttleBoundsPromises =
                !slurmTable || setup.policy.get(SlurmSettings.SLURM_VERSION).has(Rule.THROTTLE_BOUNDS_PROMISES);
        closed = new boolean[setup.snapshot.cluster().partitions().size()];
    }

    /** Returns whether any task started. */
    boolean run(Stage stage, PassListener heard) {
        listener = heard;
        heard.passBegins(stage);
        allowance.begin(stage, state.kept == null ? 0 : state.kept.countAfter(state.now()));
        finder.begin(stage);
        startedAny = false;
        startable = 0;
        closedCount = 0;
        Arrays.fill(closed, false);
        List<Waiting> queue = state.queue();
        if (rounds.needed()) {
            rounds.run(stage, listener, waiting -> consider(stage, waiting));
        } else {
            for (int place = 0; place < queue.size() && (ofInterest(stage) || worthGoingOn(stage, place)); place++) {
                consider(stage, queue.get(place));
            }
        }
        availability.dropPromises();
        starter.tidyQueue();
        return startedAny;
    }

    private boolean ofInterest(Stage stage) {
        return switch (listener.interest()) {
            case STARTS -> false;
            case PROMISES -> stage.backfills() && allowance.promisesLeft() && !exhausted();
            case EVERY_JOB -> true;
        };
    }

    /** Promises that are made afresh only matter to a job behind them that could start now. */
    private boolean worthGoingOn(Stage stage, int place) {
        if (exhausted() || closedCount == closed.length) {
            return false;
        }
        if (!stage.backfills() || state.kept != null) {
            return true;
        }
        List<Waiting> queue = state.queue();
        int first = Math.max(startable, place);
        while (first < queue.size() && !mightStart(queue.get(first))) {
            first++;
        }
        startable = first;
        return first < queue.size();
    }

    private boolean mightStart(Waiting waiting) {
        return waiting.barred == null
                && (availability.mightStart(waiting.ask) || preemptor.mayPreempt(waiting))
                && eligibility.check(waiting) == null;
    }

    private boolean exhausted() {
        return allowance.exhausted() || availability.full();
    }

    /** Takes a job's tasks one by one, until one gets nothing; the rest are the same, and would get nothing either. */
    private void consider(Stage stage, Waiting waiting) {
        int placed = state.kept == null ? 0 : state.kept.count(waiting.job);
        if (placed >= state.waitingTasks(waiting.job) && listener == PassListener.NONE) {
            return;
        }
        int ahead = placed == 0 ? 0 : reportKept(waiting);
        while (placed < state.waitingTasks(waiting.job)) {
            Reason obstacle = obstacle(waiting, placed);
            if (obstacle != null) {
                listener.skipped(waiting, obstacle, Times.NONE);
                return;
            }
            boolean mayPromise = allowance.mayPromise(waiting)
                    && (waiting.record.array() == null || ahead < arrayPromises)
                    && !allowance.tooLowToReserve(waiting, state);
            Search search = setup.faulty ? searchUnderFaults(waiting, mayPromise) : search(waiting, mayPromise);
            Booking booking = search.booking();
            if (booking == null) {
                Reason reason = whyNone(stage, waiting, mayPromise);
                listener.skipped(waiting, reason, search.estimate());
                if (reason == Reason.BLOCKED) {
                    close(waiting);
                }
                return;
            }
            Reason limit = booking.start() > state.now() && waiting.attracted() && !magneticPromises
                    ? Reason.RESERVATION
                    : eligibility.overLimit(waiting, booking);
            if (limit != null) {
                // Slurm goes on showing the start that it found, though it keeps nothing for the job.
                listener.skipped(
                        waiting, limit, slurmTable && booking.start() > state.now() ? booking.start() : Times.NONE);
                return;
            }
            if (booking.start() == state.now() && setup.faulty && refused(waiting, booking)) {
                return;
            }
            if (booking.start() == state.now() && state.kept == null) {
                start(waiting, booking);
                continue;
            }
            promise(waiting, booking);
            placed++;
            ahead += booking.start() > state.now() ? 1 : 0;
            if (state.kept == null && ahead >= arrayPromises) {
                return;
            }
        }
    }

    /** Tells of the promises that a job already has for a later time, and counts them. */
    private int reportKept(Waiting waiting) {
        int ahead = 0;
        for (KeptPromises.Promise promise : requireNonNull(state.kept).of(waiting.job)) {
            if (promise.booking().start() > state.now()) {
                ahead++;
                if (promise.option() == waiting.option) {
                    listener.promised(waiting, promise.booking());
                }
            }
        }
        return ahead;
    }

    private @Nullable Reason obstacle(Waiting waiting, int placed) {
        Reason reason = eligibility.check(waiting, finder.looksAheadForLicences());
        if (reason == Reason.LICENCES && finder.leavesLicencesToBackfill()) {
            Arrays.fill(closed, true);
            closedCount = closed.length;
        }
        if (reason != null) {
            return reason;
        }
        if (placed > 0 && throttleBoundsPromises && placed >= eligibility.throttleRoom(waiting.record)) {
            return Reason.THROTTLE;
        }
        if (closed[waiting.ask.demand().partition()] && waiting.ask.reservation() == null) {
            return Reason.BEHIND;
        }
        return exhausted() || !allowance.takeTest(waiting) ? Reason.NOT_TESTED : null;
    }

    private Search searchUnderFaults(Waiting waiting, boolean mayPromise) {
        Search search = faults.believing(waiting, () -> search(waiting, mayPromise));
        faults.cost(waiting, search).ifPresent(cost -> allowance.spend(cost.micros()));
        return search;
    }

    private boolean refused(Waiting waiting, Booking booking) {
        if (!faults.refuses(waiting, booking, preemptor)) {
            return false;
        }
        listener.refused(waiting, booking, faults.respond(waiting, booking));
        if (faults.refusalEndsPass()) {
            allowance.end();
        }
        return true;
    }

    /** A job preempts only if it cannot start otherwise. */
    private Search search(Waiting waiting, boolean mayPromise) {
        Search search = preemptor.mayPreempt(waiting) && availability.startNow(waiting.ask) == null
                ? preemptor.lookingPast(waiting, () -> findAndReport(waiting, mayPromise))
                : findAndReport(waiting, mayPromise);
        if (search.tested()) {
            allowance.countTest();
        }
        listener.searched(waiting, search);
        return search;
    }

    private Search findAndReport(Waiting waiting, boolean mayPromise) {
        Search search = find(waiting.record, waiting.ask, mayPromise);
        Attempts attempts = listener.attempts(waiting);
        if (attempts != null) {
            Booking booking = search.booking();
            availability.retrace(
                    waiting.ask,
                    booking != null ? booking.start() : mayPromise ? Times.FOREVER : state.now() + 1,
                    attempts);
        }
        return search;
    }

    Search find(Job job, Ask ask, boolean mayPromise) {
        return mayPromise ? finder.search(job, ask) : Search.of(finder.startNow(job, ask));
    }

    private Reason whyNone(Stage stage, Waiting waiting, boolean searched) {
        if (searched) {
            return setup.ground.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT;
        }
        if (waiting.ask.opens(state.now()) > state.now()) {
            return Reason.RESERVATION;
        }
        if (allowance.tooLowToReserve(waiting, state)) {
            return Reason.TOO_LOW;
        }
        return stage.backfills() ? Reason.DEPTH : Reason.BLOCKED;
    }

    private void close(Waiting waiting) {
        if (waiting.ask.reservation() == null) {
            closed[waiting.ask.demand().partition()] = true;
            closedCount++;
            availability.close(waiting.ask);
        }
    }

    private void promise(Waiting waiting, Booking booking) {
        if (booking.start() > state.now()) {
            allowance.countPromise(waiting);
            listener.promised(waiting, booking);
        }
        if (state.kept == null) {
            availability.promise(booking);
            finder.hold(waiting.record, booking);
        } else {
            state.kept.add(waiting, booking);
        }
    }

    private void start(Waiting waiting, Booking found) {
        List<Started> victims = preemptor.mayPreempt(waiting) ? preemptor.victims(waiting, found) : List.of();
        victims.forEach(victim -> starter.stop(
                victim, setup.preemption.mode(setup.tasks.job(victim.job())) == Preemption.REQUEUE, listener));
        Booking booking = waiting.ask.limit() < waiting.record.limit() ? stretched(waiting, found) : found;
        starter.start(waiting, booking, listener);
        finder.hold(waiting.record, booking);
        if (slurmTable && !setup.onCounts) {
            // Slurm only signals its victims, so for the rest of this pass their nodes are still theirs.
            victims.forEach(victim -> availability.promise(victim.booking().from(state.now())));
        }
        allowance.countStart();
        startedAny = true;
        // What this start frees, or makes eligible, may let a job that was passed over start after all.
        startable = setup.links.anyWaitsForStart() || !victims.isEmpty() ? 0 : startable;
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    private Booking stretched(Waiting waiting, Booking shortest) {
        long most =
                Math.min(waiting.record.limit(), setup.partition(waiting.ask).maxTime());
        long limit =
                Math.min(most, longestLimitNow(waiting, waiting.ask.limit(), Times.ceiling(most, Times.MINUTE), false));
        return limit <= waiting.ask.limit()
                ? shortest
                : requireNonNullElse(finder.startNow(waiting.record, waiting.ask.lasting(limit)), shortest);
    }

    /** The longest limit in whole minutes, above the least and up to the most, that starts now; or else the least. */
    long longestLimitNow(Waiting waiting, long least, long most, boolean mayPromise) {
        long low = least / Times.MINUTE;
        long high = most / Times.MINUTE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            Booking booking = find(
                            waiting.record,
                            waiting.ask.lasting(Math.min(middle * Times.MINUTE, waiting.record.limit())),
                            mayPromise)
                    .booking();
            boolean fits = booking != null
                    && booking.start() == state.now()
                    && eligibility.overLimit(waiting, booking) == null;
            low = fits ? middle : low;
            high = fits ? high : middle - 1;
        }
        return Math.max(least, low * Times.MINUTE);
    }
}
