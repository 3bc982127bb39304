package org.slipway.model.engine;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.SlurmSettings;
import org.slipway.model.policy.SlurmVersion.Rule;
import org.slipway.model.time.Times;

/** The one scheduling loop: take the queue in order, and start, promise or skip each job. */
final class Pass {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final Eligibility eligibility;
    private final Allowance allowance;
    private final Preemptor preemptor;
    private final Finder finder;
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
        arrayPromises = setup.policy.get(Settings.ARRAY_PROMISES);
        slurmTable = Settings.usesSlurmTable(setup.policy);
        magneticPromises = slurmTable && setup.policy.get(SlurmSettings.MAGNETIC_PROMISES);
        throttleBoundsPromises =
                !slurmTable || setup.policy.get(Settings.SLURM_VERSION).has(Rule.THROTTLE_BOUNDS_PROMISES);
        closed = new boolean[setup.snapshot.cluster().partitions().size()];
    }

    /** Returns whether any task started. */
    boolean run(Stage stage, PassListener heard) {
        listener = heard;
        allowance.begin(stage, state.kept == null ? 0 : state.kept.countAfter(state.now()));
        finder.begin(stage);
        startedAny = false;
        startable = 0;
        closedCount = 0;
        Arrays.fill(closed, false);
        List<Waiting> queue = state.queue();
        for (int place = 0;
                place < queue.size() && (heard != PassListener.NONE || worthGoingOn(stage, place));
                place++) {
            consider(stage, queue.get(place));
        }
        availability.dropPromises();
        starter.tidyQueue();
        return startedAny;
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
            Search search = search(waiting, mayPromise);
            Booking booking = search.booking();
            if (booking == null) {
                listener.skipped(waiting, block(stage, waiting, mayPromise), search.estimate());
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

    /** A job preempts only if it cannot start otherwise. */
    private Search search(Waiting waiting, boolean mayPromise) {
        Search search = preemptor.mayPreempt(waiting) && availability.startNow(waiting.ask) == null
                ? preemptor.lookingPast(waiting, () -> find(waiting, mayPromise))
                : find(waiting, mayPromise);
        if (search.tested()) {
            allowance.countTest();
        }
        return search;
    }

    private Search find(Waiting waiting, boolean mayPromise) {
        return mayPromise
                ? finder.search(waiting.record, waiting.ask)
                : Search.of(finder.startNow(waiting.record, waiting.ask));
    }

    /** Acts on a job that got no booking, and says why it has none. */
    private Reason block(Stage stage, Waiting waiting, boolean searched) {
        if (searched) {
            return setup.ground.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT;
        }
        if (waiting.ask.opens(state.now()) > state.now()) {
            return Reason.RESERVATION;
        }
        if (allowance.tooLowToReserve(waiting, state)) {
            return Reason.TOO_LOW;
        }
        if (stage.backfills()) {
            return Reason.DEPTH;
        }
        if (waiting.ask.reservation() == null) {
            closed[waiting.ask.demand().partition()] = true;
            closedCount++;
            availability.close(waiting.ask);
        }
        return Reason.BLOCKED;
    }

    private void promise(Waiting waiting, Booking booking) {
        if (state.kept == null) {
            availability.promise(booking);
            finder.hold(waiting.record, booking);
        } else {
            state.kept.add(waiting, booking);
        }
        if (booking.start() > state.now()) {
            allowance.countPromise(waiting);
            listener.promised(waiting, booking);
        }
    }

    private void start(Waiting waiting, Booking found) {
        List<Started> victims = preemptor.mayPreempt(waiting) ? preemptor.victims(waiting, found) : List.of();
        victims.forEach(victim -> starter.preempt(victim, listener));
        Booking booking = waiting.ask.limit() < waiting.record.limit() ? stretched(waiting, found) : found;
        starter.start(waiting, booking, listener);
        finder.hold(waiting.record, booking);
        allowance.countStart();
        startedAny = true;
        // What this start frees, or makes eligible, may let a job that was passed over start after all.
        startable = setup.links.anyWaitsForStart() || !victims.isEmpty() ? 0 : startable;
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    private Booking stretched(Waiting waiting, Booking shortest) {
        Booking best = shortest;
        long low = waiting.ask.limit() / Times.MINUTE;
        long high = Times.ceiling(waiting.record.limit(), Times.MINUTE) / Times.MINUTE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            long limit = Math.min(
                    middle * Times.MINUTE,
                    Math.min(
                            waiting.record.limit(), setup.partition(waiting.ask).maxTime()));
            Booking longer = finder.startNow(waiting.record, waiting.ask.lasting(limit));
            boolean fits = longer != null && eligibility.overLimit(waiting, longer) == null;
            best = longer != null && fits ? longer : best;
            low = fits ? middle : low;
            high = fits ? high : middle - 1;
        }
        return best;
    }
}
