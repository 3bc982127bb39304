package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.NodeSpace;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchRequest;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Demand;

/** Finds what a job lacks on each node, going by the jobs that run there now. */
record Shortages(Setup setup, SearchRequest request, List<Occupant> occupants) {
    private record Lack(Shortage.Cause cause, Resource kind) {}

    /** On those of some nodes that could serve it when empty, or that only have devices of another type. */
    List<Shortage> on(NodeSet nodes) {
        if (setup.context.onCounts()
                || setup.context.blocks() != null
                || request.tenancy().sharesCores()) {
            return List.of();
        }
        Map<Integer, List<Booking>> running = new HashMap<>();
        occupants.stream()
                .filter(occupant -> occupant.kind() == Occupant.Kind.RUNNING)
                .forEach(occupant -> occupant.nodes()
                        .intersection(nodes)
                        .forEach(node -> running.computeIfAbsent(node, none -> new ArrayList<>())
                                .add(occupant.booking())));
        List<Resource> devices = Kinds.devices(request.demand().request());
        Map<Lack, NodeSet.Builder> found =
                new TreeMap<>(Comparator.comparing(Lack::cause).thenComparing(Lack::kind));
        nodes.forEach(node -> lack(node, running.getOrDefault(node, List.of()), devices)
                .ifPresent(lack -> found.computeIfAbsent(lack, none -> new NodeSet.Builder())
                        .add(node)));
        return found.entrySet().stream()
                .map(entry -> new Shortage(
                        entry.getKey().cause(),
                        entry.getKey().kind(),
                        entry.getValue().build()))
                .toList();
    }

    private Optional<Lack> lack(int node, List<Booking> running, List<Resource> devices) {
        Demand demand = request.demand();
        NodeUse use = new NodeUse(
                setup.snapshot.cluster().node(node),
                running.stream()
                        .map(one -> NodeUse.shareOn(one.allocation(), node))
                        .toList());
        if (!demand.candidates().capable().has(node)) {
            return devices.stream()
                    .filter(kind -> use.node().size().get(kind) == 0
                            && use.space().usable().get(kind.family()) >= least(kind, use))
                    .findFirst()
                    .map(kind -> new Lack(Shortage.Cause.OTHER_TYPE, kind));
        }
        if (running.isEmpty()) {
            return Optional.empty();
        }
        Tenancy own = request.tenancy();
        return running.stream()
                .map(Booking::tenancy)
                .filter(own::excludes)
                .findFirst()
                .map(other ->
                        other.label().equals(own.label()) ? Shortage.Cause.OTHER_USER : Shortage.Cause.OTHER_LABEL)
                .or(() -> Optional.of(Shortage.Cause.NOT_EMPTY)
                        .filter(cause -> demand.allocator().whole()))
                .map(cause -> new Lack(cause, Resource.CORES))
                .or(() -> devices.stream()
                        .flatMap(kind -> ofDevice(kind, use).stream())
                        .findFirst())
                .or(() -> ofTheRest(use));
    }

    private Optional<Lack> ofDevice(Resource kind, NodeUse use) {
        long least = least(kind, use);
        if (free(use, kind) < least) {
            boolean others = free(use, kind.family()) - free(use, kind) >= least;
            return Optional.of(new Lack(others ? Shortage.Cause.OTHER_TYPE : Shortage.Cause.TOO_LITTLE, kind));
        }
        Resource part = use.node().layout().part();
        if (part == null || use.space().usable().get(kind) >= least) {
            return Optional.empty();
        }
        boolean scattered = use.node().size().get(kind) - use.taken(kind) >= least;
        Shortage.Cause ofParts = scattered ? Shortage.Cause.NOT_OF_ONE_GPU : Shortage.Cause.HELD_WHOLE;
        return Optional.of(new Lack(kind.family() == part ? ofParts : Shortage.Cause.DIVIDED, part));
    }

    private Optional<Lack> ofTheRest(NodeUse use) {
        NodeSpace space = use.space();
        if (request.demand().room(space) > 0) {
            return Optional.empty();
        }
        if (setup.context.policy().get(Settings.TRACK_MEMORY)
                && free(use, Resource.MEMORY) < least(Resource.MEMORY, use)) {
            return Optional.of(new Lack(Shortage.Cause.TOO_LITTLE, Resource.MEMORY));
        }
        long[] free = setup.snapshot.cluster().resources().vector(space.usable(), 1);
        boolean anywhere = request.demand().allocator().mostRoom(space.size(), space.layout(), free, 0) > 0;
        return Optional.of(
                new Lack(anywhere ? Shortage.Cause.OTHER_SOCKET : Shortage.Cause.TOO_LITTLE, Resource.CORES));
    }

    private static long free(NodeUse use, Resource kind) {
        return use.node().size().get(kind) - use.held(kind);
    }

    /** What it needs of each of its nodes. */
    private long least(Resource kind, NodeUse use) {
        NodeNeed need = request.demand().request().need();
        long amount = need.amountFor(
                kind, Math.max(need.minCores(), need.coresPerTask()), use.node().size());
        return kind == Resource.MEMORY ? amount : Math.max(1, amount);
    }
}
