package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.Schedulers;

/** A grid of settings around a scenario. Points are numbered with the last axis running fastest. */
public record Sweep(Scenario scenario, List<Axis> axes) {
    public static final int MOST_POINTS = 1_000_000;

    /** A setting and the values to try. */
    public record Axis(Setting<?> setting, List<Setting.Value<?>> values) {
        /** Reads {@code bf_window=720,1440} or {@code age-weight=0..1000:250}. */
        public static Axis parse(String text) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2 || parts[1].isBlank()) {
                throw new BadInputException("'" + text + "' has no values; write KEY=A,B,C or KEY=FROM..TO:STEP");
            }
            List<Setting.Value<?>> values = Stream.of(parts[1].split(",", -1))
                    .map(String::strip)
                    .flatMap(Axis::spelledOut)
                    .<Setting.Value<?>>map(value -> Catalogue.parse(parts[0].strip(), value))
                    .distinct()
                    .toList();
            return new Axis(values.get(0).setting(), values);
        }

        private static Stream<String> spelledOut(String item) {
            Matcher range = Pattern.compile("(\\d{1,10})\\.\\.(\\d{1,10})(?::([1-9]\\d{0,9}))?")
                    .matcher(item);
            if (!range.matches()) {
                return Stream.of(item);
            }
            long from = Long.parseLong(range.group(1));
            long to = Long.parseLong(range.group(2));
            long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
            if (to < from || (to - from) / step >= MOST_POINTS) {
                throw new BadInputException("'" + item + "' must rise, in fewer than a million steps");
            }
            return LongStream.iterate(from, value -> value <= to, value -> value + step)
                    .mapToObj(Long::toString);
        }

        /** As {@link #parse} reads it. */
        public String text() {
            return values.stream().map(Setting.Value::text).collect(Collectors.joining(",", setting.key() + "=", ""));
        }
    }

    /**
     * A point that has been run.
     *
     * @param faults what the doctor or the controller would have against it, which keeps it off the front
     * @param costs whose waits it lengthens too much in this one run
     */
    public record Point(int number, Map<Metric, Double> metrics, List<String> faults, List<String> costs) {
        /** Of the {@link Guards}. */
        public List<String> breaches() {
            return Stream.concat(faults.stream(), costs.stream()).toList();
        }

        public double get(Metric metric) {
            return metrics.getOrDefault(metric, 0.0);
        }
    }

    public Sweep {
        axes = List.copyOf(axes);
        if (axes.isEmpty() || axes.stream().map(Axis::setting).distinct().count() < axes.size()) {
            throw new BadInputException("vary at least one setting, and each only once");
        }
        if (axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b) > MOST_POINTS) {
            throw new BadInputException("a sweep may have up to a million points");
        }
    }

    /** Why the site's scheduler would not take each of the values that it would not. */
    public List<String> refusals() {
        return axes.stream()
                .flatMap(axis -> axis.values().stream())
                .flatMap(value -> ranges().refusal(value).stream())
                .toList();
    }

    /** Without those values, so that no point is crowned which cannot be had. */
    public Sweep withinRanges() {
        return new Sweep(scenario, axes.stream().map(this::withinRanges).toList());
    }

    private Axis withinRanges(Axis axis) {
        List<Setting.Value<?>> taken = axis.values().stream()
                .filter(value -> ranges().refusal(value).isEmpty())
                .toList();
        if (taken.isEmpty()) {
            throw new BadInputException(ranges().refusal(axis.values().get(0)).orElseThrow());
        }
        return new Axis(axis.setting(), taken);
    }

    private Ranges ranges() {
        return Catalogue.ranges(scenario.edited().policy());
    }

    /** As clauses, what plans some of the points in the place of their scheduler's own rules. */
    public List<String> standIns() {
        Snapshot site = scenario.edited();
        return axes.stream()
                .flatMap(axis -> axis.values().stream())
                .flatMap(value ->
                        Schedulers.standIn(site.withPolicy(site.policy().with(value))).stream())
                .distinct()
                .toList();
    }

    public int size() {
        return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
    }

    /** One for each axis. */
    public List<Setting.Value<?>> values(int point) {
        List<Setting.Value<?>> values = new ArrayList<>();
        int stride = size();
        for (Axis axis : axes) {
            stride /= axis.values().size();
            values.add(axis.values().get(point / stride % axis.values().size()));
        }
        return values;
    }

    public List<Edit> edits(int point) {
        return values(point).stream().<Edit>map(PolicyEdit.Change::new).toList();
    }

    /** Runs the points of one of some shards, counted from 0. Neighbours cost alike, so they are dealt out in turn. */
    public List<Point> run(int shard, int shards, AssumedFuture future, Trials trials) {
        Guards guards = new Guards(scenario);
        List<Integer> points = numbers(shard, shards);
        // The scenario as it stands is the first of the same batch, so that no core waits for it.
        List<Supplier<Tried>> batch =
                new ArrayList<>(List.of(() -> new Tried(score(scenario, future), guards.atOnce(scenario))));
        for (int point : points) {
            if (!isCurrent(point)) {
                batch.add(() -> {
                    Scenario changed = scenario.withAll(edits(point));
                    return new Tried(score(changed, future), guards.atOnce(changed));
                });
            }
        }
        Iterator<Tried> results = trials.map(batch, Supplier::get).iterator();
        Tried present = results.next();
        List<Point> done = new ArrayList<>();
        for (int point : points) {
            Tried tried = isCurrent(point) ? present : results.next();
            List<String> costs = Guards.inRuns(List.of(present.score()), List.of(tried.score()));
            done.add(new Point(point, tried.score().metrics().values(), tried.faults(), costs));
        }
        return List.copyOf(done);
    }

    private record Tried(Score score, List<String> faults) {}

    /** A grid that varies the load brings its own futures. */
    private Score score(Scenario point, AssumedFuture future) {
        AssumedFuture own =
                variesLoad() ? AssumedFuture.of(AssumedFuture.Kind.KNOWN, List.of(point), Past.NONE) : future;
        return Score.of(Trials.finish(own.applyTo(point)), own);
    }

    public boolean variesLoad() {
        return axes.stream().anyMatch(axis -> Settings.ARRIVALS.contains(axis.setting()));
    }

    public AssumedFuture future(AssumedFuture.Kind kind, Past past) {
        return AssumedFuture.of(kind, List.of(scenario), past);
    }

    /** Whether a point has the values that the scenario has already. */
    public boolean isCurrent(int point) {
        return values(point).stream()
                .allMatch(value -> value.equals(scenario.edited().policy().value(value.setting())));
    }

    /** Of the points with no fault, those that no other beats in one of two metrics without losing in the other, from the best in the first. */
    public static List<Point> front(List<Point> points, Metric first, Metric second) {
        List<Point> front = new ArrayList<>();
        for (Point point : points.stream()
                .filter(one -> one.faults().isEmpty())
                .sorted(Comparator.comparingDouble((Point one) -> cost(one, first))
                        .thenComparingDouble(one -> cost(one, second)))
                .toList()) {
            Point last = front.isEmpty() ? point : front.get(front.size() - 1);
            if (cost(point, second) < cost(last, second)
                    || (cost(point, second) == cost(last, second) && cost(point, first) == cost(last, first))) {
                front.add(point);
            }
        }
        return front;
    }

    /** Lower is better. */
    public static double cost(Point point, Metric metric) {
        return metric.direction() < 0 ? point.get(metric) : -point.get(metric);
    }

    /** The points that fall to one of so many shards. */
    public List<Integer> numbers(int shard, int shards) {
        return IntStream.iterate(shard, point -> point < size(), point -> point + shards)
                .boxed()
                .toList();
    }
}
