package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Availability;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.engine.availability.Search;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.SlurmVersion.Rule;
import org.slipway.model.time.Times;

/** The one scheduling loop: take the queue in order, and start, promise or skip each job. */
final class Pass {
    private final Setup setup;
    private final SchedulerState state;
    private final Availability availability;
    private final Eligibility eligibility;
    private final Consumer<Started> onStart;
    private final long arrayPromises;
    private final boolean throttleBoundsPromises;
    private final boolean[] closed;
    private final List<Integer> allStarted = new ArrayList<>();

    private PassListener listener = PassListener.NONE;
    private long tested;
    private long promised;
    private int closedCount;
    private boolean startedAny;
    /** No job before this place in the queue can start now. */
    private int startable;

    Pass(Setup setup, SchedulerState state, Consumer<Started> onStart) {
        this.setup = setup;
        this.state = state;
        this.onStart = onStart;
        availability = state.availability;
        eligibility = new Eligibility(setup, state);
        arrayPromises = setup.policy.get(Settings.ARRAY_PROMISES);
        throttleBoundsPromises = !Settings.usesSlurmTable(setup.policy)
                || setup.policy.get(Settings.SLURM_VERSION).has(Rule.THROTTLE_BOUNDS_PROMISES);
        closed = new boolean[setup.snapshot.cluster().partitions().size()];
    }

    /** Returns whether any task started. */
    boolean run(Stage stage, PassListener heard) {
        listener = heard;
        tested = 0;
        promised = state.kept == null ? 0 : state.kept.countAfter(state.now());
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
        dequeueStarted();
        return startedAny;
    }

    /** Promises that are made afresh only matter to a job behind them that could start now. */
    private boolean worthGoingOn(Stage stage, int place) {
        if (exhausted(stage) || closedCount == closed.length) {
            return false;
        }
        if (!stage.backfills() || state.kept != null) {
            return true;
        }
        List<Waiting> queue = state.queue();
        startable = Math.max(startable, place);
        while (startable < queue.size() && !mightStart(queue.get(startable))) {
            startable++;
        }
        return startable < queue.size();
    }

    private boolean mightStart(Waiting waiting) {
        return waiting.barred == null && availability.mightStart(waiting.ask) && eligibility.check(waiting) == null;
    }

    private boolean exhausted(Stage stage) {
        return tested >= stage.tests() || availability.full();
    }

    /** Takes a job's tasks one by one, until one gets nothing; the rest are the same, and would get nothing either. */
    private void consider(Stage stage, Waiting waiting) {
        int placed = 0;
        int ahead = 0;
        if (state.kept != null) {
            for (KeptPromises.Promise promise : state.kept.of(waiting.job)) {
                placed++;
                if (promise.booking().start() > state.now()) {
                    ahead++;
                    if (promise.ask().demand().id() == waiting.ask.demand().id()) {
                        listener.promised(waiting, promise.booking());
                    }
                }
            }
        }
        while (placed < state.waitingTasks(waiting.job)) {
            Reason obstacle = obstacle(stage, waiting, placed);
            if (obstacle != null) {
                listener.skipped(waiting, obstacle, Times.NONE);
                return;
            }
            boolean mayPromise = promised < stage.depth() && (waiting.record.array() == null || ahead < arrayPromises);
            Search search =
                    mayPromise ? availability.search(waiting.ask) : Search.of(availability.startNow(waiting.ask));
            tested += search.tested() ? 1 : 0;
            Booking booking = search.booking();
            if (booking == null) {
                listener.skipped(waiting, block(stage, waiting, mayPromise), search.estimate());
                return;
            }
            if (booking.start() == state.now() && state.kept == null) {
                start(waiting, booking);
                continue;
            }
            promise(waiting, booking);
            placed++;
            ahead += booking.start() > state.now() ? 1 : 0;
            if (state.kept == null && ahead > 0 && ahead >= arrayPromises) {
                return;
            }
        }
    }

    private @Nullable Reason obstacle(Stage stage, Waiting waiting, int placed) {
        Reason reason = eligibility.check(waiting);
        if (reason != null) {
            return reason;
        }
        if (placed > 0 && throttleBoundsPromises && placed >= eligibility.throttleRoom(waiting.record)) {
            return Reason.THROTTLE;
        }
        if (closed[waiting.ask.demand().partition()] && waiting.ask.reservation() == null) {
            return Reason.BEHIND;
        }
        return exhausted(stage) ? Reason.NOT_TESTED : null;
    }

    /** Acts on a job that got no booking, and says why it has none. */
    private Reason block(Stage stage, Waiting waiting, boolean searched) {
        if (searched) {
            return setup.ground.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT;
        }
        if (waiting.ask.opens(state.now()) > state.now()) {
            return Reason.RESERVATION;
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
        } else {
            state.kept.add(waiting, booking);
        }
        if (booking.start() > state.now()) {
            promised++;
            listener.promised(waiting, booking);
        }
    }

    /** Starts the jobs whose kept promise is for this second. Returns whether a promise was given up instead. */
    boolean startDue(PassListener heard) {
        listener = heard;
        boolean gaveUp = false;
        while (state.kept != null && state.kept.nextStart() <= state.now()) {
            KeptPromises.Promise promise = state.kept.takeFirst();
            Waiting waiting = placeOf(promise);
            // Licences are not planned, so they may have gone since the promise was made.
            Reason obstacle = eligibility.check(waiting);
            if (obstacle == null) {
                start(waiting, promise.booking());
                dequeueStarted();
            } else {
                listener.skipped(waiting, obstacle, Times.NONE);
                gaveUp = true;
            }
        }
        return gaveUp;
    }

    private Waiting placeOf(KeptPromises.Promise promise) {
        for (Waiting waiting : state.queue()) {
            if (waiting.job == promise.job()
                    && waiting.ask.demand().id() == promise.ask().demand().id()) {
                return waiting;
            }
        }
        throw new IllegalStateException("a promise outlived its job's place in the queue");
    }

    private void start(Waiting waiting, Booking booking) {
        Started task = state.start(waiting.job, booking, overtakes(waiting));
        startedAny = true;
        if (state.waitingTasks(waiting.job) == 0) {
            allStarted.add(waiting.job);
        }
        if (setup.links.anyWaitsForStart()) {
            startable = 0;
            state.recheck = state.now() + 1;
        }
        onStart.accept(task);
        listener.started(waiting, task);
    }

    /** Whether an eligible job ahead of this one is left waiting for some of the same nodes. */
    private boolean overtakes(Waiting starter) {
        for (Waiting ahead : state.queue()) {
            if (ahead.job == starter.job) {
                break;
            }
            if (state.waitingTasks(ahead.job) > dueNow(ahead.job)
                    && setup.compete(ahead.ask, starter.ask)
                    && ahead.ask.reservation() == null
                    && eligibility.check(ahead) == null) {
                return true;
            }
        }
        return false;
    }

    private long dueNow(int job) {
        return state.kept == null
                ? 0
                : state.kept.of(job).stream()
                        .filter(promise -> promise.booking().start() <= state.now())
                        .count();
    }

    private void dequeueStarted() {
        allStarted.forEach(state::dequeue);
        allStarted.clear();
    }
}
