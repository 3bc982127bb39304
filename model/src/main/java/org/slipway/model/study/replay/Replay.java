package org.slipway.model.study.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Grouping;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A run of a history beside what was recorded. */
public record Replay(Run run, List<Pair> pairs, int neverStarted) {
    /** One job in both. One that the replay never starts counts as waiting to its end. */
    public record Pair(Recorded real, long replayedStart) {
        long replayedWait() {
            return replayedStart - real.submit();
        }
    }

    /** What jobs are told apart by. */
    public enum By {
        WEEK,
        PARTITION,
        SIZE
    }

    /** The jobs of one week, partition or size. */
    public record Part(String name, ReplayError error) {}

    public static Replay of(Scenario scenario, Past past, Trials trials) {
        List<Recorded> record = Recorded.of(scenario.base(), past);
        return of(trials.map(List.of(scenario), trials::shared).get(0), record);
    }

    static Replay of(Run run, List<Recorded> record) {
        Map<String, Long> starts = new HashMap<>();
        List<Job> jobs = run.tasks().jobs();
        IntStream.range(0, jobs.size())
                .forEach(job ->
                        starts.put(jobs.get(job).id(), run.start(run.tasks().first(job))));
        List<Pair> pairs = new ArrayList<>();
        int never = 0;
        for (Recorded real : record) {
            Long start = starts.get(real.job().id());
            // One that ran when the replay began was given its real start.
            if (start != null && real.job().running() == null) {
                never += start == Times.NONE ? 1 : 0;
                pairs.add(new Pair(real, start == Times.NONE ? Math.max(run.end(), real.submit()) : start));
            }
        }
        return new Replay(run, pairs, never);
    }

    public ReplayError error() {
        return ReplayError.of(pairs);
    }

    ReplayError error(Predicate<Recorded> chosen) {
        return ReplayError.of(
                pairs.stream().filter(pair -> chosen.test(pair.real())).toList());
    }

    /** Weeks in order, and sizes from the smallest. */
    public List<Part> parts(By by) {
        Stream<Pair> ordered = by == By.SIZE
                ? pairs.stream()
                        .sorted(Comparator.comparingInt(
                                pair -> pair.real().job().request().cores()))
                : pairs.stream();
        Map<String, List<Pair>> groups = ordered.collect(
                Collectors.groupingBy(pair -> name(by, pair.real()), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> new Part(group.getKey(), ReplayError.of(group.getValue())))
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
                .mapToLong(pair -> Math.max(pair.real().start(), pair.replayedStart())
                        + pair.real().job().runTime())
                .reduce(run.begin() + 1, Math::max);
    }

    /** The mean cores that the jobs ask for and hold, in each of some equal stretches from the beginning to the {@link #end}. */
    public double[] busy(boolean recorded, int stretches) {
        return overTime(
                stretches,
                pair -> start(pair, recorded),
                pair -> start(pair, recorded) + pair.real().job().runTime(),
                pair -> pair.real().job().request().cores());
    }

    /** The same for the number of jobs that wait. */
    public double[] waiting(boolean recorded, int stretches) {
        return overTime(stretches, pair -> pair.real().submit(), pair -> start(pair, recorded), pair -> 1);
    }

    private static long start(Pair pair, boolean recorded) {
        return recorded ? pair.real().start() : pair.replayedStart();
    }

    private double[] overTime(
            int stretches, ToLongFunction<Pair> from, ToLongFunction<Pair> to, ToIntFunction<Pair> amount) {
        double length = (double) (end() - run.begin()) / stretches;
        double[] means = new double[stretches];
        for (Pair pair : pairs) {
            double first = Math.max(0, (double) (from.applyAsLong(pair) - run.begin()) / length);
            double last = Math.min(stretches, (double) (to.applyAsLong(pair) - run.begin()) / length);
            for (int at = (int) first; at < last; at++) {
                means[at] += amount.applyAsInt(pair) * (Math.min(last, at + 1.0) - Math.max(first, at));
            }
        }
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
                + parting();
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

    private static long miss(Pair pair) {
        return Math.abs(pair.replayedStart() - pair.real().start());
    }
}
