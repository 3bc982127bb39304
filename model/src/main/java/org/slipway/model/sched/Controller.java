package org.slipway.model.sched;

import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** A scheduler at work on a state: it runs each pass when its trigger fires, and keeps the scheduler's own timers. */
public final class Controller {
    private final SchedulerState state;
    private final Starter starter;
    private final Pass pass;
    private final Gang gang;
    private final List<List<Stage>> passes;
    private final int planning;

    /** The seconds between planning passes, or 0 if they are not periodic. */
    private final long period;

    private final Pace pace;
    private final boolean paced;
    private final Beat beat;

    public Controller(SchedulerState state, ResourceManager machine) {
        this.state = state;
        starter = new Starter(state, machine);
        pass = new Pass(state, starter, machine);
        gang = new Gang(state, machine);
        passes = state.setup.scheduler.passes();
        planning = passes.size() - 1;
        period = passes.get(planning).get(0).trigger() instanceof Trigger.Every every ? every.seconds() : 0;
        pace = state.setup.scheduler.pace;
        paced = period > 0 && !pace.equals(Pace.AT_ONCE);
        beat = Beat.of(state.setup.snapshot.now(), period, pace.timers());
        state.clock = paced ? state.clock : Pace.Clock.FRESH;
        state.nextBeat = period == 0 ? Times.FOREVER : state.nextBeat;
    }

    public Pass pass() {
        return pass;
    }

    public boolean periodic() {
        return period > 0;
    }

    /** When it would wake by itself, or {@link Times#FOREVER}. */
    public long nextAlarm() {
        return Math.min(
                Math.min(nextRelease(), Math.max(state.clock.due(), state.now() + 1)),
                Math.min(state.nextBeat, state.promises.nextStart()));
    }

    /** The next time at which a job that is held back may be free to go, or one that holds others back is given up. */
    private long nextRelease() {
        long next = Math.min(
                Math.min(state.setbacks.nextEnd(state.now()), state.recheck),
                pass.preemptor().nextChange());
        for (int i = 0; state.links().anyTimed() && i < state.queue().size(); i++) {
            next = Math.min(next, state.links().nextChange(state.queue().get(i).job, state));
        }
        for (int i = 0; state.limits.anyBudget() && i < state.queue().size(); i++) {
            QueueEntry entry = state.queue().get(i);
            LimitViolation violation = state.limits.beforeSearch(entry.record, entry.partition, state.now());
            next = violation == null || violation.eases() <= state.now() ? next : Math.min(next, violation.eases());
        }
        return Math.min(next, state.eases);
    }

    /** When tasks that share cores next change places, or {@link Times#FOREVER}. That goes on with nothing in the queue. */
    public long nextTurn() {
        return gang.nextTurn();
    }

    /** Ends a task whose time of grace is over. */
    public void evict(RunningTask task, PassListener listener) {
        pass.preemptor().stop(task, listener);
        starter.tidyQueue();
    }

    /** Moves to a second in which it is awake. Returns whether a job that was held back may now be free to go. */
    public boolean wake(long now) {
        boolean released = now == nextRelease();
        state.recheck = Times.FOREVER;
        state.nextBeat = state.nextBeat < now ? Times.FOREVER : state.nextBeat;
        state.advance(now);
        return released;
    }

    /** Hears that a task has ended by itself. */
    public void ended(RunningTask task) {
        if (paced) {
            state.clock = pace.afterEnd(state.clock, task.partition(), state.now());
        }
    }

    /** The tick as the passes at events get it: one with news only once that is due. */
    private Trigger.Tick paced(Trigger.Tick tick) {
        long now = tick.now();
        if (tick.changed() && state.clock.due() > now) {
            state.clock = pace.afterNews(state.clock, now);
        }
        if (state.clock.due() > now) {
            return new Trigger.Tick(tick.previous(), now, false);
        }
        long previous = Math.max(state.clock.lastPass(), state.setup.snapshot.now());
        state.clock = state.clock.afterPass(now);
        if (state.clock.pausedUntil() > now) {
            state.clock = pace.callAt(state.clock, state.clock.pausedUntil());
        }
        return new Trigger.Tick(previous, now, true);
    }

    /** Runs the passes that come as a second begins, and know nothing of its arrivals and ends. */
    public void openSecond(long previous, PassListener listener) {
        long now = state.now();
        if (!ticks() || (state.clock.due() > now && state.nextBeat != now)) {
            return;
        }
        // A task at its limit is no longer in the books, so its end must be taken in first.
        if (state.running().stream().anyMatch(task -> task.booking().end() <= now)) {
            return;
        }
        runAtEvents(new Trigger.Tick(previous, now, false), listener);
        if (state.nextBeat == now && beat.opens(now)) {
            plan(listener);
        }
    }

    private boolean ticks() {
        return paced && pace.timers().ticking();
    }

    public void react(Trigger.Tick tick, PassListener listener) {
        long now = tick.now();
        boolean missed = ticks() && state.nextBeat != now && beat.opens(now);
        runAtEvents(tick, listener);
        if (state.nextBeat == now && missed) {
            awaitBeat(now + 1);
        } else if (state.nextBeat == now) {
            plan(listener);
        }
    }

    private void runAtEvents(Trigger.Tick tick, PassListener listener) {
        Trigger.Tick heard = paced ? paced(tick) : tick;
        for (int i = 0; i < passes.size(); i++) {
            if (passes.get(i).get(0).trigger().fires(heard)) {
                pass.run(passes.get(i), i == planning, listener);
            }
        }
        if (tick.changed() || heard.changed()) {
            awaitBeat(paced ? Math.max(tick.now(), state.clock.pausedUntil()) : tick.now());
        }
    }

    /** Runs the pass that makes the plan, now. */
    public void plan(PassListener listener) {
        state.nextBeat = Times.FOREVER;
        if (pass.run(passes.get(planning), true, listener)) {
            awaitBeat(state.now() + 1);
        }
        startDue(listener);
    }

    private void awaitBeat(long from) {
        if (period > 0) {
            state.nextBeat = beat.from(from);
        }
    }

    /** Ends a second: starts what was promised for it, and settles who runs where cores are shared. */
    public void startDue(PassListener listener) {
        starter.startDue(listener);
        gang.settle();
    }

    /** Stops some tasks between passes. */
    public void stop(List<RunningTask> tasks, boolean requeue, PassListener listener) {
        tasks.forEach(task -> starter.stop(task, requeue, listener));
        starter.tidyQueue();
    }

    /** Takes a job out of the queue for good, with its promises. */
    public void cancel(int job) {
        state.promises.withdraw(promise -> promise.job() == job);
        if (state.queue().stream().anyMatch(entry -> entry.job == job)) {
            state.history.failed(
                    job,
                    NodeSet.of(IntStream.range(0, state.setup.tasks.job(job).taskCount())
                            .filter(position -> state.waits(job, position))));
            state.dequeue(job);
        }
    }
}
