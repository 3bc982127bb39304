package org.slipway.model.study.backtest;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Spread;

/** Conformal calibration: each edge of a range is moved by as much as would have left a tenth of the latest waits beyond it. */
final class Calibration {
    private static final int LATEST = 300;
    private static final int FEWEST = 20;

    private record Told(Case asked, Spread logs) {}

    private final PriorityQueue<Told> open = new PriorityQueue<>(
            Comparator.comparingLong((Told told) -> told.asked().visit().start())
                    .thenComparingLong(told -> told.asked().at())
                    .thenComparing(told -> told.asked().visit().id()));
    private final Deque<Double> below = new ArrayDeque<>();
    private final Deque<Double> above = new ArrayDeque<>();

    /** The wait in seconds. Cases must come in order of time. */
    Spread widen(Case asked, Spread logs) {
        while (!open.isEmpty() && open.element().asked().visit().start() < asked.at()) {
            Told told = open.remove();
            remember(below, told.logs().p10() - told.asked().answer());
            long waited = told.asked().visit().start() - told.asked().at();
            remember(
                    above,
                    LogError.logOf((double) Math.max(0, waited - Backtest.TOLERANCE))
                            - told.logs().p90());
        }
        open.add(new Told(asked, logs));
        return new Spread(
                (double) LogError.secondsOf(Math.min(logs.p50(), logs.p10() - margin(below))),
                (double) LogError.secondsOf(logs.p50()),
                (double) LogError.secondsOf(Math.max(logs.p50(), logs.p90() + margin(above))));
    }

    private static void remember(Deque<Double> misses, double miss) {
        misses.addLast(miss);
        if (misses.size() > LATEST) {
            misses.removeFirst();
        }
    }

    private static double margin(Deque<Double> misses) {
        return misses.size() < FEWEST ? 0 : Kin.quantile(misses, LATEST, 0.9);
    }
}
