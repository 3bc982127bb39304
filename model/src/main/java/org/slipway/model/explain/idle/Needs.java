package org.slipway.model.explain.idle;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.Kinds;
import org.slipway.model.resource.Allocator;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.availability.Tenancy;
import org.slipway.model.sched.placement.Candidates;
import org.slipway.model.sched.placement.Demand;
import org.slipway.model.sched.placement.NodeMask;

/** The distinct needs of some waiting jobs, and the nodes that could serve them. */
final class Needs {
    /** Its tenancy is {@link Tenancy#SHARED} where no job keeps another away. */
    record Need(Demand demand, Set<Tenancy> tenancies) {
        /** Whether it would take some of a kind, were there room. The parts of a GPU are some of that GPU. */
        boolean wants(Resource kind, Predicate<Resource> isPart) {
            if (kind == Resource.CORES || demand.allocator().whole()) {
                return true;
            }
            return Kinds.devices(demand.request()).stream().anyMatch(asked -> {
                Resource family = isPart.test(asked.family()) ? Resource.GPUS : asked.family();
                return family == kind.family()
                        && (!asked.isType() || !kind.isType() || asked.type().equals(kind.type()));
            });
        }

        /** Whether the node's jobs leave it the memory and, where that is asked, the cores. */
        boolean fits(Resources size, long freeCores, long freeMemory) {
            NodeNeed need = demand.request().need();
            return demand.allocator().whole()
                    || (need.amountFor(Resource.MEMORY, need.minCores(), size) <= freeMemory
                            && need.minCores() <= freeCores);
        }

        boolean canJoin(List<Tenancy> there) {
            return tenancies.stream().anyMatch(own -> there.stream().noneMatch(own::excludes));
        }
    }

    private final IdentityHashMap<Candidates, Need> distinct = new IdentityHashMap<>();
    private final IdentityHashMap<Allocator, Map<Resource, Boolean>> wants = new IdentityHashMap<>();
    private final Predicate<Resource> isPart;

    Needs(Cluster cluster) {
        isPart = cluster.resources().kinds().stream()
                .filter(kind -> Kinds.isPart(kind, cluster))
                .toList()::contains;
    }

    void add(Demand demand, Tenancy tenancy) {
        distinct.computeIfAbsent(demand.candidates(), none -> new Need(demand, new HashSet<>()))
                .tenancies()
                .add(tenancy);
    }

    void clear() {
        distinct.clear();
    }

    boolean isEmpty() {
        return distinct.isEmpty();
    }

    /** Those that want a kind, in no order. */
    List<Need> of(Resource kind) {
        return distinct.values().stream()
                .filter(need -> wants.computeIfAbsent(need.demand().allocator(), none -> new HashMap<>())
                        .computeIfAbsent(kind, none -> need.wants(kind, isPart)))
                .toList();
    }

    static NodeMask nodes(List<Need> needs, int size) {
        NodeMask nodes = new NodeMask(size);
        needs.forEach(need -> nodes.add(need.demand().candidates().capable()));
        return nodes;
    }
}
