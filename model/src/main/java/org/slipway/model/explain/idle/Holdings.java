package org.slipway.model.explain.idle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.queue.Plan;

/** What the running jobs hold of each node, as they come and go. */
final class Holdings {
    private record Holder(Plan.Slot slot, Tenancy tenancy) {}

    private final Cluster cluster;
    private final ResourceIndex index;
    private final long[] held;
    private final boolean keepsApart;
    /** Only for the nodes of which amounts do not say enough. */
    private final Map<Integer, List<Holder>> holders = new HashMap<>();

    private final Map<Integer, NodeSpace> spaces = new HashMap<>();
    private final Map<Integer, Resources> usables = new HashMap<>();

    Holdings(Cluster cluster, boolean keepsApart) {
        this.cluster = cluster;
        this.keepsApart = keepsApart;
        index = cluster.resources();
        held = new long[cluster.size() * index.width()];
    }

    void add(Plan.Slot slot, Tenancy tenancy) {
        count(slot, 1, there -> there.add(new Holder(slot, tenancy)));
    }

    void remove(Plan.Slot slot) {
        count(slot, -1, there -> there.removeIf(one -> one.slot().task() == slot.task()));
    }

    private void count(Plan.Slot slot, int sign, Consumer<List<Holder>> change) {
        slot.allocation()
                .shares()
                .forEach(share -> share.nodes().forEach(node -> {
                    index.add(share.each().typedFrom(cluster.node(node).size()), sign, held, node * index.width());
                    if (keepsApart || !cluster.node(node).layout().gpus().isEmpty()) {
                        change.accept(holders.computeIfAbsent(node, none -> new ArrayList<>()));
                        spaces.remove(node);
                        usables.remove(node);
                    }
                }));
    }

    long held(int node, Resource kind) {
        return held[node * index.width() + index.kinds().indexOf(kind)];
    }

    long free(int node, Resource kind) {
        return cluster.node(node).size().get(kind) - held(node, kind);
    }

    List<Tenancy> tenancies(int node) {
        return keepsApart
                ? holders.getOrDefault(node, List.of()).stream()
                        .map(Holder::tenancy)
                        .toList()
                : List.of();
    }

    /** Good for a node whose GPUs are told apart. */
    NodeUse use(int node) {
        Stream<Holder> there = holders.getOrDefault(node, List.of()).stream();
        return new NodeUse(
                cluster.node(node),
                there.map(one -> NodeUse.shareOn(one.slot().allocation(), node)).toList());
    }

    NodeSpace space(int node) {
        return spaces.computeIfAbsent(node, none -> use(node).space());
    }

    Resources usable(int node) {
        return usables.computeIfAbsent(node, none -> space(node).usable());
    }
}
