package org.slipway.model.sim;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.SavedState;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Outages cut a run into stretches, in each of which the scheduler has the same setup. */
final class Epochs {
    final Scenario scenario;
    final boolean onCounts;
    private final Phase phase;

    /** Fair, so that a thread that runs in slices does not keep another out. */
    private final Lock lock = new ReentrantLock(true);

    private final NavigableSet<Long> edges = new TreeSet<>();

    Epochs(Scenario scenario, Function<Scenario, Scheduler> schedulers) {
        this.scenario = scenario;
        List<Job> jobs = new ArrayList<>(scenario.edited().jobs());
        jobs.addAll(ContinuingLoad.arrivals(scenario.base(), scenario.edited().policy()));
        phase = new Phase(scenario, jobs, schedulers);
        onCounts = Setup.countable(phase.snapshot, phase.tasks, phase.scheduler);
        phase.snapshot.outages().forEach(outage -> edges.addAll(List.of(outage.start(), outage.end())));
    }

    /** Setups fill their caches as they are used, so one thread at a time may make passes with them. */
    <T> T exclusively(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    long begin() {
        return scenario.edited().now();
    }

    Phase phaseAt(long time) {
        return phase;
    }

    Setup at(long time) {
        return phaseAt(time).setupAt(time, onCounts);
    }

    /** Every job of the run. */
    Tasks tasks() {
        return phase.tasks;
    }

    long nextEdge(long after) {
        return requireNonNullElse(edges.higher(after), Times.FOREVER);
    }

    /** The snapshot itself, before any pass. */
    Checkpoint initial() {
        long now = begin();
        Phase first = phaseAt(now);
        SavedState state = SavedState.of(
                at(now),
                IntStream.of(first.arrivals)
                        .takeWhile(job -> first.tasks.job(job).submit() <= now));
        List<SimEvent> ends = new ArrayList<>();
        for (RunningTask task : state.running()) {
            long end = first.runTimes.endOfRunning(
                    first.tasks.job(task.job()),
                    task.booking().start(),
                    task.booking().end(),
                    now);
            ends.add(new SimEvent(end, SimEvent.Kind.END, task.order(), task.task()));
        }
        return new Checkpoint(state, state.queue().size(), ends);
    }
}
