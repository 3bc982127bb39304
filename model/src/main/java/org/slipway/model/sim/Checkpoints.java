package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Copies of the scheduler's state along a run, thinned to a budget as the run grows. */
final class Checkpoints {
    private static final int MOST = 512;
    /** Jobs and tasks over all copies: some tens of megabytes. */
    private static final long MOST_WEIGHT = 2_000_000;

    /** Copying so many jobs and tasks costs about as much as a step. */
    private static final long STEP_WEIGHT = 128;

    private List<Checkpoint> kept = new ArrayList<>();
    private long weight;
    /** A power of two. */
    private long spacing = 1;

    private long steps;

    /** Begins with some of another run's. */
    void inherit(Collection<Checkpoint> earlier) {
        kept.addAll(earlier);
        weight = kept.stream().mapToLong(one -> one.state().weight()).sum();
    }

    /** Notes a step of the run, and copies the state if one is due. */
    void step(EventLoop loop) {
        if ((steps++ & (spacing - 1)) != 0) {
            return;
        }
        Checkpoint checkpoint = loop.checkpoint();
        kept.add(checkpoint);
        weight += checkpoint.state().weight();
        spacing = Math.max(spacing, Long.highestOneBit(checkpoint.state().weight() / STEP_WEIGHT));
        if (kept.size() > 2 && (kept.size() > MOST || weight > MOST_WEIGHT)) {
            kept = IntStream.range(0, kept.size())
                    .filter(i -> i % 2 == 0)
                    .mapToObj(kept::get)
                    .collect(Collectors.toCollection(ArrayList::new));
            weight = kept.stream().mapToLong(one -> one.state().weight()).sum();
            spacing *= 2;
        }
    }

    long weight() {
        return weight;
    }

    NavigableMap<Long, Checkpoint> byTime() {
        NavigableMap<Long, Checkpoint> byTime = new TreeMap<>();
        kept.forEach(checkpoint -> byTime.put(checkpoint.now(), checkpoint));
        return byTime;
    }
}
