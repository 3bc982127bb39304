package org.slipway.model.study.backtest;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Gates;

/** The forecast where a site's history is open: the backtest's method, asked about the jobs that wait now. */
public final class LearnedForecast {
    private static final int FEWEST_JOBS = 500;
    private static final int LATEST_JOBS = 6000;

    /** How many of the latest cases show how well the method does here. */
    private static final int TRIED = 1500;

    private LearnedForecast() {}

    /** Whether a history is open that is long enough to learn from. */
    public static boolean possible(Scenario scenario, Past past) {
        return record(scenario.base(), past).size() >= FEWEST_JOBS;
    }

    /** A trace is there to be run under other policies than the one that made its record. */
    private static List<Visit> record(Snapshot base, Past past) {
        return base.timeBase().trace() && !past.waits().isEmpty() ? List.of() : Visit.recorded(base, past);
    }

    /** As {@link Forecast#of}, which still answers for a what-if, and for jobs that a history cannot speak for. */
    public static Forecast of(Scenario scenario, Past past, long at, int runs, Trials trials) {
        Snapshot base = scenario.base();
        boolean replays = !past.waits().isEmpty();
        long now = replays ? at : base.now();
        List<Visit> record = record(base, past).stream()
                .filter(visit -> visit.submit() <= now)
                .toList();
        if (record.isEmpty() || runs < 1) {
            return Forecast.of(scenario, past, at, runs, trials);
        }
        if (record.size() < FEWEST_JOBS || !scenario.edits().isEmpty()) {
            String cause = scenario.edits().isEmpty()
                    ? "the history has fewer than " + FEWEST_JOBS + " jobs"
                    : "the history knows nothing of the edits";
            return remarked(
                    Forecast.of(scenario, past, at, runs, trials), "The ranges are not calibrated, as " + cause + ".");
        }
        Forecast learned;
        try {
            learned = learn(replays ? record : withQueue(record, base), now, trials);
        } catch (BadInputException e) {
            return remarked(
                    Forecast.of(scenario, past, at, runs, trials),
                    "The ranges are not calibrated: " + e.getMessage() + ".");
        }
        return replays
                ? remarked(learned, "These are the jobs that really waited then. " + learned.learning())
                : merged(Forecast.of(scenario, past, at, runs, trials), learned, base);
    }

    private static Forecast remarked(Forecast forecast, String remark) {
        return new Forecast(forecast.runs(), forecast.basis(), forecast.entries(), remark);
    }

    private static List<Visit> withQueue(List<Visit> record, Snapshot snapshot) {
        Tasks tasks = new Tasks(snapshot.jobs());
        List<Visit> present = IntStream.range(0, tasks.count())
                .filter(task -> tasks.recordOf(task).submit() <= snapshot.now()
                        && !tasks.recordOf(task).gates().held())
                .mapToObj(task -> Visit.underWay(tasks.id(task), tasks.recordOf(task)))
                .toList();
        Set<String> listed = present.stream().map(Visit::id).collect(Collectors.toSet());
        return Stream.concat(record.stream().filter(visit -> !listed.contains(visit.id())), present.stream())
                .sorted(Comparator.comparingLong(Visit::submit))
                .toList();
    }

    /** Most jobs in a queue have waited already, so the lessons are of such jobs too. */
    private static Forecast learn(List<Visit> visits, long now, Trials trials) {
        Observer seen = new Observer();
        Case.Collector collector = new Case.Collector(trials);
        SplittableRandom dice = new SplittableRandom(1);
        for (int i = 0; i < visits.size(); i++) {
            Visit visit = visits.get(i);
            seen.advance(visit.submit());
            seen.submit(visit);
            if (i >= visits.size() - LATEST_JOBS) {
                Set<Visit> waiting = seen.kin(Kin.By.PARTITION, visit).waiting;
                collector.ask(
                        seen,
                        waiting.stream()
                                .skip(dice.nextInt(waiting.size()))
                                .findFirst()
                                .orElseThrow());
            }
        }
        int lessons = collector.cases().size();
        seen.advance(now);
        List<Visit> waiting =
                visits.stream().filter(visit -> visit.start() > now).toList();
        waiting.forEach(visit -> collector.ask(seen, visit));
        // In a short history, the first half of the cases only calibrates.
        int first = Math.max(0, lessons - TRIED);
        int scored = Math.max(lessons / 2, first);
        List<Backtest.Entry> told =
                Backtest.of(collector.cases(), first, trials).entries();
        Backtest tried = new Backtest(told.subList(scored - first, lessons - first).stream()
                .filter(entry -> entry.recorded() < now || entry.p90() + Backtest.TOLERANCE < now)
                .toList());
        List<Forecast.Entry> entries = IntStream.range(0, waiting.size())
                .mapToObj(i -> entry(waiting.get(i), told.get(lessons - first + i)))
                .toList();
        return new Forecast(
                0,
                "",
                entries,
                "The ranges are learned from the history, in which P10 to P90 covered "
                        + Math.round(100 * tried.coverage()) + "% of the last "
                        + Phrases.count(tried.entries().size(), "forecast") + " for waiting jobs."
                        + tried.doubt(lessons));
    }

    private static Forecast.Entry entry(Visit visit, Backtest.Entry told) {
        return new Forecast.Entry(visit.id(), visit.job(), told.p10(), told.p50(), told.p90(), true);
    }

    private static Forecast merged(Forecast sampled, Forecast learned, Snapshot snapshot) {
        Map<String, Forecast.Entry> byId = learned.entries().stream()
                .collect(Collectors.toMap(Forecast.Entry::id, entry -> entry, (one, other) -> one));
        List<Forecast.Entry> entries = sampled.entries().stream()
                .map(entry -> Optional.ofNullable(byId.get(entry.id()))
                        .filter(other -> !knownBetter(entry, other, snapshot))
                        .orElse(entry))
                .toList();
        return new Forecast(sampled.runs(), sampled.basis(), entries, learned.learning());
    }

    /** Whether the snapshot says something of a job that no history could: that it starts now or never, or what it waits for. */
    private static boolean knownBetter(Forecast.Entry sampled, Forecast.Entry learned, Snapshot snapshot) {
        Gates gates = sampled.job().gates();
        long until = learned.p90() + sampled.job().limit();
        return sampled.p50() == Times.NONE
                || sampled.p90() == snapshot.now()
                || gates.begin() > snapshot.now()
                || !gates.reservation().isEmpty()
                || !gates.dependency().conditions().isEmpty()
                || snapshot.occurrences().stream().anyMatch(one -> one.start() > snapshot.now() && one.start() < until);
    }
}
