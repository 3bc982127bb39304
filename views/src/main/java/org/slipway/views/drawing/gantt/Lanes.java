package org.slipway.views.drawing.gantt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Group;

/** Stacks the tasks that share a node, each in the first gap that is free at its start. Add them in order of start. */
final class Lanes {
    private static final double SLACK = 1e-9;
    /** The share of a row that stands for a job which has none of its node's GPUs. */
    private static final double SLIVER = 0.04;

    private final Cluster cluster;
    private final Group group;
    private final Resource measure;
    /** For each shared row, the pieces that may still be running, from the top. */
    private final Map<Integer, List<Bar>> taken = new HashMap<>();

    Lanes(Cluster cluster, Group group, Resource measure) {
        this.cluster = cluster;
        this.group = group;
        this.measure = measure;
    }

    /** Keeps later tasks out of a piece that is already placed. */
    void keepClearOf(Bar bar) {
        if (bar.bottom() - bar.top() < 1 - SLACK) {
            List<Bar> row = taken.computeIfAbsent((int) (bar.top() + SLACK), key -> new ArrayList<>());
            int at = 0;
            while (at < row.size() && row.get(at).top() < bar.top()) {
                at++;
            }
            row.add(at, bar);
        }
    }

    void place(int task, long start, long end, Allocation allocation, Consumer<Bar> bars) {
        // A share with none of the measure can still take some of it, as shards take part of a GPU.
        boolean divisible = NodeUse.divisible(measure, cluster);
        boolean drawn = measure == Resource.GPUS || divisible;
        for (Allocation.Share share : allocation.shares()) {
            long own = share.each().get(measure);
            NodeSet nodes = own == 0 && !drawn ? NodeSet.EMPTY : share.nodes().intersection(group.nodes());
            for (int r = 0; r < nodes.rangeCount(); r++) {
                int firstRow = group.rowOf(nodes.from(r));
                int wholeFrom = firstRow;
                for (int node = nodes.from(r); node <= nodes.to(r); node++) {
                    int row = firstRow + node - nodes.from(r);
                    double part = node == nodes.to(r) ? 0 : partOf(cluster.node(node), share, divisible);
                    if (part < 1) {
                        if (row > wholeFrom) {
                            bars.accept(new Bar(task, start, end, wholeFrom, row));
                        }
                        wholeFrom = row + 1;
                        if (part > 0) {
                            share(new Bar(task, start, end, row, row + part), bars);
                        } else if (node < nodes.to(r)
                                && measure == Resource.GPUS
                                && cluster.node(node).size().get(measure) > 0) {
                            bars.accept(new Bar(task, start, end, row + 1 - SLIVER, row + 1.0));
                        }
                    }
                }
            }
        }
    }

    private double partOf(Node node, Allocation.Share share, boolean divisible) {
        double held = divisible
                ? NodeUse.taken(share, measure, node)
                : (double) share.each().get(measure);
        return held / Math.max(1, node.size().get(measure));
    }

    /** Moves a piece from the top of its row into one gap if it fits, and otherwise spreads it over several. */
    private void share(Bar wanted, Consumer<Bar> bars) {
        List<Bar> row = taken.computeIfAbsent((int) wanted.top(), key -> new ArrayList<>());
        row.removeIf(bar -> bar.end() <= wanted.start());
        List<Bar> gaps = new ArrayList<>();
        double top = wanted.top();
        for (int i = 0; i <= row.size(); i++) {
            double bottom = i < row.size() ? row.get(i).top() : wanted.top() + 1;
            if (bottom - top > SLACK) {
                gaps.add(new Bar(wanted.task(), wanted.start(), wanted.end(), top, bottom));
            }
            top = i < row.size() ? Math.max(top, row.get(i).bottom()) : top;
        }
        double height = wanted.bottom() - wanted.top();
        double missing = height;
        // With no gap at all the node is overbooked, as Slurm's rounding can make it, and the piece lies on top.
        List<Bar> used = gaps.stream()
                .filter(gap -> gap.bottom() - gap.top() >= height - SLACK)
                .findFirst()
                .map(List::of)
                .orElse(gaps.isEmpty() ? List.of(wanted) : gaps);
        for (int i = 0; i < used.size() && missing > SLACK; i++) {
            Bar gap = used.get(i);
            Bar piece =
                    new Bar(gap.task(), gap.start(), gap.end(), gap.top(), Math.min(gap.bottom(), gap.top() + missing));
            missing -= piece.bottom() - piece.top();
            keepClearOf(piece);
            bars.accept(piece);
        }
    }
}
