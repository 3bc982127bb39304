package org.slipway.model.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Attempts;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.SearchRequest;
import org.slipway.model.engine.availability.SearchResult;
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
    private final PassBudget budget;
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
        budget = new PassBudget(setup.policy);
        preemptor = new Preemptor(setup, state);
        finder = new Finder(setup, state);
        faults = new Faults(setup, state);
        rounds = new BackfillRounds(setup, state, budget);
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
        budget.begin(stage, state.kept == null ? 0 : state.kept.countAfter(state.now()));
        finder.begin(stage);
        startedAny = false;
        startable = 0;
        closedCount = 0;
        Arrays.fill(closed, false);
        List<QueueEntry> queue = state.queue();
        if (rounds.needed()) {
            rounds.run(stage, listener, entry -> consider(stage, entry));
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
            case PROMISES -> stage.backfills() && budget.promisesLeft() && !exhausted();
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
        List<QueueEntry> queue = state.queue();
        int first = Math.max(startable, place);
        while (first < queue.size() && !mightStart(queue.get(first))) {
            first++;
        }
        startable = first;
        return first < queue.size();
    }

    private boolean mightStart(QueueEntry entry) {
        return entry.barred == null
                && (availability.mightStart(entry.ask) || preemptor.mayPreempt(entry))
                && eligibility.check(entry) == null;
    }

    private boolean exhausted() {
        return budget.exhausted() || availability.full();
    }

    /** Takes a job's tasks one by one, until one gets nothing; the rest are the same, and would get nothing either. */
    private void consider(Stage stage, QueueEntry entry) {
        int placed = state.kept == null ? 0 : state.kept.count(entry.job);
        if (placed >= state.waitingTasks(entry.job) && listener == PassListener.NONE) {
            return;
        }
        int ahead = placed == 0 ? 0 : reportKept(entry);
        while (placed < state.waitingTasks(entry.job)) {
            Reason obstacle = obstacle(entry, placed);
            if (obstacle != null) {
                listener.skipped(entry, obstacle, Times.NONE);
                return;
            }
            boolean mayPromise = budget.mayPromise(entry)
                    && (entry.record.array() == null || ahead < arrayPromises)
                    && !budget.tooLowToReserve(entry, state);
            SearchResult search = setup.faulty ? searchUnderFaults(entry, mayPromise) : search(entry, mayPromise);
            Booking booking = search.booking();
            if (booking == null) {
                Reason reason = whyNone(stage, entry, mayPromise);
                listener.skipped(entry, reason, search.estimate());
                if (reason == Reason.BLOCKED) {
                    close(entry);
                }
                return;
            }
            Reason limit = booking.start() > state.now() && entry.attracted() && !magneticPromises
                    ? Reason.RESERVATION
                    : eligibility.overLimit(entry, booking);
            if (limit != null) {
                // Slurm goes on showing the start that it found, though it keeps nothing for the job.
                listener.skipped(
                        entry, limit, slurmTable && booking.start() > state.now() ? booking.start() : Times.NONE);
                return;
            }
            if (booking.start() == state.now() && setup.faulty && refused(entry, booking)) {
                return;
            }
            if (booking.start() == state.now() && state.kept == null) {
                start(entry, booking);
                continue;
            }
            promise(entry, booking);
            placed++;
            ahead += booking.start() > state.now() ? 1 : 0;
            if (state.kept == null && ahead >= arrayPromises) {
                return;
            }
        }
    }

    /** Tells of the promises that a job already has for a later time, and counts them. */
    private int reportKept(QueueEntry entry) {
        int ahead = 0;
        for (KeptPromises.Promise promise : requireNonNull(state.kept).of(entry.job)) {
            if (promise.booking().start() > state.now()) {
                ahead++;
                if (promise.option() == entry.option) {
                    listener.promised(entry, promise.booking());
                }
            }
        }
        return ahead;
    }

    private @Nullable Reason obstacle(QueueEntry entry, int placed) {
        Reason reason = eligibility.check(entry, finder.looksAheadForLicences());
        if (reason == Reason.LICENCES && finder.leavesLicencesToBackfill()) {
            Arrays.fill(closed, true);
            closedCount = closed.length;
        }
        if (reason != null) {
            return reason;
        }
        if (placed > 0 && throttleBoundsPromises && placed >= eligibility.throttleRoom(entry.record)) {
            return Reason.THROTTLE;
        }
        if (closed[entry.ask.demand().partition()] && entry.ask.reservation() == null) {
            return Reason.BEHIND;
        }
        return exhausted() || !budget.takeTest(entry) ? Reason.NOT_TESTED : null;
    }

    private SearchResult searchUnderFaults(QueueEntry entry, boolean mayPromise) {
        SearchResult search = faults.believing(entry, () -> search(entry, mayPromise));
        faults.cost(entry, search).ifPresent(cost -> budget.spend(cost.micros()));
        return search;
    }

    private boolean refused(QueueEntry entry, Booking booking) {
        if (!faults.refuses(entry, booking, preemptor)) {
            return false;
        }
        listener.refused(entry, booking, faults.respond(entry, booking));
        if (faults.refusalEndsPass()) {
            budget.end();
        }
        return true;
    }

    /** A job preempts only if it cannot start otherwise. */
    private SearchResult search(QueueEntry entry, boolean mayPromise) {
        SearchResult search = preemptor.mayPreempt(entry) && availability.startNow(entry.ask) == null
                ? preemptor.lookingPast(entry, () -> findAndReport(entry, mayPromise))
                : findAndReport(entry, mayPromise);
        if (search.tested()) {
            budget.countTest();
        }
        listener.searched(entry, search);
        return search;
    }

    private SearchResult findAndReport(QueueEntry entry, boolean mayPromise) {
        SearchResult search = find(entry.record, entry.ask, mayPromise);
        Attempts attempts = listener.attempts(entry);
        if (attempts != null) {
            Booking booking = search.booking();
            availability.retrace(
                    entry.ask,
                    booking != null ? booking.start() : mayPromise ? Times.FOREVER : state.now() + 1,
                    attempts);
        }
        return search;
    }

    SearchResult find(Job job, SearchRequest ask, boolean mayPromise) {
        return mayPromise ? finder.search(job, ask) : SearchResult.of(finder.startNow(job, ask));
    }

    private Reason whyNone(Stage stage, QueueEntry entry, boolean searched) {
        if (searched) {
            return setup.context.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT;
        }
        if (entry.ask.opens(state.now()) > state.now()) {
            return Reason.RESERVATION;
        }
        if (budget.tooLowToReserve(entry, state)) {
            return Reason.TOO_LOW;
        }
        return stage.backfills() ? Reason.DEPTH : Reason.BLOCKED;
    }

    private void close(QueueEntry entry) {
        if (entry.ask.reservation() == null) {
            closed[entry.ask.demand().partition()] = true;
            closedCount++;
            availability.close(entry.ask);
        }
    }

    private void promise(QueueEntry entry, Booking booking) {
        if (booking.start() > state.now()) {
            budget.countPromise(entry);
            listener.promised(entry, booking);
        }
        if (state.kept == null) {
            availability.promise(booking);
            finder.hold(entry.record, booking);
        } else {
            state.kept.add(entry, booking);
        }
    }

    private void start(QueueEntry entry, Booking found) {
        List<RunningTask> victims = preemptor.mayPreempt(entry) ? preemptor.victims(entry, found) : List.of();
        victims.forEach(victim -> starter.stop(
                victim, setup.preemption.mode(setup.tasks.job(victim.job())) == Preemption.REQUEUE, listener));
        Booking booking = entry.ask.limit() < entry.record.limit() ? stretched(entry, found) : found;
        starter.start(entry, booking, listener);
        finder.hold(entry.record, booking);
        if (slurmTable && !setup.onCounts) {
            // Slurm only signals its victims, so for the rest of this pass their nodes are still theirs.
            victims.forEach(victim -> availability.promise(victim.booking().from(state.now())));
        }
        budget.countStart();
        startedAny = true;
        // What this start frees, or makes eligible, may let a job that was passed over start after all.
        startable = setup.links.anyWaitsForStart() || !victims.isEmpty() ? 0 : startable;
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    private Booking stretched(QueueEntry entry, Booking shortest) {
        long most = Math.min(entry.record.limit(), setup.partition(entry.ask).maxTime());
        long limit =
                Math.min(most, longestLimitNow(entry, entry.ask.limit(), Times.ceiling(most, Times.MINUTE), false));
        return limit <= entry.ask.limit()
                ? shortest
                : requireNonNullElse(finder.startNow(entry.record, entry.ask.lasting(limit)), shortest);
    }

    /** The longest limit in whole minutes, above the least and up to the most, that starts now; or else the least. */
    long longestLimitNow(QueueEntry entry, long least, long most, boolean mayPromise) {
        long low = least / Times.MINUTE;
        long high = most / Times.MINUTE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            Booking booking = find(
                            entry.record,
                            entry.ask.lasting(Math.min(middle * Times.MINUTE, entry.record.limit())),
                            mayPromise)
                    .booking();
            boolean fits =
                    booking != null && booking.start() == state.now() && eligibility.overLimit(entry, booking) == null;
            low = fits ? middle : low;
            high = fits ? high : middle - 1;
        }
        return Math.max(least, low * Times.MINUTE);
    }
}
