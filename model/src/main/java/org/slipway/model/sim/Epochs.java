package org.slipway.model.sim;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.SavedState;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Edits and outages cut a run into stretches, in each of which the scheduler has the same setup. */
final class Epochs {
    final Scenario scenario;
    final boolean onCounts;

    /** Fair, so that a thread that runs in slices does not keep another out. */
    private final Lock lock = new ReentrantLock(true);

    /** Every job of the run, as it first is. */
    final Tasks tasks;

    private final NavigableMap<Long, Phase> phases = new TreeMap<>();
    private final NavigableSet<Long> edges = new TreeSet<>();

    Epochs(Scenario scenario, Function<Scenario, Scheduler> schedulers) {
        this.scenario = scenario;
        Phase last = null;
        boolean countable = true;
        for (Period period : scenario.periods()) {
            Phase phase = new Phase(period, last, schedulers);
            countable = countable
                    && Setup.countable(phase.snapshot, phase.tasks, phase.scheduler)
                    && (last == null || keepsRows(last, phase));
            if (last != null) {
                checkUsage(last, phase);
                edges.add(period.from());
            }
            phases.put(period.from(), phase);
            phase.snapshot.outages().forEach(outage -> edges.addAll(List.of(outage.start(), outage.end())));
            last = phase;
        }
        onCounts = countable;
        tasks = tasksAt(begin());
    }

    /** Counts do not say which processors a task is on, and rows are given out by the size that a job first had. */
    private static boolean keepsRows(Phase before, Phase after) {
        return before.snapshot.cluster().up().equals(after.snapshot.cluster().up())
                && after.edits.stream().noneMatch(JobEdit.Resize.class::isInstance);
    }

    private static void checkUsage(Phase before, Phase after) {
        Usage.Saved followed = before.scheduler.priority().usage(null).save();
        Usage.Saved needed = after.scheduler.priority().usage(null).save();
        if (needed != null
                && (followed == null
                        || followed.usage().length != needed.usage().length
                        || followed.factors().length != needed.factors().length)) {
            throw new BadInputException(
                    "fair share cannot begin, or count other usage, at a later time, since what was used until then is not known;"
                            + " switch it on from the start, and change its weight later");
        }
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
        return requireNonNullElse(phases.floorEntry(time), phases.firstEntry()).getValue();
    }

    boolean editsAfter(long time) {
        return phases.lastKey() > time;
    }

    Setup at(long time) {
        return phaseAt(time).setupAt(time, onCounts);
    }

    /** Every job of the run, as it is at a time or else as it is submitted. */
    Tasks tasksAt(long time) {
        Tasks known = phaseAt(time).tasks;
        if (!editsAfter(Math.max(time, begin()))) {
            return known;
        }
        List<Job> jobs = new ArrayList<>(known.jobs());
        for (Phase later : phases.tailMap(time, false).values()) {
            jobs.addAll(
                    later.tasks.jobs().subList(jobs.size(), later.tasks.jobs().size()));
        }
        return new Tasks(Collections.unmodifiableList(jobs));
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
        List<SimEvent> ends = state.running().stream()
                .map(task -> new SimEvent(first.endOf(task, now), SimEvent.Kind.END, task.order()))
                .toList();
        return new Checkpoint(state, state.queue().size(), ends);
    }
}
