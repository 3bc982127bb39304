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
    private final JointStarts joints;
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
    private boolean planning;

    /** No job before this place in the queue can start now. */
    private int startable;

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
        preemptor.begin();
        joints.begin();
        this.planning = planning;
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
        if (joints.anyReady()) {
            startCompleteJoints();
            availability.dropPromises();
        }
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
        if (joints.isPart(entry)) {
            considerPart(entry);
            return;
        }
        int ahead = placed == 0 ? 0 : reportKept(entry);
        while (placed < state.waitingTasks(entry.job)) {
            Booking booking = roomFor(entry, placed, ahead);
            if (booking == null) {
                return;
            }
            boolean now = booking.start() == state.now();
            if (!now || promises.kept()) {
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

    private void considerPart(QueueEntry entry) {
        Booking booking = state.waitingTasks(entry.job) == 0 ? null : roomFor(entry, 0, 0);
        if (booking == null) {
            return;
        }
        boolean crosses = joints.crosses(entry, booking.start());
        if (booking.start() == state.now()) {
            joints.ready(entry, booking);
            hold(entry, new Hold(booking, Reason.OTHER_PARTS, state.now() + 1, joints.others(entry.job)));
            if (scheduler.partsStartAtOnce) {
                startCompleteJoints();
            }
        } else if (crosses) {
            listener.skipped(entry, Reason.OTHER_PARTS, scheduler.estimates.ofDenied(booking));
        } else {
            promise(entry, booking);
        }
    }

    private void startCompleteJoints() {
        for (List<JointStarts.Ready> parts = joints.takeComplete();
                !parts.isEmpty() && budget.allowsStart();
                parts = joints.takeComplete()) {
            boolean clear = true;
            for (JointStarts.Ready part : parts) {
                List<RunningTask> victims = preemptor.victims(part.entry(), part.booking());
                if (victims.stream().anyMatch(preemptor::lingers)) {
                    preemptor.giveNotice(part.entry(), victims, listener);
                    clear = false;
                }
            }
            if (clear) {
                parts.forEach(part -> start(part.entry(), part.booking()));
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
            if (entry.isPart) {
                joints.passedOver(entry, obstacle);
            }
            skip(entry, obstacle);
            return null;
        }
        Reason noPromise = whyNoPromise(entry, ahead);
        SearchResult result = stage.search().find(this, entry, noPromise == null);
        Booking booking = result.booking();
        if (entry.isPart) {
            joints.found(entry, result);
        }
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
        if (placed == 0 && preemptor.hasGivenNotice(entry)) {
            return Reason.PREEMPTING;
        }
        Reason reason = entry.obstacle(state, finder.looksAheadForLicences() ? StandardGate.LICENCES : null);
        if (reason == Reason.LICENCES && preemptor.reclaimsLicences(entry)) {
            reason = entry.obstacle(state, StandardGate.LICENCES);
        }
        if (reason == Reason.LICENCES && finder.leavesLicencesToBackfill()) {
            closeAll(true);
        }
        reason = reason == null && placed > 0 ? entry.obstacleToNextTask(state, placed) : reason;
        if (reason != null) {
            return reason;
        }
        if (joints.isPart(entry) && keepsPartWaiting(entry)) {
            return Reason.OTHER_PARTS;
        }
        if (closed[entry.request.demand().partition()] && entry.request.reservation() == null) {
            return Reason.BEHIND;
        }
        return exhausted() || !budget.admits(entry) ? Reason.NOT_TESTED : null;
    }

    /** Only the pass that plans can start a part. In any other it closes its partition or, if that is closed, ends the pass. */
    private boolean keepsPartWaiting(QueueEntry entry) {
        if (planning) {
            return joints.notBefore(entry)
                    > state.now() + (stage.backfills() ? state.setup.context.window() : Times.YEAR);
        }
        if (closed[entry.request.demand().partition()]) {
            budget.end();
        }
        close(entry);
        return true;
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
                ? preemptor.lookingPast(entry, () -> findAndRetrace(entry, mayPromise))
                : findAndRetrace(entry, mayPromise);
        if (result.tested()) {
            budget.countTest();
        }
        listener.searched(entry, result);
        return result;
    }

    private SearchResult findAndRetrace(QueueEntry entry, boolean mayPromise) {
        SearchRequest request = requestOf(entry);
        SearchResult result = find(entry.record, request, mayPromise);
        Attempts attempts = listener.attempts(entry);
        if (attempts != null) {
            Booking booking = result.booking();
            availability.retrace(
                    request,
                    booking != null ? booking.start() : mayPromise ? Times.FOREVER : state.now() + 1,
                    attempts);
        }
        return result;
    }

    /** A part follows the others, and no shorter limit is settled for to fit a hole where a deadline sets the length. */
    private SearchRequest requestOf(QueueEntry entry) {
        if (joints.isPart(entry)) {
            return entry.request.lasting(longest(entry)).from(joints.notBefore(entry));
        }
        return entry.record.latestStart() == Times.FOREVER || promises.kept()
                ? entry.request
                : entry.request.lasting(longest(entry));
    }

    /** The longest that a job may run if it starts now. */
    private long longest(QueueEntry entry) {
        long toDeadline = Times.floor(entry.record.gates().terms().deadline() - state.now(), Times.MINUTE);
        return Math.max(
                entry.request.limit(), Math.min(Math.min(entry.record.limit(), entry.partition.maxTime()), toDeadline));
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
        if (reason == Reason.BLOCKED) {
            close(entry);
        }
    }

    private void close(QueueEntry entry) {
        if (entry.request.reservation() == null
                && !closed[entry.request.demand().partition()]) {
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

    private void hold(QueueEntry entry, Hold hold) {
        listener.awaits(entry, hold);
        if (stage.backfills() || entry.isPart) {
            budget.countPromise(entry);
            promises.add(entry, hold.booking());
            finder.hold(entry.record, hold.booking());
        } else {
            close(entry);
        }
    }

    /** Returns whether it started. If not, it holds the nodes while its victims run out their time of grace. */
    private boolean start(QueueEntry entry, Booking found) {
        List<RunningTask> victims = preemptor.victims(entry, found);
        if (!victims.isEmpty() && victims.stream().anyMatch(preemptor::lingers)) {
            long gone = preemptor.giveNotice(entry, victims, listener);
            hold(
                    entry,
                    new Hold(
                            found,
                            Reason.PREEMPTING,
                            gone,
                            victims.stream().map(RunningTask::job).distinct().toList()));
            startable = 0;
            return false;
        }
        for (RunningTask victim : victims) {
            preemptor.stop(victim, listener);
        }
        Booking booking =
                entry.request.limit() < entry.record.limit() && !joints.isPart(entry) ? stretched(entry, found) : found;
        starter.start(entry, booking, listener);
        finder.hold(entry.record, booking);
        victims.forEach(victim -> availability.preempted(victim.booking()));
        budget.countStart();
        startedAny = true;
        // What this start frees, or makes eligible, may let a job that was passed over start after all.
        startable = state.links().anyWaitsForStart() || !victims.isEmpty() ? 0 : startable;
        return true;
    }

    /** A job that would settle for a shorter limit gets as many whole minutes more as there is room for. */
    private Booking stretched(QueueEntry entry, Booking shortest) {
        long most = longest(entry);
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

    /** The running tasks that a job may preempt now. */
    public List<RunningTask> preemptibleBy(QueueEntry entry) {
        return preemptor.candidates(entry);
    }

    Preemptor preemptor() {
        return preemptor;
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
                && entry.obstacle(state, scheduler.preemption.reclaimsLicences() ? StandardGate.LICENCES : null)
                        == null;
    }

    private boolean exhausted() {
        return budget.exhausted() || availability.full();
    }
}
