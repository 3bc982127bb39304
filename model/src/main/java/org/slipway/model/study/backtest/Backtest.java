package org.slipway.model.study.backtest;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Spread;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

/** For each job of a history, the start that was foretold at its submission from what was known then. */
public record Backtest(List<Entry> entries) {
    /** A start this close to a range counts as within it. */
    static final long TOLERANCE = Times.MINUTE;

    /** A history of fewer jobs is short. */
    static final int SHORT = 2000;

    private static final double LEAST_COVERAGE = 0.7;

    /** The learner is fitted again after so many cases or, later on, after a share of all so far. */
    private static final int LEAST_STRIDE = 200;

    private static final int STRIDES_SO_FAR = 20;

    /** All are times. The forecast was made {@code at} the job's submission, or while it waited. */
    public record Entry(String id, long at, long recorded, long p10, long p50, long p90) {
        boolean covered() {
            return p10 - TOLERANCE <= recorded && recorded <= p90 + TOLERANCE;
        }

        double logError(long guess) {
            return LogError.of((double) (guess - at), (double) (recorded - at));
        }
    }

    public static Backtest of(Snapshot snapshot, Past past, Trials trials) {
        List<Visit> visits = Visit.recorded(snapshot, past);
        if (visits.isEmpty()) {
            throw new BadInputException(
                    "a backtest needs a history with the jobs' recorded starts, such as sacct's Submit, Start and End");
        }
        Observer seen = new Observer();
        Case.Collector collector = new Case.Collector(new Trials(trials.threads(), share -> {}, trials.runs()));
        for (int i = 0; i < visits.size(); i++) {
            trials.progress().accept(0.5 * i / visits.size());
            seen.advance(visits.get(i).submit());
            collector.ask(seen, visits.get(i));
            seen.submit(visits.get(i));
        }
        return of(
                collector.cases(),
                0,
                new Trials(trials.threads(), share -> trials.progress().accept(0.5 + share / 2), trials.runs()));
    }

    /** Of the cases from one on. Where each fit falls depends on no later case. */
    static Backtest of(List<Case> cases, int first, Trials trials) {
        List<Integer> fits = IntStream.iterate(first, from -> from < cases.size(), Backtest::nextFit)
                .boxed()
                .toList();
        List<Spread> logs = trials
                .map(
                        fits,
                        from -> Learner.foretell(
                                cases.subList(0, from), cases.subList(from, Math.min(cases.size(), nextFit(from)))))
                .stream()
                .flatMap(List::stream)
                .toList();
        Calibration calibration = new Calibration();
        List<Entry> entries = new ArrayList<>();
        for (Case one : cases.subList(first, cases.size())) {
            Spread wait = calibration.widen(one, logs.get(entries.size()), first + entries.size() < SHORT);
            entries.add(new Entry(
                    one.visit().id(),
                    one.at(),
                    one.visit().start(),
                    one.at() + (long) wait.p10(),
                    one.at() + (long) wait.p50(),
                    one.at() + (long) wait.p90()));
        }
        return new Backtest(List.copyOf(entries));
    }

    private static int nextFit(int from) {
        return from + Math.max(LEAST_STRIDE, from / STRIDES_SO_FAR);
    }

    /** The share of the starts that fell within P10 to P90. */
    public double coverage() {
        return mean(entry -> entry.covered() ? 1 : 0);
    }

    /** The mean of {@code |ln((guess + 600) / (wait + 600))|} for P50. */
    public double logError() {
        return mean(entry -> entry.logError(entry.p50()));
    }

    /** The same for guessing that every job starts at once. */
    public double logErrorOfNoWait() {
        return mean(entry -> entry.logError(entry.at()));
    }

    private double mean(ToDoubleFunction<Entry> figure) {
        return entries.stream().mapToDouble(figure).average().orElse(0);
    }

    public String sentence() {
        return String.format(
                        Locale.ROOT,
                        "P10 to P90 covered %.0f%% of %s, to within a minute. The log error of P50 is %.3f, and that of guessing no wait %.3f.",
                        100 * coverage(),
                        Phrases.count(entries.size(), "start"),
                        logError(),
                        logErrorOfNoWait())
                + doubt(entries.size());
    }

    /** Empty if the forecasts did well enough, on a history of so many jobs; else a further sentence. */
    String doubt(int jobs) {
        String cause = jobs < SHORT ? "The history is too short" : "The history is too erratic";
        if (coverage() < LEAST_COVERAGE) {
            return " " + cause + " for these ranges to be trusted.";
        }
        return logError() > logErrorOfNoWait() ? " " + cause + " for P50 to beat guessing no wait." : "";
    }
}
