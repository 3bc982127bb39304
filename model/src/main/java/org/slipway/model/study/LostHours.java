package org.slipway.model.study;

import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.sim.Interruption;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Time that goes to waste. A node that is partly wasted counts by its share of cores. */
record LostHours(double nodes, double gpus) {
    static final LostHours NONE = new LostHours(0, 0);

    /** Of some cores and GPUs, for so many seconds each, among some nodes. */
    static LostHours of(double coreSeconds, double gpuSeconds, Cluster cluster, NodeSet among) {
        double coresPerNode = (double) Math.max(1, cluster.total(Resource.CORES, among)) / Math.max(1, among.size());
        return new LostHours(
                Math.max(0, coreSeconds) / coresPerNode / Times.HOUR, Math.max(0, gpuSeconds) / Times.HOUR);
    }

    /** The work of some tasks, given in order, that is thrown away up to a time. */
    static LostHours interrupted(Run run, long until, int[] tasks) {
        Cluster cluster = run.scenario().periodAt(until).snapshot().cluster();
        LostHours lost = NONE;
        for (Interruption one : run.interruptions()) {
            if (one.at() <= until && Arrays.binarySearch(tasks, one.task()) >= 0) {
                // Where processors are only counted, an attempt has no nodes of its own.
                boolean placed = !one.allocation().nodes().isEmpty();
                ToDoubleFunction<Resource> seconds = kind ->
                        (double) one.worked() * (placed ? one.allocation().total(kind) : run.holds(one.task(), kind));
                lost = lost.plus(of(
                        seconds.applyAsDouble(Resource.CORES),
                        seconds.applyAsDouble(Resource.GPUS),
                        cluster,
                        placed ? one.allocation().nodes() : cluster.all()));
            }
        }
        return lost;
    }

    LostHours plus(LostHours other) {
        return new LostHours(nodes + other.nodes, gpus + other.gpus);
    }

    void putInto(Map<Metric, Double> values, Metric ofNodes, Metric ofGpus) {
        if (nodes > 0) {
            values.put(ofNodes, nodes);
        }
        if (gpus > 0) {
            values.put(ofGpus, gpus);
        }
    }
}
