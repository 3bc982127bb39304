package org.slipway.model.sched;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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

    private static final SearchResult NO_ROOM = SearchResult.of(null);

    private final SchedulerState state;
    private final Scheduler scheduler;
    private final Availability availability;
    private final Promises promises;
    private final Preemptor preemptor;
    private final Finder finder;
    private final JointStarts joints;
    private final Starter starter;
    private final ResourceManager machine;

    private final ClosedPartitions closed;
    private final Lengths lengths;
    private final LimitStops stops;
    private final LookAhead lookAhead;
    private final TurnSearch turnSearch;
    private final PartTurns parts;

    private Stage stage = Stage.of(OnBlocked.WAIT);
    private PassBudget budget = stage.budget().get();
    private PassListener listener = PassListener.NONE;

    private int considered;
    private long promised;
    private boolean startedAny;
    private boolean planning;
    private @Nullable Object shared;

    Pass(SchedulerState state, Starter starter, ResourceManager machine) {
        this.state = state;
        this.starter = starter;
        this.machine = machine;
        scheduler = state.setup.scheduler;
        availability = state.availability;
        promises = state.promises;
        finder = new Finder(state);
        joints = new JointStarts(state);
        preemptor = new Preemptor(state, finder, starter);
        closed = new ClosedPartitions(state);
        lengths = new Lengths(state, finder);
        stops = new LimitStops(state);
        lookAhead = new LookAhead(state, lengths, preemptor, stops);
        turnSearch = new TurnSearch(state, finder, lengths, stops, joints);
        parts = new PartTurns(this, joints, closed);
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

    /** Lets this stage make so many more promises, for a scheduler that counts them in its own way. */
    public void allowPromises(long count) {
        promised = stage.onBlocked().depth() - count;
    }

    /** Asks for another pass at a time, unless one comes sooner. */
    public void repeatAt(long time) {
        state.recheck = Math.min(state.recheck, time);
    }

    /** What the stages of this pass share. It is made when the first of them asks. */
    public <T> T shared(Class<T> type, Supplier<T> fresh) {
        shared = shared == null ? fresh.get() : shared;
        return type.cast(shared);
    }

    /** Returns whether any task started. */
    boolean run(List<Stage> stages, boolean planning, PassListener heard) {
        listener = heard;
        heard.passBegins(planning);
        if (state.queue().isEmpty()) {
            return false;
        }
        state.rearrange();
        budget = stages.get(0).budget().get();
        finder.begin(stages.get(0));
        preemptor.begin();
        joints.begin();
        this.planning = planning;
        state.setbacks.count(state.queue(), state.now());
        promised = promises.countAfter(state.now());
        startedAny = false;
        lookAhead.forget();
        considered = 0;
        shared = null;
        closed.begin(planning);
        stops.begin(stages.get(0));
        for (int i = 0; i < stages.size(); i++) {
            stage = stages.get(i);
            lookAhead.turned();
            stage.order().walk(this);
            heard.stageEnds();
        }
        availability.dropPromises();
        if (joints.anyReady()) {
            parts.startComplete(listener);
            availability.dropPromises();
        }
        starter.tidyQueue();
        return startedAny;
    }

    /** Takes a job's tasks one by one, until one gets nothing; the rest are the same, and would get nothing either. */
    public void consider(QueueEntry entry) {
        considered++;
        lookAhead.turned();
        if (passesOverSilently(entry)) {
            return;
        }
        int placed = promises.count(entry.job);
        if (placed >= state.waitingTasks(entry.job) && listener.interest() == PassListener.Interest.STARTS) {
            return;
        }
        if (joints.isPart(entry)) {
            parts.take(entry, listener);
            return;
        }
        if (entry.overlooked != null && stage.backfills()) {
            keepInVain(entry, entry.overlooked);
            return;
        }
        int ahead = placed == 0 ? 0 : promises.reportLater(entry, state.now(), listener);
        while (placed < state.waitingTasks(entry.job)) {
            SearchResult room = roomFor(entry, placed, ahead);
            Booking booking = room.booking();
            if (booking == null) {
                return;
            }
            boolean now = booking.start() == state.now();
            SearchResult.Stall stall = room.stall();
            if (stall != null && listener.interest() != PassListener.Interest.STARTS) {
                promised++;
                hold(
                        entry,
                        stall == SearchResult.Stall.DEVICES_HELD
                                ? Hold.forDevices(entry, booking, state)
                                : Hold.behind(preemptor.unsuspendable(entry, booking), booking, Reason.NO_SUSPENSION));
            } else if (!now || scheduler.startsOnPromise) {
                promise(entry, booking);
            } else if (start(entry, booking)) {
                continue;
            }
            placed++;
            ahead += now && promises.kept() ? 0 : 1;
            if (!promises.kept() && ahead >= stage.onBlocked().perArray()) {
                return;
            }
        }
    }

    /** Whether a job is behind a blocked one, where nobody hears why it waits and its gates can close nothing more. */
    private boolean passesOverSilently(QueueEntry entry) {
        return !stage.backfills()
                && !entry.isPart
                && closed.keepsOut(entry)
                && !finder.leavesLicencesToBackfill()
                && listener.interest() == PassListener.Interest.STARTS;
    }

    /** Makes a promise to a job that a gate will never let start. */
    private void keepInVain(QueueEntry entry, Gate gate) {
        Reason refusal = requireNonNull(gate.beforeSearch(entry, state));
        boolean searched = entry.obstacle(state, Set.of(gate)) == null
                && !exhausted()
                && budget.admits(entry)
                && whyNoPromise(entry, 0) == null;
        // A start at once is refused by the gate before any limit is looked at.
        Booking atOnce = searched ? finder.startNow(entry.record, entry.request) : null;
        Booking found = searched && atOnce == null
                ? stage.search().find(this, entry, true).booking()
                : atOnce;
        if (found == null || (atOnce == null && stops.objection(entry, found) != null)) {
            skip(entry, refusal);
        } else {
            hold(entry, new Hold(found, refusal, Math.max(found.start(), state.now() + 1), List.of()));
        }
    }

    /** Leaves a job out of this pass. */
    public void skip(QueueEntry entry, Reason reason) {
        listener.skipped(entry, reason, Times.NONE);
    }

    /** What a job's next task may have. If that is no booking, the listener has been told why. */
    SearchResult roomFor(QueueEntry entry, int placed, int ahead) {
        Reason obstacle = obstacle(entry, placed);
        if (obstacle != null) {
            if (entry.isPart) {
                joints.passedOver(entry, obstacle);
            }
            skip(entry, obstacle);
            return NO_ROOM;
        }
        Reason noPromise = whyNoPromise(entry, ahead);
        SearchResult result = stage.search().find(this, entry, noPromise == null);
        Booking booking = result.booking();
        if (entry.isPart) {
            joints.found(entry, result);
        }
        if (booking == null) {
            block(entry, noPromise, result.estimate());
            return NO_ROOM;
        }
        boolean now = booking.start() == state.now();
        Reason objection = stops.objection(entry, booking);
        if (objection != null) {
            listener.skipped(entry, objection, now ? Times.NONE : scheduler.estimates.ofDenied(booking));
            if (scheduler.limitsStop && !stage.backfills()) {
                closed.close(entry);
            }
            return NO_ROOM;
        }
        if (now && !machine.accepts(entry, booking)) {
            Reason reason = scheduler.onRefusal.respond(this, entry);
            state.recheck = reason == Reason.REFUSED ? Math.min(state.recheck, state.now() + RETRY) : state.recheck;
            listener.refused(entry, booking, reason);
            return NO_ROOM;
        }
        return result;
    }

    private @Nullable Reason obstacle(QueueEntry entry, int placed) {
        if (placed == 0 && preemptor.hasGivenNotice(entry)) {
            return Reason.PREEMPTING;
        }
        Reason reason = entry.obstacle(state, stops.waived(finder.looksAheadForLicences()));
        if (reason == Reason.LICENCES && preemptor.reclaimsLicences(entry)) {
            reason = entry.obstacle(state, stops.waived(true));
        }
        if (reason == Reason.LICENCES && finder.leavesLicencesToBackfill()) {
            closed.setAll(true);
        }
        reason = reason == null && placed > 0 ? entry.obstacleToNextTask(state, placed) : reason;
        if (reason != null) {
            return reason;
        }
        if (joints.isPart(entry) && parts.keepsWaiting(entry, stage, planning)) {
            return Reason.OTHER_PARTS;
        }
        if (closed.keepsOut(entry)) {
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
        SearchResult result = preemptor.mustPreempt(entry)
                ? preemptor.lookingPast(
                        entry, mayPromise, () -> turnSearch.find(entry, stage.backfills(), mayPromise, listener))
                : turnSearch.find(entry, stage.backfills(), mayPromise, listener);
        if (result.tested()) {
            budget.countTest();
        }
        listener.searched(entry, result);
        return result;
    }

    /** What a job would get at this point of the pass, which is left as it is. */
    public SearchResult find(Job job, SearchRequest request, boolean mayPromise) {
        return finder.find(job, request, mayPromise);
    }

    private void block(QueueEntry entry, @Nullable Reason noPromise, long estimate) {
        Reason reason = noPromise == null
                ? state.setup.context.windowLimited() ? Reason.BEYOND_WINDOW : Reason.NO_SLOT
                : entry.request.opens(state.now()) > state.now() ? Reason.RESERVATION : noPromise;
        listener.skipped(entry, stops.orPlannedLimit(entry, reason), estimate);
        if (reason == Reason.BLOCKED) {
            closed.close(entry);
        }
    }

    /** Books a later start for a job, whatever its gates say. */
    public void promise(QueueEntry entry, Booking booking) {
        if (booking.start() > state.now()) {
            promised++;
            budget.countPromise(entry);
            listener.promised(entry, booking);
        }
        promises.add(entry, lengths.shortened(entry, booking));
        finder.hold(entry.record, entry.partition, booking);
    }

    void hold(QueueEntry entry, Hold hold) {
        listener.awaits(entry, hold);
        if (stage.backfills() || entry.isPart) {
            budget.countPromise(entry);
            promises.add(entry, lengths.shortened(entry, hold.booking()));
            finder.hold(entry.record, entry.partition, hold.booking());
        } else {
            closed.close(entry);
        }
    }

    /** Returns whether it started. If not, it holds the nodes while its victims run out their time of grace. */
    boolean start(QueueEntry entry, Booking found) {
        List<RunningTask> victims = preemptor.victims(entry, found);
        if (preemptor.anyLingers(victims)) {
            long gone = preemptor.giveNotice(entry, victims, listener);
            List<Integer> jobs =
                    victims.stream().map(RunningTask::job).distinct().toList();
            hold(entry, new Hold(found, Reason.PREEMPTING, gone, jobs));
            lookAhead.forget();
            return false;
        }
        for (RunningTask victim : victims) {
            preemptor.stop(victim, listener);
        }
        Booking booking = entry.request.limit() < entry.record.limit() && !joints.isPart(entry)
                ? lengths.stretched(entry, found)
                : found;
        starter.start(entry, booking, listener);
        finder.hold(entry.record, entry.partition, booking);
        victims.forEach(victim -> availability.preempted(victim.booking()));
        budget.countStart();
        startedAny = true;
        if (state.links().anyWaitsForStart() || !victims.isEmpty()) {
            lookAhead.forget();
        }
        return true;
    }

    /** The longest limit in whole minutes, above the least and up to the most, that starts now; or else the least. */
    public long longestLimitNow(QueueEntry entry, long least, long most, boolean mayPromise) {
        return lengths.longestNow(entry, least, most, mayPromise);
    }

    /** The running tasks that a job may preempt now. */
    public List<RunningTask> preemptibleBy(QueueEntry entry) {
        return preemptor.candidates(entry);
    }

    Preemptor preemptor() {
        return preemptor;
    }

    /** Whether anyone wants a walk down the queue to go on to a place. */
    public boolean goesOnTo(int place) {
        return listener.follows(this, place);
    }

    /** Whether a walk down the queue is of any use from a place on. */
    boolean worthGoingTo(int place, PassListener.Interest interest) {
        if (interest == PassListener.Interest.EVERY_JOB) {
            return true;
        }
        if (exhausted() || closed.all()) {
            return false;
        }
        if (!stage.backfills() || promises.kept() || (interest == PassListener.Interest.PROMISES && promisesLeft())) {
            return true;
        }
        // Promises that are made afresh only matter to a job behind them that could start now.
        return lookAhead.firstFrom(place) < state.queue().size();
    }

    /** The first place from one on at which a turn could change anything. With no promise left, a job that cannot start changes nothing. */
    int nextTurn(int place) {
        boolean leaps = !promisesLeft()
                && stage.backfills()
                && budget.boundless()
                && !promises.kept()
                && !preemptor.preempts()
                && !state.links().anyParts()
                && !finder.leavesLicencesToBackfill()
                && listener.interest() != PassListener.Interest.EVERY_JOB;
        return leaps ? Math.min(lookAhead.firstFrom(place), state.queue().size() - 1) : place;
    }

    private boolean exhausted() {
        return budget.exhausted() || availability.full();
    }
}
