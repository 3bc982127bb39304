package org.slipway.model.study;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Two finished runs of one snapshot in one future. Every difference is the second less the first. */
public record Comparison(
        Side before,
        Side after,
        List<Shift> shifts,
        Effects effects,
        Optional<Fidelity> fidelity,
        AssumedFuture future) {
    /** One of the two, with its plan at the end, whose chart shows the starts that are compared. A history's metrics are means over its {@link Timings}. */
    public record Side(Run run, Plan plan, Metrics metrics, Map<Group, Metrics> groups) {
        private static Side of(Timings<Figures> timings) {
            Run run = timings.first();
            List<Figures> each = timings.each();
            Map<Group, Metrics> groups = new LinkedHashMap<>();
            each.get(0)
                    .groups()
                    .keySet()
                    .forEach(group -> groups.put(
                            group,
                            Metrics.mean(each.stream()
                                    .flatMap(one ->
                                            Stream.ofNullable(one.groups().get(group)))
                                    .toList())));
            return new Side(
                    run,
                    run.planAt(run.end()),
                    Metrics.mean(each.stream().map(Figures::whole).toList()),
                    Collections.unmodifiableMap(groups));
        }

        /** Of the tasks that start after the snapshot, from the shortest. */
        public long[] waits() {
            Tasks tasks = run.tasks();
            return IntStream.range(0, tasks.count())
                    .filter(task -> run.start(task) != Times.NONE
                            && tasks.recordOf(task).running() == null)
                    .mapToLong(task -> run.start(task) - tasks.recordOf(task).submit())
                    .sorted()
                    .toArray();
        }

        /** The mean number of busy cores in each of some equal stretches, from the snapshot's time. */
        public double[] use(long until, int buckets) {
            double length = (double) Math.max(1, until - run.begin()) / buckets;
            double[] busy = new double[buckets];
            for (int task = 0; task < run.tasks().count(); task++) {
                if (run.start(task) != Times.NONE) {
                    double from = Math.max(0, (run.start(task) - run.begin()) / length);
                    double to = Math.min(buckets, (run.end(task) - run.begin()) / length);
                    long cores = run.holds(task, Resource.CORES);
                    for (int bucket = (int) from; bucket < to; bucket++) {
                        busy[bucket] += cores * (Math.min(to, bucket + 1.0) - Math.max(from, bucket));
                    }
                }
            }
            return busy;
        }
    }

    private record Figures(Metrics whole, Map<Group, Metrics> groups, List<Replayed> pairs) {}

    /** What winners and losers are told by. */
    public enum By {
        JOB,
        USER,
        ACCOUNT,
        SIZE,
        PARTITION,
        QOS,
        RESOURCE;

        /** Empty for jobs and users, which have no metrics of their own. */
        public Optional<Grouping> grouping() {
            return Stream.of(Grouping.values())
                    .filter(one -> one.name().equals(name()))
                    .findFirst();
        }

        public String label() {
            return this == QOS ? name() : name().toLowerCase(Locale.ROOT);
        }
    }

    /** The tasks of one user or group that start in both runs, with their mean waits. */
    public record Party(String name, int tasks, int sooner, int later, long before, long after) {}

    /** The past tells how close the unchanged replay of a history comes to what happened. */
    public static Comparison of(Scenario before, Scenario after, Past past, Trials trials) {
        AssumedFuture known = AssumedFuture.of(AssumedFuture.Kind.KNOWN, List.of(before, after), past);
        return ofEach(before, List.of(after), known, past, trials).get(0);
    }

    /** Of each of some scenarios with the same first one, which is run once. */
    public static List<Comparison> ofEach(
            Scenario before, List<Scenario> others, AssumedFuture future, Past past, Trials trials) {
        List<Scenario> scenarios = Stream.concat(Stream.of(before), others.stream())
                .map(future::applyTo)
                .toList();
        if (others.stream()
                .anyMatch(
                        other -> before.firstDifference(other) > before.edited().now())) {
            // That one then goes on from one of the first's checkpoints.
            trials.one(() -> trials.shared(scenarios.get(0)));
        }
        List<Recorded> record = Recorded.of(before.base().jobs(), past.waits());
        Function<Run, Figures> keep = run ->
                new Figures(future.metrics(run), Group.measured(run, future.until(run)), Replayed.of(run, record));
        List<Timings<Figures>> timings = Timings.ofEach(scenarios, keep, trials);
        List<Side> sides = trials.map(timings, Side::of);
        Optional<Fidelity> fidelity =
                record.isEmpty() ? Optional.empty() : fidelity(before, timings.get(0), record, trials);
        return sides.stream()
                .skip(1)
                .map(side -> {
                    List<Shift> shifts = Shift.between(sides.get(0).run(), side.run());
                    return new Comparison(sides.get(0), side, shifts, Effects.of(shifts), fidelity, future);
                })
                .toList();
    }

    private static Optional<Fidelity> fidelity(
            Scenario before, Timings<Figures> made, List<Recorded> record, Trials trials) {
        Scenario asRecorded = keepsJobs(before) ? before : Scenario.of(before.base());
        return Fidelity.of(
                made.first().scenario().sameAs(asRecorded)
                        ? made.each().stream().map(Figures::pairs).toList()
                        : Timings.ofEach(List.of(asRecorded), run -> Replayed.of(run, record), trials)
                                .get(0)
                                .each());
    }

    /** When the two scenarios' edits act. */
    public ChangeSpan change() {
        return ChangeSpan.of(List.of(before.run().scenario(), after.run().scenario()));
    }

    /** Why these runs cannot tell what the change does, if they cannot. */
    public Optional<String> unknown() {
        boolean same =
                before.run().scenario().edits().equals(after.run().scenario().edits());
        return same
                ? Optional.empty()
                : change().unknownIn(before.run(), before.metrics().until());
    }

    /** What happens to starts. A change that meets no job is not said to move none. */
    public String sentence() {
        return unknown().map(effects::sentenceDespite).orElseGet(effects::sentence);
    }

    /** The input's own tasks whose start moves, from the greatest loser to the greatest winner. */
    public List<Shift> moved() {
        return shifts.stream()
                .filter(shift -> shift.delay() != 0 && !AssumedFuture.isAssumed(shift.job()))
                .sorted(Comparator.comparingLong(Shift::delay).reversed())
                .toList();
    }

    /** From the greatest loser to the greatest winner; sizes from the smallest. */
    public List<Party> parties(By by) {
        Map<String, List<Shift>> groups = shifts.stream()
                .filter(Shift::startsInBoth)
                .sorted(Comparator.comparingInt(shift -> shift.job().request().cores()))
                .collect(Collectors.groupingBy(shift -> name(shift, by), LinkedHashMap::new, Collectors.toList()));
        Stream<Party> parties = groups.entrySet().stream().map(group -> party(group.getKey(), group.getValue()));
        Comparator<Party> byGain = Comparator.comparingLong(party -> party.before() - party.after());
        return (by == By.SIZE ? parties : parties.sorted(byGain.thenComparing(Party::name))).toList();
    }

    /** Recorded waits go by the jobs' numbers. */
    private static boolean keepsJobs(Scenario scenario) {
        return scenario.edited().jobs().equals(scenario.base().jobs());
    }

    /** By the name of a job or a party: how much longer it waits in the replay than it did, on average. Empty but for a history. */
    public Map<String, Double> replayErrors(By by) {
        Map<String, Long> misses = fidelity.map(Fidelity::misses).orElse(Map.of());
        return shifts.stream()
                .filter(shift -> misses.containsKey(shift.job().id()))
                .collect(Collectors.groupingBy(
                        shift -> name(shift, by),
                        Collectors.averagingLong(
                                shift -> misses.getOrDefault(shift.job().id(), 0L))));
    }

    private static Party party(String name, List<Shift> members) {
        int tasks = members.size();
        long submits = members.stream().mapToLong(shift -> shift.job().submit()).sum();
        long before = members.stream().mapToLong(Shift::before).sum() - submits;
        long after = members.stream().mapToLong(Shift::after).sum() - submits;
        int sooner = Shift.count(members, delay -> delay < 0);
        return new Party(name, tasks, sooner, Shift.count(members, delay -> delay > 0), before / tasks, after / tasks);
    }

    private String name(Shift shift, By by) {
        String name = by.grouping()
                .map(grouping -> grouping.of(after.run().snapshot(), shift.job()))
                .orElseGet(() -> by == By.JOB ? shift.id() : shift.job().owner().user());
        return name.isEmpty() ? Group.UNKNOWN : name;
    }

    /** The end of the time that the metrics of either run cover. */
    public long until() {
        long last = Math.max(before.metrics().until(), after.metrics().until());
        return Math.max(before.run().begin() + Times.MINUTE, last);
    }
}
