package org.slipway.model.schedulers.slurm.preempt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.PreemptionRule.Clearing;
import org.slipway.model.sched.PreemptionRule.Trial;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;

/**
 * Slurm's selectors take candidates away in order until the job fits. They then put the last one first and try again, in
 * the hope that fewer will do. All that were taken from the nodes that are picked must go, needed or not.
 */
final class VictimChoice {
    /** The job fits once so many of the candidates are gone. */
    private record Fit(int gone, Clearing clearing) {}

    private final boolean wholeNodes;
    private final boolean strict;
    private final long reorders;

    VictimChoice(Policy policy, boolean wholeNodes) {
        this.wholeNodes = wholeNodes;
        strict = !wholeNodes && policy.get(PreemptSettings.STRICT_ORDER);
        reorders = wholeNodes ? 1 : policy.get(PreemptSettings.REORDERS) + 1;
    }

    @Nullable
    Clearing among(List<RunningTask> candidates, Trial trial) {
        List<RunningTask> order = new ArrayList<>(candidates);
        Fit fit = firstFit(order, trial);
        for (int round = 0; fit != null && fit.gone() > 1 && round < Math.min(reorders, order.size() - 1); round++) {
            RunningTask last = order.remove(fit.gone() - 1);
            NodeSet picked = fit.clearing().booking().allocation().nodes();
            if (!strict) {
                order.subList(0, fit.gone() - 1).sort(Comparator.comparingInt(task -> -useOf(task, picked)));
            }
            order.add(0, last);
            fit = firstFit(order, trial);
        }
        return fit == null ? null : fit.clearing();
    }

    private int useOf(RunningTask task, NodeSet picked) {
        NodeSet nodes = task.booking().allocation().nodes();
        return (wholeNodes ? nodes : nodes.intersection(picked)).size();
    }

    /** Room only grows as candidates go, so the least number of them is found by halving. */
    private static @Nullable Fit firstFit(List<RunningTask> order, Trial trial) {
        Fit best = null;
        for (int low = 1, high = order.size(); low <= high; ) {
            int middle = (low + high) >>> 1;
            Clearing clearing = trial.without(List.copyOf(order.subList(0, middle)));
            if (clearing == null) {
                low = middle + 1;
            } else {
                best = new Fit(middle, clearing);
                high = middle - 1;
            }
        }
        return best;
    }
}
