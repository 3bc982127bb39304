package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;

/** Makes a run of a scenario, a step at a time, so that its caller can show progress, pause or give up. */
public final class Simulator {
    private static final int MOST_REFUSALS = 100_000;

    private final List<Refusal> refusals = new ArrayList<>();
    private final Epochs epochs;
    private final Setup setup;
    private final Columns columns;
    private final Checkpoints checkpoints = new Checkpoints();
    private final EventLoop loop;
    private final PlanRecorder opening;
    private int started;

    /** Runs the first pass, at the snapshot's time. */
    public Simulator(Scenario scenario) {
        epochs = new Epochs(scenario);
        setup = epochs.first();
        columns = new Columns(setup.tasks.count());
        Checkpoint initial = SchedulerState.initial(setup);
        initial.running().forEach(this::record);
        loop = new EventLoop(epochs, initial, this::record);
        opening = new PlanRecorder(setup, loop.state());
        loop.plan(opening);
        note();
    }

    private void note() {
        checkpoints.step(loop.state());
        if (setup.faulty) {
            loop.state().refusals.stream()
                    .limit(Math.max(0, MOST_REFUSALS - refusals.size()))
                    .forEach(refusals::add);
            loop.state().refusals.clear();
        }
    }

    private void record(RunningTask task) {
        columns.record(task);
        started++;
    }

    /** The last second up to which the run is complete, or {@link Times#FOREVER} once it is over. */
    public long reached() {
        long next = loop.nextEvent();
        return next == Times.FOREVER ? next : next - 1;
    }

    public boolean finished() {
        return loop.nextEvent() == Times.FOREVER;
    }

    /** The share of the tasks that have started. */
    public double progress() {
        return finished() ? 1 : (double) started / setup.tasks.count();
    }

    /** Handles the next second at which anything happens. */
    public void step() {
        if (!finished()) {
            loop.step(PassListener.NONE);
            note();
        }
    }

    public Run runUntil(long time) {
        while (reached() < time) {
            step();
        }
        return run();
    }

    public Run finish() {
        return runUntil(Times.FOREVER);
    }

    /** The run so far. Further steps do not change it. */
    public Run run() {
        NavigableMap<Long, Checkpoint> byTime = checkpoints.byTime();
        byTime.computeIfAbsent(loop.state().now(), now -> loop.state().checkpoint());
        return new Run(
                epochs, finished() ? columns : columns.copy(), byTime, opening, List.copyOf(refusals), reached());
    }
}
