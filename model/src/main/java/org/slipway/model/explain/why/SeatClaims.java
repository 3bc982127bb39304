package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.workload.Allocation;

/**
 * A search over time knows only amounts. Where those would do and the places of cores or shards do not, the running
 * jobs that are to blame claim all of the node's devices, until they end.
 */
record SeatClaims(Setup setup, Demand demand) {
    Map<Occupant, List<Booking>> of(List<Occupant> occupants) {
        Map<Occupant, List<Booking>> claims = new HashMap<>();
        if (demand.allocator().device() == null || demand.allocator().whole()) {
            return claims;
        }
        Map<Integer, List<Occupant>> byNode = new TreeMap<>();
        occupants.stream()
                .filter(occupant -> occupant.kind() == Occupant.Kind.RUNNING)
                .sorted(Comparator.comparingLong(Occupant::end))
                .forEach(occupant -> occupant.nodes().stream()
                        .filter(node -> demand.candidates().capable().has(node)
                                && !node(node).layout().gpus().isEmpty())
                        .forEach(node -> byNode.computeIfAbsent(node, none -> new ArrayList<>())
                                .add(occupant)));
        byNode.forEach((node, there) -> {
            Resources devices = node(node).size().with(Resource.CORES, 0).with(Resource.MEMORY, 0);
            for (Occupant one : toBlame(node, there)) {
                Booking claim = new Booking(
                        one.start(),
                        one.end(),
                        0,
                        Allocation.of(NodeSet.of(node), devices),
                        one.booking().tenancy());
                claims.computeIfAbsent(one, none -> new ArrayList<>()).add(claim);
            }
        });
        return claims;
    }

    private Node node(int node) {
        return setup.snapshot.cluster().node(node);
    }

    /** Those that must end before the job has room, unless the amounts say as much. They come in order of end. */
    private List<Occupant> toBlame(int node, List<Occupant> there) {
        int gone = 0;
        while (gone < there.size() && !seated(node, there.subList(gone, there.size()))) {
            gone++;
        }
        if (gone == 0 || !byAmounts(node, there.subList(gone - 1, there.size()))) {
            return List.of();
        }
        List<Occupant> staying = new ArrayList<>(there.subList(gone, there.size()));
        List<Occupant> blamed = new ArrayList<>();
        for (Occupant one : there.subList(0, gone)) {
            staying.add(one);
            if (!seated(node, staying)) {
                blamed.add(staying.remove(staying.size() - 1));
            }
        }
        return blamed;
    }

    private NodeUse use(int node, List<Occupant> some) {
        return new NodeUse(
                node(node),
                some.stream()
                        .map(one -> NodeUse.shareOn(one.booking().allocation(), node))
                        .toList());
    }

    private boolean seated(int node, List<Occupant> some) {
        return demand.room(use(node, some).space()) > 0;
    }

    private boolean byAmounts(int node, List<Occupant> some) {
        NodeUse use = use(node, some);
        Resources size = use.node().size();
        long[] free = setup.snapshot.cluster().resources().vector(size.minus(Resources.of(size.kinds(), use::held)), 1);
        return demand.allocator().room(size, use.node().layout(), free, 0) > 0;
    }
}
