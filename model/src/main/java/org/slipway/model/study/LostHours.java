package org.slipway.model.study;

import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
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
