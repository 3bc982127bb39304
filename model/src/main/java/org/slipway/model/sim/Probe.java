package org.slipway.model.sim;

import java.util.Arrays;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.PreemptionRule;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Times;

/** A run that is asked only when tasks start. It makes no plan and no checkpoints, and goes no further than it is told. */
public final class Probe {
    private final Epochs epochs;
    private final long[] starts;
    private final EventLoop loop;

    /** Runs the first pass. */
    public Probe(Scenario scenario) {
        epochs = new Epochs(scenario, Schedulers::of);
        starts = new long[epochs.tasks.count()];
        Arrays.fill(starts, Times.NONE);
        loop = new EventLoop(epochs, epochs.initial(), (task, end) -> note(task), false);
        loop.state().running().forEach(this::note);
        loop.skipChains();
        loop.plan(PassListener.NONE);
    }

    private void note(RunningTask task) {
        starts[task.task()] = task.booking().start();
    }

    public Tasks tasks() {
        return epochs.tasks;
    }

    /** Its latest start so far, or {@link Times#NONE}. */
    public long start(int task) {
        return starts[task];
    }

    /** Whether a task that has started can be stopped, and so start again later. */
    public boolean mayRestart() {
        Phase first = epochs.phaseAt(epochs.begin());
        return epochs.editsAfter(epochs.begin())
                || !first.scheduler.preemption().equals(PreemptionRule.NONE)
                || !first.snapshot.outages().isEmpty();
    }

    /** Handles the next second at which anything happens, unless that is after a time. Returns whether it did. */
    public boolean stepBy(long time) {
        long next = loop.nextEvent();
        if (next == Times.FOREVER || next > time) {
            return false;
        }
        loop.step(next, PassListener.NONE);
        return true;
    }

    public boolean finished() {
        return loop.nextEvent() == Times.FOREVER;
    }
}
