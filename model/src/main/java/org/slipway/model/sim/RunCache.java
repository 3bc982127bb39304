package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;

/**
 * The runs of the scenarios that were last asked for, so that none is made twice. A window, a command or a study has
 * one of its own, and any thread may use it. A run that is forgotten stays good for whoever holds it.
 */
public final class RunCache {
    private static final int MOST_SCENARIOS = 32;

    /** A dragged slider leaves a trail of runs that were only begun, which must not push out the finished ones. */
    private static final int MOST_UNFINISHED = 4;

    private final long mostBytes;
    private final AtomicInteger made = new AtomicInteger();

    /** The last to be asked for comes first. */
    private final List<Entry> entries = new ArrayList<>();

    /** One that keeps to an eighth of the heap. */
    public RunCache() {
        this(Runtime.getRuntime().maxMemory() / 8);
    }

    /** Runs are weighed whenever one is asked for, and that one is kept whatever it weighs. */
    public RunCache(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** The scenario's run that has got furthest. A new one has made its first pass, and has no watchers. */
    public SharedRun of(Scenario scenario) {
        return of(scenario, List.of());
    }

    /**
     * A run of the scenario with a watcher of a type. A watcher must hear a run from its start, so if there is no such
     * run a new one is made, with all of {@code watchers}.
     */
    public SharedRun watchedBy(Class<? extends Watcher> type, Scenario scenario, List<Watcher.Maker> watchers) {
        return entry(scenario).watchedBy(type, watchers);
    }

    /** As {@link #of}, but a run that has to be made anyway is made with watchers. */
    public SharedRun of(Scenario scenario, List<Watcher.Maker> watchers) {
        return entry(scenario).any(watchers);
    }

    /** How many runs it has begun. */
    public int made() {
        return made.get();
    }

    /** Forgets the runs of every other snapshot. */
    @SuppressWarnings("ReferenceEquality")
    public synchronized void keepOnly(Snapshot base) {
        entries.removeIf(entry -> entry.scenario.base() != base);
    }

    private Simulator simulator(Scenario scenario, List<Watcher.Maker> watchers) {
        made.incrementAndGet();
        Optional<SharedRun> nearest = watchers.isEmpty() ? nearest(scenario) : Optional.empty();
        return nearest.map(run -> new Simulator(scenario, run.run()))
                .orElseGet(() -> new Simulator(scenario, watchers));
    }

    /** The run that has the longest beginning in common with a scenario's, if any has one. */
    private synchronized Optional<SharedRun> nearest(Scenario scenario) {
        SharedRun nearest = null;
        long latest = scenario.base().now();
        for (Entry entry : entries) {
            for (SharedRun run : entry.runs) {
                long shared = Math.min(run.reached(), scenario.firstDifference(entry.scenario));
                nearest = shared > latest ? run : nearest;
                latest = Math.max(latest, shared);
            }
        }
        return Optional.ofNullable(nearest);
    }

    private synchronized Entry entry(Scenario scenario) {
        entries.removeIf(Entry::failed);
        Entry wanted = entries.stream()
                .filter(entry -> entry.scenario.sameAs(scenario))
                .findFirst()
                .orElseGet(() -> new Entry(scenario));
        entries.remove(wanted);
        trim(mostBytes - wanted.bytes());
        entries.add(0, wanted);
        return wanted;
    }

    private void trim(long room) {
        long left = room;
        int kept = 1;
        int unfinished = 0;
        for (Iterator<Entry> each = entries.iterator(); each.hasNext(); ) {
            Entry entry = each.next();
            long bytes = entry.bytes();
            if (bytes > left || kept == MOST_SCENARIOS || (!entry.finished() && ++unfinished > MOST_UNFINISHED)) {
                each.remove();
            } else {
                left -= bytes;
                kept++;
            }
        }
    }

    /** One scenario's runs. A first pass can be long, so it holds up only those who want the same scenario. */
    private final class Entry {
        final Scenario scenario;
        private volatile List<SharedRun> runs = List.of();

        Entry(Scenario scenario) {
            this.scenario = scenario;
        }

        synchronized SharedRun any(List<Watcher.Maker> watchers) {
            return runs.stream()
                    .max(Comparator.comparingLong(SharedRun::reached))
                    .orElseGet(() -> begin(watchers));
        }

        synchronized SharedRun watchedBy(Class<? extends Watcher> type, List<Watcher.Maker> watchers) {
            return runs.stream()
                    .filter(run -> run.watcher(type).isPresent())
                    .findFirst()
                    .orElseGet(() -> begin(watchers));
        }

        private SharedRun begin(List<Watcher.Maker> watchers) {
            SharedRun run = new SharedRun(simulator(scenario, watchers));
            runs = Stream.concat(runs.stream(), Stream.of(run)).toList();
            return run;
        }

        long bytes() {
            return runs.stream().mapToLong(SharedRun::bytes).sum();
        }

        boolean finished() {
            return runs.stream().anyMatch(SharedRun::finished);
        }

        boolean failed() {
            return runs.stream().anyMatch(SharedRun::failed);
        }
    }
}
