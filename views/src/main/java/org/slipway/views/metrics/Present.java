package org.slipway.views.metrics;

import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Moment;

/** The machine and its queue at the playhead, before the pass there starts anything. */
record Present(Use cores, Use gpus, int jobs, long tasks) {
    record Use(double held, long all) {
        double share() {
            return all == 0 ? 0 : Math.min(1, held / all);
        }
    }

    static Present of(Moment moment) {
        List<Plan.Entry> waiting = moment.plan().waiting();
        return new Present(
                use(moment, Resource.CORES),
                use(moment, Resource.GPUS),
                waiting.size(),
                waiting.stream().mapToLong(Plan.Entry::tasks).sum());
    }

    private static Use use(Moment moment, Resource kind) {
        Cluster cluster = moment.cluster();
        NodeSet nodes = cluster.where(node -> node.state() != Node.State.REMOVED);
        List<Allocation> holding = moment.plan().running().stream()
                .filter(slot -> kind != Resource.CORES || !slot.tenure().suspended())
                .map(Plan.Slot::allocation)
                .toList();
        double held = kind == Resource.CORES && moment.run().sharesCores()
                ? sharedCores(holding, cluster)
                : holding.stream()
                        .mapToDouble(one -> NodeUse.taken(one, kind, nodes, cluster))
                        .sum();
        return new Use(held, cluster.total(kind, nodes));
    }

    /** A node is at most full, however many jobs share its cores. */
    private static double sharedCores(List<Allocation> holding, Cluster cluster) {
        long[] cores = new long[cluster.size()];
        holding.stream()
                .flatMap(one -> one.shares().stream())
                .forEach(share -> share.nodes()
                        .forEach(node -> cores[node] += share.each().cores()));
        return IntStream.range(0, cores.length)
                .mapToDouble(node ->
                        (double) Math.min(cores[node], cluster.node(node).size().cores()))
                .sum();
    }
}
