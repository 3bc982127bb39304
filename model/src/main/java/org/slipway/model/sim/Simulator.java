package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.SavedState;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.time.Times;

/** Makes a run of a scenario, a step at a time, so that its caller can show progress, pause or give up. Watchers hear of it as it is made, and do not change it. */
public final class Simulator {
    private static final int MOST_REFUSALS = 100_000;

    // Generous estimates, for a task's columns and requests, a node's masks, and a job or task in a checkpoint.
    private static final long TASK_BYTES = 400;
    private static final long NODE_BYTES = 200;
    private static final long COPY_BYTES = 25;

    private final List<Refusal> refusals = new ArrayList<>();
    private final List<Interruption> interruptions = new ArrayList<>();
    private final Epochs epochs;
    private final Columns columns;
    private final Checkpoints checkpoints = new Checkpoints();
    private final EventLoop loop;
    private final PlanRecorder opening;
    private final List<Watcher> watchers;
    private final List<Watcher> listening;
    private int started;

    /** Runs the first pass, at the snapshot's time. */
    public Simulator(Scenario scenario) {
        this(scenario, Schedulers::of);
    }

    /** With a scheduler of the caller's own, and not the one that the scenario's policy asks for. */
    public Simulator(Scenario scenario, Function<Scenario, Scheduler> schedulers) {
        this(new Epochs(scenario, schedulers), List.of(), null, Times.NONE);
    }

    /** With watchers, each of which is made just before the first pass. */
    public Simulator(Scenario scenario, List<Watcher.Maker> watchers) {
        this(new Epochs(scenario, Schedulers::of), watchers, null, Times.NONE);
    }

    /** Takes up another scenario's run at its last checkpoint before the two differ, or else begins afresh. */
    public Simulator(Scenario scenario, Run earlier) {
        this(scenario, earlier, scenario.firstDifference(earlier.scenario()));
    }

    /** The same for a caller that knows the two to have the same jobs, and to run alike before a time. */
    public Simulator(Scenario scenario, Run earlier, long alikeUntil) {
        this(new Epochs(scenario, Schedulers::of), List.of(), earlier, alikeUntil);
    }

    private Simulator(Epochs epochs, List<Watcher.Maker> makers, @Nullable Run earlier, long alikeUntil) {
        this.epochs = epochs;
        columns = new Columns(epochs.tasks.count());
        NavigableMap<Long, Checkpoint> shared = earlier == null || earlier.epochs.onCounts != epochs.onCounts
                ? Collections.emptyNavigableMap()
                : earlier.checkpoints.headMap(alikeUntil, false);
        Checkpoint from =
                shared.isEmpty() ? epochs.initial() : shared.lastEntry().getValue();
        loop = new EventLoop(epochs, from, new Recorder(), false);
        Watcher.Subject subject = new Watcher.Subject(epochs.scenario, epochs.tasks, epochs.onCounts);
        watchers = makers.stream().map(maker -> maker.make(subject)).toList();
        listening = new ArrayList<>(watchers);
        from.ends().forEach(end -> columns.record(loop.state().running(end.subject()), end.time()));
        if (earlier != null && !shared.isEmpty()) {
            opening = earlier.opening;
            checkpoints.inherit(shared.values());
            takeOver(earlier, from);
        } else {
            opening = new PlanRecorder(loop.state());
            watchers.forEach(watcher -> loop.state().running().forEach(task -> watcher.wasRunning(task.slot())));
            loop.plan(audience(List.of(opening)));
            settle();
        }
        started = columns.started();
        if (watchers.stream().noneMatch(Watcher::followsChains)) {
            loop.skipChains();
        }
    }

    /** What had happened in another run by one of its checkpoints. */
    private void takeOver(Run earlier, Checkpoint at) {
        columns.takeEnded(earlier.columns, at.now());
        for (SavedState.Queued queued : at.state().queue()) {
            queued.requeued()
                    .forEach(task -> columns.record(task, task.booking().end()));
        }
        refusals.addAll(earlier.refusals());
        refusals.removeIf(refusal -> refusal.at() > at.now());
        interruptions.addAll(earlier.interruptions());
        interruptions.removeIf(one -> one.at() > at.now());
    }

    private PassListener audience(List<PassListener> besides) {
        List<PassListener> all = new ArrayList<>(besides);
        listening.forEach(watcher -> all.add(new Relay(watcher, loop)));
        return Audience.of(all);
    }

    /** Ends a second. */
    private void settle() {
        checkpoints.step(loop);
        if (!listening.isEmpty()) {
            Setup setup = loop.state().setup;
            listening.forEach(watcher -> watcher.settled(
                    loop.state().now(), loop.nextEvent(), setup.snapshot.cluster(), setup.context.reservations()));
            listening.removeIf(Watcher::full);
        }
    }

    /** The first of this run's watchers that is of a type. */
    public <W extends Watcher> Optional<W> watcher(Class<W> type) {
        return watchers.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    private final class Recorder implements EventLoop.Outcomes {
        @Override
        public void runs(RunningTask task, long end) {
            columns.record(task, end);
            started++;
        }

        @Override
        public void stopped(RunningTask task) {
            Booking booking = task.booking();
            if (!epochs.phaseAt(booking.end()).cancelled.get(task.job())) {
                long stood = task.tenure().suspended() ? task.tenure().since() : booking.end();
                long worked =
                        Math.max(0, stood - booking.start() - task.tenure().paused());
                interruptions.add(new Interruption(task.task(), booking.end(), worked, booking.allocation()));
            }
        }

        @Override
        public void refused(Refusal refusal) {
            if (refusals.size() < MOST_REFUSALS) {
                refusals.add(refusal);
            }
        }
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
        return finished() ? 1 : (double) started / epochs.tasks.count();
    }

    /** Roughly how much memory it holds. */
    long bytes() {
        return TASK_BYTES * epochs.tasks.count()
                + NODE_BYTES * epochs.scenario.edited().cluster().size()
                + COPY_BYTES * checkpoints.weight()
                + watchers.stream().mapToLong(Watcher::bytes).sum();
    }

    <T> T exclusively(Supplier<T> work) {
        return epochs.exclusively(work);
    }

    /** Handles the next second at which anything happens. */
    public void step() {
        long next = loop.nextEvent();
        if (next != Times.FOREVER) {
            stepTo(next);
        }
    }

    private void stepTo(long next) {
        loop.step(next, listening.isEmpty() ? PassListener.NONE : audience(List.of()));
        settle();
    }

    public Run runUntil(long time) {
        for (long next = loop.nextEvent(); next != Times.FOREVER && next <= time; next = loop.nextEvent()) {
            stepTo(next);
        }
        return run();
    }

    public Run finish() {
        return runUntil(Times.FOREVER);
    }

    /** The run so far. Further steps do not change it. */
    public Run run() {
        NavigableMap<Long, Checkpoint> byTime = checkpoints.byTime();
        byTime.computeIfAbsent(loop.state().now(), now -> loop.checkpoint());
        Columns soFar = finished() ? columns : columns.copy();
        return new Run(
                epochs,
                soFar,
                byTime,
                opening,
                List.copyOf(refusals),
                List.copyOf(interruptions),
                reached(),
                epochs.begin());
    }
}
