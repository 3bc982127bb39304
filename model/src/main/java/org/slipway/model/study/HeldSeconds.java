package org.slipway.model.study;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** How much of a kind some of a run's tasks hold over time, with nothing counted twice. */
@SuppressWarnings("ArrayRecordComponent")
record HeldSeconds(Run run, Resource kind, long until, int[] tasks) {
    double total() {
        return kind == Resource.CORES && run.sharesCores() ? nodeByNode() : taskByTask();
    }

    private IntStream started() {
        return IntStream.of(tasks).filter(task -> run.start(task) != Times.NONE && to(task) > from(task));
    }

    private long from(int task) {
        return Math.max(run.start(task), run.begin());
    }

    private long to(int task) {
        return Math.min(run.end(task), until);
    }

    private double taskByTask() {
        Cluster cluster = run.snapshot().cluster();
        boolean divisible = NodeUse.divisible(kind, cluster);
        double held = 0;
        for (int task : tasks) {
            if (run.start(task) != Times.NONE) {
                double amount = divisible
                        ? NodeUse.taken(run.allocation(task), kind, cluster.all(), cluster)
                        : (double) run.holds(task, kind);
                held += amount * Math.max(0, to(task) - from(task));
            }
        }
        return held;
    }

    /** Where tasks take turns or are suspended, a node is no more than full. */
    private double nodeByNode() {
        Map<Integer, SortedMap<Long, Long>> changes = new TreeMap<>();
        started()
                .forEach(task -> run.allocation(task)
                        .shares()
                        .forEach(share -> share.nodes().forEach(node -> {
                            SortedMap<Long, Long> own = changes.computeIfAbsent(node, none -> new TreeMap<>());
                            own.merge(from(task), share.each().get(kind), Long::sum);
                            own.merge(to(task), -share.each().get(kind), Long::sum);
                        })));
        double held = 0;
        for (Map.Entry<Integer, SortedMap<Long, Long>> node : changes.entrySet()) {
            long size = run.snapshot().cluster().node(node.getKey()).size().get(kind);
            long level = 0;
            long since = run.begin();
            for (Map.Entry<Long, Long> change : node.getValue().entrySet()) {
                held += (double) Math.min(size, level) * (change.getKey() - since);
                level += change.getValue();
                since = change.getKey();
            }
        }
        return held;
    }
}
