package org.slipway.model.schedulers.slurm.backfill;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.availability.Occupancy;
import org.slipway.model.sched.placement.NodeMask;

/** The order in which nodes become idle as running jobs end, with the idle nodes at every so many steps of it. */
final class Releases {
    /** Each costs a bit for every node. */
    private static final int MOST_STAGES = 128;

    private final RunningJobs running;
    private final Occupancy present;
    private final NodeMask heldLater;
    private final List<NodeMask> stages = new ArrayList<>();
    private NodeSet[] freed = {};
    private int stride = 1;
    private long asOf = -1;

    Releases(RunningJobs running, Occupancy present) {
        this.running = running;
        this.present = present;
        heldLater = present.idle().copy();
    }

    /** The nodes that a running job is the last to leave. Jobs from the snapshot may share one. */
    NodeSet freedBy(int job) {
        return freed[job];
    }

    /** Puts into a mask the nodes that are idle once so many jobs have ended. */
    NodeMask idleAfter(int count, NodeMask into) {
        refresh();
        into.assign(stages.get(count / stride));
        for (int job = count - count % stride; job < count; job++) {
            into.add(freed[job]);
        }
        return into;
    }

    /** A number of ends, up to a most, with fewer of which too few of some nodes are idle. It is close to the greatest such. */
    int tooFewBefore(NodeMask nodes, int wanted, int most) {
        refresh();
        int high = most / stride;
        if (stages.get(high).countShared(nodes) < wanted) {
            return high * stride;
        }
        int low = 0;
        while (low + 1 < high) {
            int middle = (low + high) >>> 1;
            if (stages.get(middle).countShared(nodes) < wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low * stride;
    }

    private void refresh() {
        if (asOf == running.changes()) {
            return;
        }
        asOf = running.changes();
        freed = new NodeSet[running.size()];
        heldLater.clear();
        for (int job = freed.length - 1; job >= 0; job--) {
            NodeSet nodes = running.nodes(job);
            freed[job] = heldLater.count(nodes) == 0 ? nodes : nodes.minus(heldLater.toSet());
            heldLater.add(nodes);
        }
        stride = freed.length / MOST_STAGES + 1;
        while (stages.size() <= freed.length / stride) {
            stages.add(heldLater.copy());
        }
        stages.get(0).assign(present.idle());
        for (int stage = 1; stage <= freed.length / stride; stage++) {
            NodeMask idle = stages.get(stage).assign(stages.get(stage - 1));
            for (int job = (stage - 1) * stride; job < stage * stride; job++) {
                idle.add(freed[job]);
            }
        }
    }
}
