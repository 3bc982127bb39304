package org.slipway.model.study.tune;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Tunable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;

/** The part of tuning that a job array can do: a grid of whole combinations, whose best the search then starts from. */
public final class Shortlist {
    private static final int MOST_AXES = 6;

    private Shortlist() {}

    public static Sweep grid(Scenario site, List<Tunable> tunables) {
        Policy policy = site.edited().policy();
        List<Sweep.Axis> axes = (tunables.isEmpty()
                        ? Catalogue.tunables(policy).stream()
                                .filter(one -> one.setting().applies().test(policy))
                                .limit(MOST_AXES)
                        : tunables.stream())
                .map(one -> new Sweep.Axis(
                        one.setting(),
                        Stream.concat(Stream.<Setting.Value<?>>of(policy.value(one.setting())), one.values().stream())
                                .distinct()
                                .toList()))
                .toList();
        return new Sweep(site, axes).withinRanges();
    }

    /** From the best down. */
    public static List<List<Setting.Value<?>>> leads(
            Sweep sweep, List<Sweep.Point> points, Metric metric, boolean guarded) {
        return points.stream()
                .filter(point -> !guarded || point.faults().isEmpty())
                .sorted(Comparator.comparing(
                                (Sweep.Point point) -> guarded && !point.costs().isEmpty())
                        .thenComparingDouble(point -> Sweep.cost(point, metric)))
                .map(point -> sweep.values(point.number()))
                .toList();
    }
}
