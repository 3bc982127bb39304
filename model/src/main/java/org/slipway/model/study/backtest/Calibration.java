package org.slipway.model.study.backtest;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Spread;

/** Conformal calibration: each edge of a range is moved by as much as would have left a tenth of the latest waits beyond it. */
final class Calibration {
    private static final int LATEST = 300;
    private static final int FEWEST = 20;
    private static final int LATEST_MEDIANS = 100;

    private record Told(Case asked, Spread logs) {
        double beyond(long start) {
            return LogError.logOf((double) Math.max(0, start - asked.at() - Backtest.TOLERANCE)) - logs.p90();
        }

        /** By how much the median is nearer to a wait than guessing none is. */
        double gain(long wait) {
            return LogError.of(0, (double) wait) - LogError.of((double) LogError.secondsOf(logs.p50()), (double) wait);
        }
    }

    private final PriorityQueue<Told> open = new PriorityQueue<>(
            Comparator.comparingLong((Told told) -> told.asked().visit().start())
                    .thenComparingLong(told -> told.asked().at())
                    .thenComparing(told -> told.asked().visit().id()));
    private final Deque<Double> below = new ArrayDeque<>();
    private final Deque<Double> above = new ArrayDeque<>();
    private final Deque<Double> gains = new ArrayDeque<>();

    /**
     * The wait in seconds. Cases must come in order of time.
     *
     * @param young whether the learner has had few lessons. Its median must then earn its place, and jobs that still wait count too.
     */
    Spread widen(Case asked, Spread logs, boolean young) {
        long now = asked.at();
        while (!open.isEmpty() && open.element().asked().visit().start() < now) {
            Told told = open.remove();
            long start = told.asked().visit().start();
            remember(below, told.logs().p10() - told.asked().answer(), LATEST);
            remember(above, told.beyond(start), LATEST);
            remember(gains, told.gain(start - told.asked().at()), LATEST_MEDIANS);
        }
        double median = young && worseThanNoWait(now) ? LogError.logOf(0) : logs.p50();
        double raised = logs.p90() + margin(young ? withOverdue(now) : above);
        open.add(new Told(asked, logs));
        return new Spread(
                (double) LogError.secondsOf(Math.min(median, logs.p10() - margin(below))),
                (double) LogError.secondsOf(median),
                (double) LogError.secondsOf(Math.max(logs.p50(), raised)));
    }

    /** A job that still waits is taken to be halfway. The sum is sorted, since the order of the open ones depends on later starts. */
    private boolean worseThanNoWait(long now) {
        return Stream.concat(
                                gains.stream(),
                                open.stream()
                                        .map(told -> told.gain(
                                                2 * (now - told.asked().at()))))
                        .mapToDouble(Double::doubleValue)
                        .sorted()
                        .sum()
                < 0;
    }

    /** A job that has outwaited its range is a miss already, by at least so much. */
    private Deque<Double> withOverdue(long now) {
        Deque<Double> misses = new ArrayDeque<>(above);
        open.stream().map(told -> told.beyond(now)).filter(miss -> miss > 0).forEach(misses::add);
        return misses;
    }

    private static void remember(Deque<Double> misses, double miss, int most) {
        misses.addLast(miss);
        if (misses.size() > most) {
            misses.removeFirst();
        }
    }

    private static double margin(Deque<Double> misses) {
        return misses.size() < FEWEST ? 0 : Kin.quantile(misses, misses.size(), 0.9);
    }
}
