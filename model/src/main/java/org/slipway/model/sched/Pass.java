package org.slipway.model.sched;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The one scheduling loop: each job that a stage takes is started, promised or skipped. */
public final class Pass {
    /** How soon a refused job is tried again if it is not set aside. */
    private static final long RETRY = Times.MINUTE;

    private final SchedulerState state;
    private final Scheduler scheduler;
    private final Availability availability;
    private final Promises promises;
    private final Preemptor preemptor;
    private final Finder finder;
    private final Starter starter;
    private final ResourceManager machine;

    /** By partition, whether a blocked job keeps those behind it out. */
    private final boolean[] closed;

    private Stage stage = Stage.of(OnBlocked.WAIT);
    private PassBudget budget = stage.budget().get();
    private PassListener listener = PassListener.NONE;
    private int closedCount;
    private int considered;
    private long promised;
    private boolean startedAny;

    /** No job before this place in the queue can start now. */
    private int startable;

    Pass(SchedulerState state, Starter starter, ResourceManager machine) {
        this.state = state;
        this.starter = starter;
        this.machine = machine;
        scheduler = state.setup.scheduler;
        availability = state.availability;
        promises = state.promises;
        preemptor = new Preemptor(state);
        finder = new Finder(state);
        closed = new boolean[state.setup.snapshot.cluster().partitions().size()];
    }

    public SchedulerState state() {
        return state;
    }

    public PassBudget budget() {
        return budget;
    }

    /** How many entries of the queue have had their turn. */
    public int considered() {
        return considered;
    }

    public boolean promisesLeft() {
        return promised < stage.onBlocked().depth();
    }

    /** Returns whether any task started. */
    boolean run(List<Stage> stages, boolean planning, PassListener heard) {
        listener = heard;
        heard.passBegins(planning);
        if (state.queue().isEmpty()) {
            return false;
        }
        budget = stages.get(0).budget().get();
        finder.begin(stages.get(0));
        state.setbacks.count(state.queue(), state.now());
        promised = promises.countAfter(state.now());
        startedAny = false;
        startable = 0;
        considered = 0;
        closeAll(false);
        for (int i = 0; i < stages.size(); i++) {
            stage = stages.get(i);
            stage.order().walk(this);
            heard.stageEnds();
        }
        availability.dropPromises();
        starter.tidyQueue();
        return startedAny;
    }

    /** Takes a job's tasks one by one, until one gets nothing; the rest are the same, and would get nothing either. */
    public void consider(QueueEntry entry) {
        considered++;
        int placed = promises.count(entry.job);
        if (placed >= state.waitingTasks(entry.job) && listener.interest() == PassListener.Interest.STARTS) {
            return;
        }
        int ahead = placed == 0 ? 0 : reportKept(entry);
        while (placed < state.waitingTasks(entry.job)) {
            Booking booking = roomFor(entry, placed, ahead);
            if (booking == null) {
                return;
            }
            if (booking.start() == state.now() && !promises.kept()) {
                start(entry, booking);
                continue;
            }
            promise(entry, booking);
            placed++;
            ahead += booking.start() > state.now() ? 1 : 0;
            if (!promises.kept() && ahead >= stage.onBlocked().perArray()) {
                return;
            }
        }
    }

    /** Leaves a job out of this pass. */
    public void skip(QueueEntry entry, Reason reason) {
        listener.skipped(entry, reason, Times.NONE);
    }

    /** The booking that a job's next task may have; or null, once the listener has been told why there is none. */
    private @Nullable Booking roomFor(QueueEntry entry, int placed, int ahead) {
        Reason obstacle = obstacle(entry, placed);
        if (obstacle != null) {
            skip(entry, obstacle);
            return null;
        }
        Reason noPromise = whyNoPromise(entry, ahead);
        SearchResult result = stage.search().find(this, entry, noPromise == null);
        Booking booking = result.booking();
        if (booking == null) {
            block(entry, noPromise, result.estimate());
            return null;
        }
        boolean now = booking.start() == state.now();
        Reason objection = entry.objection(state, booking);
        if (objection != null) {
            listener.skipped(entry, objection, now ? Times.NONE : scheduler.estimates.ofDenied(booking));
            return null;
        }
        if (now && !machine.accepts(entry, booking)) {
            Reason reason = scheduler.onRefusal.respond(this, entry);
            state.recheck = reason == Reason.REFUSED ? Math.min(state.recheck, state.now() + RETRY) : state.recheck;
            listener.refused(entry, booking, reason);
            return null;
        }
        return booking;
    }

    private @Nullable Reason obstacle(QueueEntry entry, int placed) {
        Reason reason = entry.obstacle(state, finder.looksAheadForLicences() ? StandardGate.LICENCES : null);
        if (reason == Reason.LICENCES && finder.leavesLicencesToBackfill()) {
            closeAll(true);
        }
        reason = reason == null && placed > 0 ? entry.obstacleToNextTask(state, placed) : reason;
        if (reason != null) {
            return reason;
        }
        if (closed[entry.request.demand().partition()] && entry.request.reservation() == null) {
            return Reason.BEHIND;
        }
        return exhausted() || !budget.admits(entry) ? Reason.NOT_TESTED : null;
    }

    private @Nullable Reason whyNoPromise(QueueEntry entry, int ahead) {
        Reason withheld = budget.withholdsPromise(entry, state);
        if (withheld != null
                || (promisesLeft()
                        && (entry.record.array() == null
                                || ahead < stage.onBlocked().perArray()))) {
            return withheld;
        }
        return stage.backfills() ? Reason.DEPTH : Reason.BLOCKED;
    }

    /** The usual search of a stage. A job preempts only if it cannot start otherwise. */
    SearchResult search(QueueEntry entry, boolean mayPromise) {
        SearchResult result = preemptor.mayPreempt(entry) && availability.startNow(entry.request) == null
                ? preemptor.lookingPast(entry, () -> findAndRetrace(entry, mayPromise))
                : findAndRetrace(entry, mayPromise);
        if (result.tested()) {
            budget.countTest();
        }
        listener.searched(entry, result);
        return result;
    }

    private SearchResult findAndRetrace(QueueEntry entry, boolean mayPromise) {
        SearchResult result = find(entry.record, entry.request, mayPromise);
        Attempts attempts = listener.attempts(entry);
        if (attempts != null) {
            Booking booking = result.booking();
            availability.retrace(
                    entry.request,
                    booking != null ? booking.start() : mayPromise ? Times.FOREVER : state.now() + 1,
                    attempts);
        }
        return result;
    }

    /** What a job would get at this point of the pass, which is left as it is. */
    public SearchResult find(Job job, SearchRequest request, boolean mayPromise) {
        return mayPromise ? finder.search(job, request) : SearchResult.of(finder.startNow(job, request));
    }

    private void block(QueueEntry entry, @Nullable Reason noPromise, long estimate) {
        Reason reason = noPromise == null
                ? state.setup.context.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT
                : entry.request.opens(state.now()) > state.now() ? Reason.RESERVATION : noPromise;
        listener.skipped(entry, reason, estimate);
        if (reason == Reason.BLOCKED && entry.request.reservation() == null) {
            closed[entry.request.demand().partition()] = true;
            closedCount++;
            availability.close(entry.request);
        }
    }

    private void closeAll(boolean close) {
        Arrays.fill(closed, close);
        closedCount = close ? closed.length : 0;
    }

    /** Tells of the promises that a job already has for a later time, and counts them. */
    private int reportKept(QueueEntry entry) {
        int ahead = 0;
        for (Promises.Promise promise : promises.of(entry.job)) {
            if (promise.booking().start() > state.now()) {
                ahead++;
                if (promise.option() == entry.option) {
                    listener.promised(entry, promise.booking());
                }
            }
        }
        return ahead;
    }

    private void promise(QueueEntry entry, Booking booking) {
        if (booking.start() > state.now()) {
            promised++;
            budget.countPromise(entry);
            listener.promised(entry, booking);
        }
        promises.add(entry, booking);
        finder.hold(entry.record, booking);
    }

    private void start(QueueEntry entry, Booking found) {
        List<RunningTask> victims = preemptor.mayPreempt(entry) ? preemptor.victims(entry, found) : List.of();
        for (RunningTask victim : victims) {
            starter.stop(victim, scheduler.preemption.requeues(state.setup.tasks.job(victim.job())), listener);
        }
        Booking booking = entry.request.limit() < entry.record.limit() ? stretched(entry, found) : found;
        starter.start(entry, booking, listener);
        finder.hold(entry.record, booking);
        victims.forEach(victim -> availability.preempted(victim.booking()));
        budget.countStart();
        startedAny = true;
        // What this start frees, or makes eligible, may let a job that was passed over start after all.
        startable = state.links().anyWaitsForStart() || !victims.isEmpty() ? 0 : startable;
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    private Booking stretched(QueueEntry entry, Booking shortest) {
        long most = Math.min(entry.record.limit(), entry.partition.maxTime());
        long limit =
                Math.min(most, longestLimitNow(entry, entry.request.limit(), Times.ceiling(most, Times.MINUTE), false));
        return limit <= entry.request.limit()
                ? shortest
                : requireNonNullElse(finder.startNow(entry.record, entry.request.lasting(limit)), shortest);
    }

    /** The longest limit in whole minutes, above the least and up to the most, that starts now; or else the least. */
    public long longestLimitNow(QueueEntry entry, long least, long most, boolean mayPromise) {
        long low = least / Times.MINUTE;
        long high = most / Times.MINUTE;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            SearchRequest request = entry.request.lasting(Math.min(middle * Times.MINUTE, entry.record.limit()));
            Booking booking = find(entry.record, request, mayPromise).booking();
            boolean fits = booking != null && booking.start() == state.now() && entry.objection(state, booking) == null;
            low = fits ? middle : low;
            high = fits ? high : middle - 1;
        }
        return Math.max(least, low * Times.MINUTE);
    }

    boolean goesOnTo(int place) {
        return listener.follows(this, place);
    }

    /** Whether a walk down the queue is of any use from a place on. */
    boolean worthGoingTo(int place, PassListener.Interest interest) {
        if (interest == PassListener.Interest.EVERY_JOB) {
            return true;
        }
        if (exhausted() || closedCount == closed.length) {
            return false;
        }
        if (!stage.backfills() || promises.kept() || (interest == PassListener.Interest.PROMISES && promisesLeft())) {
            return true;
        }
        // Promises that are made afresh only matter to a job behind them that could start now.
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
                && (availability.mightStart(entry.request) || preemptor.mayPreempt(entry))
                && entry.obstacle(state) == null;
    }

    private boolean exhausted() {
        return budget.exhausted() || availability.full();
    }
}
