package org.slipway.model.engine;

import java.util.function.Consumer;
import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.SlurmSettings;
import org.slipway.model.time.Times;

/** Moves the scheduler's state through time, a second with events at a time, and runs the passes that they trigger. */
final class EventLoop {
    private final Epochs epochs;
    private final boolean plain;
    private final Consumer<RunningTask> onStart;
    private final long mainInterval;
    private final Stage planning;
    private final Stage onEvent;

    /** The seconds between backfill passes, or 0 if there is one at every event. */
    private final long interval;

    // Replaced together when an outage begins or ends.
    private Setup setup;
    private SchedulerState state;
    private Starter starter;
    private Pass pass;

    EventLoop(Epochs epochs, Checkpoint from, Consumer<RunningTask> onStart) {
        this(epochs, from, onStart, false);
    }

    /** A {@code plain} one is the slow twin. */
    EventLoop(Epochs epochs, Checkpoint from, Consumer<RunningTask> onStart, boolean plain) {
        this.plain = plain;
        this.epochs = epochs;
        this.onStart = onStart;
        Policy policy = epochs.snapshot().policy();
        mainInterval = policy.get(SlurmSettings.MAIN_INTERVAL);
        planning = Stage.planning(policy);
        onEvent = Stage.onEvent(policy);
        interval = SlurmSettings.backfillsPeriodically(policy) ? policy.get(SlurmSettings.INTERVAL) : 0;
        restore(from);
    }

    private void restore(Checkpoint from) {
        setup = epochs.at(from.now());
        state = new SchedulerState(setup, from, plain);
        starter = new Starter(setup, state, onStart);
        pass = new Pass(setup, state, starter);
    }

    Setup setup() {
        return setup;
    }

    SchedulerState state() {
        return state;
    }

    Pass pass() {
        return pass;
    }

    Stage planning() {
        return planning;
    }

    /** Runs the pass that makes the plan, now. */
    void plan(PassListener listener) {
        state.nextBackfill = Times.FOREVER;
        if (pass.run(planning, listener)) {
            requestBackfill(state.now() + 1);
        }
        startDue(listener);
    }

    /** The next second at which something happens, or {@link Times#FOREVER}. */
    long nextEvent() {
        long next = Math.min(Math.min(state.nextArrival(), state.nextEnd()), state.nextOverrun());
        if (state.queue().isEmpty()) {
            return next == Times.FOREVER ? next : Math.min(next, epochs.nextEdge(state.now()));
        }
        next = Math.min(Math.min(next, nextWake()), Math.min(state.nextBackfill, state.recheck));
        return state.kept == null ? next : Math.min(next, state.kept.nextStart());
    }

    private long nextWake() {
        return Math.min(
                Math.min(setup.nextWake(state.now()), epochs.nextEdge(state.now())),
                state.setbacks.nextEnd(state.now()));
    }

    void step(PassListener listener) {
        long now = nextEvent();
        boolean woken = now == nextWake() || now == state.recheck || now == state.nextOverrun();
        boolean newEpoch = now == epochs.nextEdge(state.now());
        state.recheck = Times.FOREVER;
        state.nextBackfill = state.nextBackfill < now ? Times.FOREVER : state.nextBackfill;
        boolean inFull = interval > 0 && Times.floor(now, mainInterval) > state.now();
        state.advance(now);
        if (newEpoch) {
            restore(state.checkpoint());
        }
        if (woken) {
            new Surprises(setup, state, starter).takeIn(listener);
        }
        if (setup.onCounts && interval == 0) {
            eventByEvent(now, listener);
        } else {
            allAtOnce(now, woken, inFull ? Stage.IN_ORDER : onEvent, listener);
        }
        startDue(listener);
    }

    /** The convention of trace simulators: arrivals first, then ends, with a pass after every single one. */
    private void eventByEvent(long now, PassListener listener) {
        if (state.nextArrival() > now && state.nextEnd() > now) {
            pass.run(onEvent, listener);
        }
        while (state.nextArrival() == now) {
            state.admitNext();
            pass.run(onEvent, listener);
        }
        while (state.nextEnd() == now) {
            listener.ended(state.endNext());
            compress();
            pass.run(onEvent, listener);
        }
    }

    /** As real schedulers do: take in all that has happened, then look at the queue. */
    private void allAtOnce(long now, boolean woken, Stage stage, PassListener listener) {
        boolean ends = state.nextEnd() == now;
        boolean changed = woken || ends || state.nextArrival() == now;
        while (state.nextEnd() == now) {
            listener.ended(state.endNext());
        }
        while (state.nextArrival() == now) {
            state.admitNext();
        }
        if (ends) {
            compress();
        }
        if (changed || interval == 0) {
            pass.run(stage, listener);
            requestBackfill(now);
        }
        if (state.nextBackfill == now) {
            plan(listener);
        }
    }

    private void compress() {
        if (state.kept != null) {
            state.kept.compress(state.queue(), state.now());
        }
    }

    private void startDue(PassListener listener) {
        if (starter.startDue(listener)) {
            state.recheck = state.now() + 1;
        }
    }

    /** Periodic backfill keeps its beat from the snapshot's time, and rests while nothing changes. */
    private void requestBackfill(long from) {
        if (interval > 0) {
            long origin = setup.snapshot.now();
            state.nextBackfill = origin + Times.ceiling(from - origin, interval);
        }
    }
}
