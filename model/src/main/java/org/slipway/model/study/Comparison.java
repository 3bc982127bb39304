package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** Two finished runs of one snapshot. Every difference is the second less the first. */
public record Comparison(Side before, Side after, List<Shift> shifts, Effects effects, Optional<Fidelity> fidelity) {
    /** One of the two, with its plan at the end, whose chart shows the starts that are compared. */
    public record Side(Run run, Plan plan, Metrics metrics) {
        static Side of(Run run) {
            return new Side(run, run.planAt(run.end()), Metrics.of(run));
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

    /** What winners and losers are told by. */
    public enum By {
        JOB,
        USER,
        ACCOUNT,
        SIZE
    }

    /** The tasks of one user, account or size that start in both runs, with their mean waits. */
    public record Party(String name, int tasks, int sooner, int later, long before, long after) {}

    /** The past tells how close the unchanged replay of a history comes to what happened. */
    public static Comparison of(Scenario before, Scenario after, Past past, Trials trials) {
        boolean checked = !past.waits().isEmpty();
        List<Scenario> scenarios = new ArrayList<>(List.of(before, after));
        if (checked && !before.edits().isEmpty()) {
            scenarios.add(0, Scenario.of(before.base()));
        }
        if (before.firstDifference(after) > before.edited().now()) {
            // The second then goes on from one of the first's checkpoints.
            trials.one(() -> trials.shared(before));
        }
        List<Side> sides = trials.map(scenarios, scenario -> Side.of(trials.shared(scenario)));
        Side first = sides.get(sides.size() - 2);
        Side second = sides.get(sides.size() - 1);
        List<Shift> shifts = Shift.between(first.run(), second.run());
        Optional<Fidelity> fidelity = checked ? Fidelity.of(sides.get(0).run(), past.waits()) : Optional.empty();
        return new Comparison(first, second, shifts, Effects.of(shifts), fidelity);
    }

    /** The tasks whose start moves, from the greatest loser to the greatest winner. */
    public List<Shift> moved() {
        return shifts.stream()
                .filter(shift -> shift.delay() != 0)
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

    private static Party party(String name, List<Shift> members) {
        int tasks = members.size();
        long submits = members.stream().mapToLong(shift -> shift.job().submit()).sum();
        long before = members.stream().mapToLong(Shift::before).sum() - submits;
        long after = members.stream().mapToLong(Shift::after).sum() - submits;
        int sooner = Shift.count(members, delay -> delay < 0);
        return new Party(name, tasks, sooner, Shift.count(members, delay -> delay > 0), before / tasks, after / tasks);
    }

    private static String name(Shift shift, By by) {
        long most = 1;
        while (most < shift.job().request().cores()) {
            most *= 4;
        }
        String name = switch (by) {
            case JOB -> shift.id();
            case USER -> shift.job().owner().user();
            case ACCOUNT -> shift.job().owner().account();
            case SIZE -> most == 1 ? "1 core" : (most / 4 + 1) + " to " + most + " cores";
        };
        return name.isEmpty() ? "unknown" : name;
    }

    /** The end of the time that the metrics of either run cover. */
    public long until() {
        long last = Math.max(before.metrics().until(), after.metrics().until());
        return Math.max(before.run().begin() + Times.MINUTE, last);
    }
}
