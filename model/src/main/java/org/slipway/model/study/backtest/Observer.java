package org.slipway.model.study.backtest;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.slipway.model.time.Times;

/**
 * Watches a record go by, as someone would who ran {@code squeue} all the time. All that a forecast knows comes from here,
 * and here a start or an end is seen only once its second is over.
 */
final class Observer {
    private static final int DAYS_OF_CAPACITY = 14;

    private final Map<Kin.By, Map<List<Object>, Kin>> kin = new EnumMap<>(Kin.By.class);
    private final PriorityQueue<Visit> toStart = new PriorityQueue<>(Comparator.comparingLong(Visit::start)
            .thenComparingLong(Visit::submit)
            .thenComparing(Visit::id));
    private final PriorityQueue<Visit> toEnd =
            new PriorityQueue<>(Comparator.comparingLong(Visit::end).thenComparing(Visit::id));
    private final Map<Visit, Double> expectedShares = new HashMap<>();

    /** By partition and day: the most cores that ran at once. */
    private final Map<String, NavigableMap<Long, Long>> peaks = new HashMap<>();

    private long now = Times.NONE;

    long now() {
        return now;
    }

    Kin kin(Kin.By by, Visit visit) {
        return kin.computeIfAbsent(by, any -> new HashMap<>()).computeIfAbsent(by.key(visit), any -> new Kin());
    }

    void advance(long time) {
        now = time;
        while (true) {
            long start = toStart.isEmpty() ? Times.FOREVER : toStart.element().start();
            long end = toEnd.isEmpty() ? Times.FOREVER : toEnd.element().end();
            if (Math.min(start, end) >= time) {
                return;
            }
            if (end <= start) {
                Visit ended = toEnd.remove();
                tell(ended, Kin::ended);
                expectedShares.remove(ended);
            } else {
                start(toStart.remove());
            }
        }
    }

    private void start(Visit visit) {
        tell(visit, Kin::started);
        toEnd.add(visit);
        peaks.computeIfAbsent(visit.partition(), any -> new TreeMap<>())
                .merge(Math.floorDiv(visit.start(), Times.DAY), kin(Kin.By.PARTITION, visit).runningCores, Math::max);
    }

    void submit(Visit visit) {
        expectedShares.put(visit, usualShare(visit));
        tell(visit, Kin::submitted);
        toStart.add(visit);
    }

    private void tell(Visit visit, BiConsumer<Kin, Visit> event) {
        for (Kin.By by : Kin.By.values()) {
            event.accept(kin(by, visit), visit);
        }
    }

    /** The cores that the job's partition has lately shown itself to have. A configuration would not know of outages. */
    long capacity(Visit visit) {
        long lately =
                peaks.getOrDefault(visit.partition(), Collections.emptyNavigableMap()).descendingMap().values().stream()
                        .limit(DAYS_OF_CAPACITY)
                        .reduce(0L, Math::max);
        return Math.max(lately, Math.max(visit.cores(), kin(Kin.By.PARTITION, visit).runningCores));
    }

    /** How long a job is likely to run, going by the share of their limits that its closest kin had used when it came. */
    long expectedRun(Visit visit) {
        Double share = expectedShares.get(visit);
        return Math.max(1, Math.round(visit.limit() * (share == null ? usualShare(visit) : share)));
    }

    /** A job that has outlived its expectation is given half of what its limit leaves. */
    long expectedRest(Visit running) {
        long elapsed = now - running.start();
        long rest = expectedRun(running) - elapsed;
        return Math.max(1, rest > 0 ? rest : (running.limit() - elapsed) / 2);
    }

    private double usualShare(Visit visit) {
        return Stream.of(Kin.By.BATCH, Kin.By.USER, Kin.By.PARTITION)
                .mapToDouble(by -> Kin.quantile(kin(by, visit).sharesOfLimit, 5, 0.5))
                .filter(share -> !Double.isNaN(share))
                .findFirst()
                .orElse(1);
    }
}
