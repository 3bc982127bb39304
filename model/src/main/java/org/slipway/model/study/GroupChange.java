package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.time.Times;

/**
 * What a scenario does to one metric of one group.
 *
 * @param tasks how many of the group's tasks wait, in the second run
 */
public record GroupChange(Group group, int tasks, Metric metric, double before, double after, Standing standing) {
    private static final double FELT_SHARE = 0.02;

    /** How far a change can be believed, the most first. */
    public enum Standing {
        REAL("beyond"),
        UNTESTED(""),
        NOISE("within"),
        NONE("");

        private final String word;

        Standing(String word) {
            this.word = word;
        }

        /** Completes "… the noise". */
        public String word() {
            return word;
        }
    }

    /** Every metric of every group that both runs have. The groups whose mean wait really changes most come first. */
    public static List<GroupChange> of(Comparison comparison, Optional<Noise> noise) {
        List<List<GroupChange>> groups = new ArrayList<>();
        comparison.after().groups().forEach((group, after) -> {
            Metrics before = comparison.before().groups().get(group);
            if (before != null) {
                groups.add(before.sharedWith(after).stream()
                        .map(metric -> of(group, metric, before, after, noise))
                        .sorted(Comparator.comparing((GroupChange one) -> one.metric != Metric.MEAN_WAIT)
                                .thenComparing(GroupChange::standing))
                        .toList());
            }
        });
        Comparator<GroupChange> greatest = Comparator.comparing(GroupChange::standing)
                .thenComparingDouble(one -> one.metric == Metric.MEAN_WAIT ? -Math.abs(one.change()) : 0);
        return groups.stream()
                .sorted(Comparator.comparing(changes -> changes.get(0), greatest))
                .flatMap(List::stream)
                .toList();
    }

    private static GroupChange of(Group group, Metric metric, Metrics before, Metrics after, Optional<Noise> noise) {
        double change = after.minus(before, metric);
        Standing standing = metric.formatChange(change).isEmpty()
                ? Standing.NONE
                : noise.map(known -> known.hides(group, metric, change) ? Standing.NOISE : Standing.REAL)
                        .orElse(Standing.UNTESTED);
        return new GroupChange(
                group,
                after.counted(),
                metric,
                before.get(metric).orElseThrow(),
                after.get(metric).orElseThrow(),
                standing);
    }

    /** The mean waits that change enough to be felt and not by chance, once for each set of jobs, the greatest first. */
    public static List<GroupChange> felt(Comparison comparison, Optional<Noise> noise) {
        Set<List<Number>> seen = new HashSet<>();
        return of(comparison, noise).stream()
                .filter(one -> one.metric == Metric.MEAN_WAIT && one.standing.compareTo(Standing.NOISE) < 0)
                .filter(one -> one.tasks < comparison.after().metrics().counted() && isFelt(one.before, one.after))
                .filter(one -> seen.add(List.of(one.tasks, one.before, one.after)))
                .toList();
    }

    /** Of two waits. */
    static boolean isFelt(double before, double after) {
        return Math.abs(after - before) >= Math.max(Times.MINUTE, FELT_SHARE * before);
    }

    public double change() {
        return after - before;
    }

    /** Such as "the mean wait of partition gpu falls from 5h to 4h". */
    public String clause() {
        return "the mean wait of " + group.title() + " " + movement(metric, before, after);
    }

    static String movement(Metric metric, double before, double after) {
        return (after < before ? "falls" : "rises") + " from " + metric.format(before) + " to " + metric.format(after);
    }
}
