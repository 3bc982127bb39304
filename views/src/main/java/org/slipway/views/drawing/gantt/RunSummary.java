package org.slipway.views.drawing.gantt;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;

/** What the chart derives from a run, each part on first use, so that a frame costs what its pixels cost. */
public final class RunSummary {
    public static final int FRAGMENTATION_SAMPLES = 240;

    private record BandKey(Group group, Resource measure, Colouring.By by) {}

    private final Run run;
    private final int[] byStart;
    private final Map<Group, int[]> tasks = new ConcurrentHashMap<>();
    private final Map<Map.Entry<Group, Resource>, RunRows> rows = new ConcurrentHashMap<>();
    private final Map<BandKey, SortedMap<Layer, UseCurve>> bands = new ConcurrentHashMap<>();
    private final Map<NodeSet, Resource> ownMeasures = new ConcurrentHashMap<>();
    private volatile @Nullable NodeSpans spans;
    private volatile @Nullable PlanSummary lastPlan;
    private volatile @Nullable List<Fragmentation> fragmentation;

    public RunSummary(Run run) {
        this.run = run;
        byStart = IntStream.range(0, run.tasks().count())
                .filter(task -> run.start(task) != Times.NONE)
                .boxed()
                .sorted(Comparator.comparingLong(run::start))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Works out what a view needs first, so that this can happen off the thread that draws. */
    public void prepare(Site site, ChartView view, Colouring.By by) {
        fragmentation();
        for (Group group : site.groups()) {
            if (!view.open().contains(group)) {
                band(group, measure(group, view), site.colouring(by));
            } else if (group.racks().isEmpty()) {
                rows(group, measure(group, view));
            } else {
                group.racks().stream()
                        .filter(rack -> !view.open().contains(rack))
                        .forEach(rack -> band(rack, measure(rack, view), site.colouring(by)));
            }
        }
    }

    /** Empty for an ordinary cluster. */
    public List<Fragmentation> fragmentation() {
        List<Fragmentation> known = fragmentation;
        if (known == null) {
            known = Fragmentation.overTime(run, FRAGMENTATION_SAMPLES);
            fragmentation = known;
        }
        return known;
    }

    /** Only the last plan's is kept, as the playhead seldom comes back to the same second. */
    PlanSummary plan(Moment moment) {
        PlanSummary summary = lastPlan;
        if (summary == null || !summary.isOf(moment)) {
            summary = new PlanSummary(moment);
            lastPlan = summary;
        }
        return summary;
    }

    /** The view's measure or, if it has none, what is scarce on a group's nodes. */
    Resource measure(Group group, ChartView view) {
        return view.measure().orElseGet(() -> ownMeasures.computeIfAbsent(group.nodes(), this::ownMeasure));
    }

    private Resource ownMeasure(NodeSet nodes) {
        Cluster cluster = run.snapshot().cluster();
        return nodes.stream().allMatch(node -> cluster.node(node).size().get(Resource.GPUS) > 0)
                ? Resource.GPUS
                : Resource.CORES;
    }

    /** A group's tasks that start after a time, in order of start. */
    IntStream startingAfter(Group group, long time) {
        int[] all = tasksIn(group);
        int low = 0;
        int high = all.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (run.start(all[middle]) <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Arrays.stream(all, low, all.length);
    }

    private int[] tasksIn(Group group) {
        return tasks.computeIfAbsent(group, key -> {
            int[] found = spans().on(group.nodes());
            Arrays.setAll(found, i -> byStart[found[i]]);
            return found;
        });
    }

    private NodeSpans spans() {
        NodeSpans known = spans;
        if (known == null) {
            known = new NodeSpans(
                    byStart.length, i -> run.allocation(byStart[i]).nodes());
            spans = known;
        }
        return known;
    }

    RunRows rows(Group group, Resource measure) {
        return rows.computeIfAbsent(Map.entry(group, measure), key -> new RunRows(run, tasksIn(group), group, measure));
    }

    SortedMap<Layer, UseCurve> band(Group group, Resource measure, Colouring colouring) {
        return bands.computeIfAbsent(new BandKey(group, measure, colouring.by()), key -> {
            Map<Layer, UseCurve.Builder> builders = new TreeMap<>();
            Cluster cluster = run.snapshot().cluster();
            IntStream.of(tasksIn(group)).forEach(task -> {
                Layer layer = new Layer(
                        Mark.ofStarted(run.backfilled(task)),
                        colouring.category(run.tasks().job(run.tasks().jobOf(task))));
                builders.computeIfAbsent(layer, one -> new UseCurve.Builder())
                        .add(
                                run.start(task),
                                run.end(task),
                                NodeUse.taken(run.allocation(task), measure, group.nodes(), cluster));
            });
            SortedMap<Layer, UseCurve> usage = new TreeMap<>();
            builders.forEach((layer, builder) -> usage.put(layer, builder.build()));
            return usage;
        });
    }
}
