package org.slipway.model.study.backtest;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slipway.model.time.Times;

/** What has been seen so far of some jobs that have something in common, such as a user. */
final class Kin {
    /** What jobs can have in common. */
    enum By {
        PARTITION,
        SIZE,
        ACCOUNT,
        USER,
        SHAPE,
        BATCH,
        NAME;

        List<Object> key(Visit visit) {
            String account = visit.job().owner().account();
            return switch (this) {
                case PARTITION -> List.of(visit.partition());
                case SIZE -> List.of(visit.partition(), visit.sizeClass());
                case ACCOUNT -> List.of(account);
                case USER -> List.of(visit.user());
                case SHAPE -> List.of(visit.partition(), visit.cores(), visit.limit());
                case BATCH -> List.of(visit.user(), account, visit.cores(), visit.limit());
                case NAME -> List.of(visit.user(), visit.job().name());
            };
        }
    }

    private static final int REMEMBERED = 20;

    /** In order of submission. */
    final Set<Visit> waiting = new LinkedHashSet<>();

    final Set<Visit> running = new LinkedHashSet<>();
    long waitingCores;
    long runningCores;
    double waitingWork;
    long lastSubmit = Times.NONE;
    long lastStart = Times.NONE;

    // The latest last.
    final Deque<Double> waits = new ArrayDeque<>();
    final Deque<Double> sharesOfLimit = new ArrayDeque<>();

    /** How many of them ran at once just after each start, which shows a limit. */
    final Deque<Double> runningAtStarts = new ArrayDeque<>();

    void submitted(Visit visit) {
        waiting.add(visit);
        waitingCores += visit.cores();
        waitingWork += (double) visit.cores() * visit.limit();
        lastSubmit = visit.submit();
    }

    void started(Visit visit) {
        waiting.remove(visit);
        waitingCores -= visit.cores();
        waitingWork -= (double) visit.cores() * visit.limit();
        running.add(visit);
        runningCores += visit.cores();
        lastStart = visit.start();
        remember(waits, (double) (visit.start() - visit.submit()));
        remember(runningAtStarts, running.size());
    }

    void ended(Visit visit) {
        running.remove(visit);
        runningCores -= visit.cores();

        remember(sharesOfLimit, Math.min(1, (double) (visit.end() - visit.start()) / visit.limit()));
    }

    private static void remember(Deque<Double> latest, double value) {
        latest.addLast(value);
        if (latest.size() > REMEMBERED) {
            latest.removeFirst();
        }
    }

    /** The value at a share of the way up the last so many; NaN if there are none. */
    static double quantile(Deque<Double> latest, int count, double share) {
        double[] sorted = new double[Math.min(count, latest.size())];
        Iterator<Double> values = latest.descendingIterator();
        Arrays.setAll(sorted, i -> values.next());
        Arrays.sort(sorted);
        return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round(share * (sorted.length - 1))];
    }
}
