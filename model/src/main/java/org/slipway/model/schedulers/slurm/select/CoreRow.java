package org.slipway.model.schedulers.slurm.select;

import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Seats;
import org.slipway.model.workload.Allocation;

/** One of the layers in which an oversubscribed partition keeps its jobs. No two jobs of a row have a core in common. */
final class CoreRow {
    private final Map<Integer, BitSet> byNode = new HashMap<>();
    private int cores;

    /** Each job, in order of its first core, goes into the fullest row that it fits. That row comes first. */
    static List<CoreRow> pack(List<Allocation> jobs, int most) {
        List<CoreRow> rows = new ArrayList<>();
        List<Allocation> inOrder = new ArrayList<>(jobs);
        inOrder.sort(Comparator.comparingInt((Allocation job) -> job.nodes().first())
                .thenComparingInt(job -> cores(job, job.nodes().first()).nextSetBit(0))
                .thenComparingLong(job -> job.total(Resource.CORES))
                .thenComparing(Allocation::toString));
        for (Allocation job : inOrder) {
            CoreRow row = rows.stream().filter(one -> one.fits(job)).findFirst().orElse(null);
            if (row == null && rows.size() < most) {
                row = new CoreRow();
                rows.add(row);
            }
            requireNonNullElseGet(row, () -> rows.get(most - 1)).add(job);
            rows.sort(Comparator.comparingInt(one -> -one.cores));
        }
        if (rows.size() < most) {
            rows.add(new CoreRow());
        }
        return rows;
    }

    private static BitSet cores(Allocation job, int node) {
        Seats seats = job.seatsOn(node);
        return seats == null ? new BitSet() : seats.cores();
    }

    private boolean fits(Allocation job) {
        return job.nodes().stream().noneMatch(node -> on(node).intersects(cores(job, node)));
    }

    private void add(Allocation job) {
        job.nodes().forEach(node -> on(node).or(cores(job, node)));
        cores += (int) job.total(Resource.CORES);
    }

    private BitSet on(int node) {
        return byNode.computeIfAbsent(node, none -> new BitSet());
    }

    /** Those of a node's cores that no job of this row holds. */
    BitSet lacking(int node, int all) {
        BitSet free = (BitSet) on(node).clone();
        free.flip(0, all);
        return free;
    }
}
