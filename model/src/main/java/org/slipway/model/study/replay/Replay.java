package org.slipway.model.study.replay;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Grouping;
import org.slipway.model.study.Recorded;
import org.slipway.model.study.Replayed;
import org.slipway.model.study.Timings;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

/**
 * A history's runs beside what was recorded. A job that one never starts counts as waiting to its end.
 *
 * @param run the first of the {@link Timings}
 * @param pairs of all of them together
 * @param neverStarted the most in any
 * @param meanWaits of each
 */
public record Replay(Run run, List<Replayed> pairs, int neverStarted, List<Double> meanWaits) {
    private record Single(List<Replayed> pairs, int neverStarted) {
        static Single of(Run run, List<Recorded> record) {
            List<Replayed> found = Replayed.of(run, record);
            long end = run.end();
            List<Replayed> pairs = found.stream()
                    .map(pair -> pair.started()
                            ? pair
                            : new Replayed(
                                    pair.real(), Math.max(end, pair.real().submit())))
                    .toList();
            return new Single(
                    pairs, (int) found.stream().filter(pair -> !pair.started()).count());
        }
    }

    private record Load(long from, long to, double amount) {}

    /** What jobs are told apart by. */
    public enum By {
        WEEK,
        PARTITION,
        SIZE
    }

    /** The jobs of one week, partition or size. */
    public record Part(String name, ReplayError error) {}

    public static Replay of(Scenario scenario, Past past, Trials trials) {
        return ofEach(List.of(scenario), record(scenario.base(), past), trials).get(0);
    }

    /** The jobs that ran to an end. */
    static List<Recorded> record(Snapshot base, Past past) {
        List<Recorded> all = Recorded.of(base.jobs(), past.waits()).stream()
                .filter(Recorded::finished)
                .toList();
        if (all.isEmpty()) {
            throw new BadInputException(
                    "this is no history with recorded starts; open the output of sacct, with Submit, Start and End, and no queue");
        }
        return all;
    }

    static List<Replay> ofEach(List<Scenario> scenarios, List<Recorded> record, Trials trials) {
        return Timings.ofEach(scenarios, run -> Single.of(run, record), trials).stream()
                .map(timings -> new Replay(
                        timings.first(),
                        timings.each().stream()
                                .flatMap(one -> one.pairs().stream())
                                .toList(),
                        timings.each().stream()
                                .mapToInt(Single::neverStarted)
                                .max()
                                .orElseThrow(),
                        timings.each().stream()
                                .map(one -> Replayed.meanWait(one.pairs()))
                                .toList()))
                .toList();
    }

    public ReplayError error() {
        return ReplayError.of(pairs, meanWaits.size());
    }

    ReplayError error(Predicate<Recorded> chosen) {
        return ReplayError.of(
                pairs.stream().filter(pair -> chosen.test(pair.real())).toList(), meanWaits.size());
    }

    /** Weeks in order, and sizes from the smallest. */
    public List<Part> parts(By by) {
        Stream<Replayed> ordered = by == By.SIZE
                ? pairs.stream()
                        .sorted(Comparator.comparingInt(
                                pair -> pair.real().job().request().cores()))
                : pairs.stream();
        Map<String, List<Replayed>> groups = ordered.collect(
                Collectors.groupingBy(pair -> name(by, pair.real()), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> new Part(group.getKey(), ReplayError.of(group.getValue(), meanWaits.size())))
                .toList();
    }

    private String name(By by, Recorded real) {
        Snapshot base = run.scenario().base();
        return switch (by) {
            case WEEK -> {
                long week = Math.max(0, real.submit() - base.now()) / (7 * Times.DAY);
                yield (week + 1) + ", from " + base.timeBase().brief(base.now() + week * 7 * Times.DAY);
            }
            case PARTITION -> Grouping.PARTITION.of(base, real.job());
            case SIZE -> Grouping.SIZE.of(base, real.job());
        };
    }

    /** The last end in either. */
    public long end() {
        return pairs.stream()
                .mapToLong(pair -> Math.max(pair.real().start(), pair.start())
                        + pair.real().job().runTime())
                .reduce(run.begin() + 1, Math::max);
    }

    /** The mean cores that the jobs ask for and hold, in each of some equal stretches from the beginning to the {@link #end}. */
    public double[] busy(boolean recorded, int stretches) {
        // Those that ran when the replay began are in no pair, and alike in both.
        Stream<Load> underWay = run.scenario().base().jobs().stream()
                .flatMap(job -> Stream.ofNullable(job.running()).map(running -> new Recorded(job, running.start())))
                .map(one -> new Load(one.start(), one.end(), one.job().request().cores()));
        Stream<Load> started = pairs.stream()
                .map(pair -> new Load(
                        start(pair, recorded),
                        start(pair, recorded) + pair.real().job().runTime(),
                        (double) pair.real().job().request().cores() / meanWaits.size()));
        return overTime(stretches, Stream.concat(underWay, started));
    }

    /** The same for the number of jobs that wait. */
    public double[] waiting(boolean recorded, int stretches) {
        return overTime(
                stretches,
                pairs.stream()
                        .map(pair -> new Load(pair.real().submit(), start(pair, recorded), 1.0 / meanWaits.size())));
    }

    private static long start(Replayed pair, boolean recorded) {
        return recorded ? pair.real().start() : pair.start();
    }

    private double[] overTime(int stretches, Stream<Load> loads) {
        double length = (double) (end() - run.begin()) / stretches;
        double[] means = new double[stretches];
        loads.forEachOrdered(load -> {
            double first = Math.max(0, (double) (load.from() - run.begin()) / length);
            double last = Math.min(stretches, (double) (load.to() - run.begin()) / length);
            for (int at = (int) first; at < last; at++) {
                means[at] += load.amount() * (Math.min(last, at + 1.0) - Math.max(first, at));
            }
        });
        return means;
    }

    /** The error, whether to trust the replay, and where it parts from the record. */
    public String sentence() {
        ReplayError all = error();
        return "Replayed, the " + Phrases.count(all.jobs(), "job") + " have " + all.text() + ". "
                + (neverStarted == 0 ? "" : "The replay never starts " + Phrases.count(neverStarted) + " of them. ")
                + (all.trustworthy()
                        ? "That is near enough to try a what-if on."
                        : "That is too far off to trust a what-if on it.")
                + parting() + (meanWaits.size() < 2 ? "" : " " + Timings.spread(meanWaits));
    }

    private String parting() {
        Map<Long, Long> byDay = pairs.stream()
                .collect(Collectors.groupingBy(
                        pair -> Times.floor(pair.real().submit(), Times.DAY),
                        TreeMap::new,
                        Collectors.summingLong(Replay::miss)));
        Map<String, Long> byUser = pairs.stream()
                .collect(Collectors.groupingBy(
                        pair -> pair.real().job().owner().user(), TreeMap::new, Collectors.summingLong(Replay::miss)));
        long total = pairs.stream().mapToLong(Replay::miss).sum();
        if (total == 0) {
            return "";
        }
        Map.Entry<Long, Long> day = Collections.max(byDay.entrySet(), Map.Entry.comparingByValue());
        Map.Entry<String, Long> user = Collections.max(byUser.entrySet(), Map.Entry.comparingByValue());
        return " They part most over the jobs submitted in the day from "
                + run.snapshot().timeBase().brief(day.getKey()) + " (" + 100 * day.getValue() / total
                + "% of the error)"
                + (byUser.size() < 2 || user.getKey().isEmpty()
                        ? "."
                        : ", and over those of " + user.getKey() + " (" + 100 * user.getValue() / total + "%).");
    }

    private static long miss(Replayed pair) {
        return Math.abs(pair.miss());
    }
}
