package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Power;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeLayout.Gpu;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Neighbouring nodes that are alike. */
record SavedNodes(
        @Nullable String names,
        @Nullable Integer cores,
        @Nullable String memory,
        @Nullable Integer gpus,
        @Nullable String gpuType,
        @Nullable List<String> features,
        @Nullable Integer weight,
        @Nullable String state,
        @Nullable String note,
        @Nullable Integer threads,
        @Nullable String disk,
        @Nullable Map<String, Long> resources,
        @Nullable List<Integer> sockets,
        @Nullable Boolean wholeSockets,
        @Nullable Integer specialised,
        @Nullable List<SavedGpu> gpuList,
        @Nullable String gpuPart,
        @Nullable String sleepsAfter,
        @Nullable String asleepFrom) {
    private static final String ALREADY = "already";
    /** One GPU. With no socket, it is as near to all. */
    record SavedGpu(
            @Nullable String type,
            @Nullable Integer socket,
            @Nullable Integer parts) {
        static SavedGpu of(Gpu gpu) {
            return new SavedGpu(gpu.type(), Saved.unless(Gpu.ANY_SOCKET, gpu.socket()), Saved.unless(0, gpu.parts()));
        }

        Gpu toGpu(@Nullable String usualType) {
            return new Gpu(
                    Saved.text(type == null ? usualType : type),
                    requireNonNullElse(socket, Gpu.ANY_SOCKET),
                    requireNonNullElse(parts, 0));
        }
    }

    static List<SavedNodes> of(Cluster cluster) {
        List<SavedNodes> groups = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= cluster.size(); to++) {
            Node node = cluster.node(from);
            if (to == cluster.size() || !cluster.node(to).nameless().equals(node.nameless())) {
                groups.add(of(cluster.hostRanges(NodeSet.range(from, to)), node));
                from = to;
            }
        }
        return groups;
    }

    static SavedNodes of(String names, Node node) {
        return new SavedNodes(
                names,
                node.size().cores(),
                Saved.memory(node.size().memoryMb()),
                Saved.unless(0, node.size().gpus()),
                node.gpuType(),
                node.features(),
                Saved.unless(1, node.weight()),
                Saved.unless("up", Saved.name(node.state())),
                node.note(),
                Saved.unless(1, node.layout().threads()),
                Saved.memory(node.layout().diskMb()),
                generic(node),
                node.layout().sockets(),
                Saved.unless(false, node.layout().wholeSockets()),
                Saved.unless(0, node.layout().specialised()),
                node.layout().gpus().stream().map(SavedGpu::of).toList(),
                Optional.ofNullable(node.layout().part()).map(Resource::label).orElse(null),
                node.power().sleepsAfter() == Times.FOREVER
                        ? null
                        : Durations.exact(node.power().sleepsAfter()),
                asleepFrom(node.power().asleepFrom()));
    }

    String hosts() {
        return Saved.needed(names, "names");
    }

    Node type() {
        return toNodes().stream().findFirst().orElseThrow(() -> new BadInputException("name at least one node"));
    }

    private static @Nullable String asleepFrom(long from) {
        return from == Times.FOREVER ? null : from == Power.ALREADY ? ALREADY : TimeBase.CALENDAR.format(from);
    }

    /** Without the types of GPU that its layout tells. */
    private static Map<String, Long> generic(Node node) {
        Map<String, Long> all = Saved.generic(node.size());
        all.keySet()
                .removeAll(Saved.generic(node.layout()
                                .typed(new Resources(0, 0, node.size().gpus())))
                        .keySet());
        return all;
    }

    List<Node> toNodes() {
        Power power = new Power(
                sleepsAfter == null ? Times.FOREVER : Saved.duration(sleepsAfter),
                ALREADY.equals(asleepFrom)
                        ? Power.ALREADY
                        : asleepFrom == null ? Times.FOREVER : TimeBase.CALENDAR.parse(asleepFrom));
        Resources size = Saved.withGeneric(
                new Resources(requireNonNullElse(cores, 1), Saved.memory(memory), requireNonNullElse(gpus, 0)),
                resources);
        List<String> shared = List.copyOf(requireNonNullElse(features, List.of()));
        Node.State known = Saved.named(Node.State.class, requireNonNullElse(state, "up"));
        int order = requireNonNullElse(weight, 1);
        NodeLayout layout = new NodeLayout(
                requireNonNullElse(threads, 1),
                Saved.text(gpuType),
                Saved.memory(disk),
                Saved.list(sockets),
                Saved.flag(wholeSockets),
                Saved.list(gpuList).stream().map(gpu -> gpu.toGpu(gpuType)).toList(),
                gpuPart == null ? null : Resource.generic(gpuPart),
                requireNonNullElse(specialised, 0));
        List<Node> nodes = new ArrayList<>();
        for (String name : HostList.expand(Saved.needed(names, "names"))) {

            nodes.add(new Node(name, size, layout, shared, order, known, Saved.text(note), power));
        }
        return nodes;
    }
}
