package org.slipway.views.workspace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Request;
import org.slipway.views.drawing.Moment;

/** The lines about resources in the facts of a job, a node and the cluster. */
public final class ResourceFacts {
    private ResourceFacts() {}

    /** A type is listed under its family, as part of it. */
    public static void putCluster(Map<String, String> details, Moment moment) {
        Cluster cluster = moment.cluster();
        Map<Integer, List<Plan.Slot>> byNode = new HashMap<>();
        boolean shared = moment.run().sharesCores();
        if (shared) {
            moment.plan()
                    .underWay()
                    .forEach(slot -> slot.nodes()
                            .forEach(node -> byNode.computeIfAbsent(node, none -> new ArrayList<>())
                                    .add(slot)));
        }
        for (Resource kind : Kinds.of(cluster, cluster.all())) {
            long size = cluster.total(kind, cluster.all());
            double taken = shared
                    ? byNode.entrySet().stream()
                            .mapToDouble(node -> NodeUse.of(cluster, node.getKey(), node.getValue().stream())
                                    .taken(kind))
                            .sum()
                    : moment.plan()
                            .underWay()
                            .mapToDouble(slot -> NodeUse.taken(slot.allocation(), kind, cluster.all(), cluster))
                            .sum();
            String all = kind.isGeneric() ? Phrases.count(size) : kind.describe(size);
            String how = Kinds.isPart(kind, cluster) ? " in use or blocked" : " in use";
            details.put(Kinds.heading(kind), Math.round(100 * taken / size) + "% of " + all + how);
        }
    }

    static void putNode(Map<String, String> details, Moment moment, int node) {
        NodeUse use = NodeUse.of(moment.cluster(), node, moment.plan().underWay());
        Kinds.of(moment.cluster(), NodeSet.of(node))
                .forEach(kind -> details.put(Kinds.heading(kind), inUse(use, kind)));
    }

    private static String inUse(NodeUse use, Resource kind) {
        long size = use.node().size().get(kind);
        long held = use.held(kind);
        if (kind == Resource.MEMORY) {
            return Memory.brief(held) + " of " + Memory.brief(size) + " in use";
        }
        long divided = kind.family() == Resource.GPUS ? use.divided(kind) : 0;
        if (divided > 0) {
            return held + " of " + size + " held whole, " + divided + " divided";
        }
        long blocked = kind.family() == use.node().layout().part() ? Math.round(use.taken(kind)) - held : 0;
        return Math.min(held, size) + " of " + size + " in use"
                + (blocked > 0 ? ", " + blocked + " blocked by whole GPUs" : "")
                + (kind == Resource.CORES && held > size ? ", given out as " + held : "");
    }

    /** What a job asks beyond its amounts. A line that does not apply is empty. */
    static void putTerms(Map<String, String> details, Moment moment, Job job) {
        Request request = job.request();
        GpuTerms gpus = request.need().gpus();
        details.put(
                "GPUs",
                joined(
                        gpus.inAll() > 0 ? gpus.inAll() + " in all, spread as they fit" : "",
                        gpus.bound() ? "with cores on their sockets" : ""));
        details.put(
                "Per GPU",
                joined(
                        gpus.coresEach() > 0 ? Resource.CORES.describe(gpus.coresEach()) : "",
                        gpus.memoryEachMb() > 0 ? Memory.brief(gpus.memoryEachMb()) : ""));
        Locality where = request.locality();
        String patience = where.switchesUntil() == Times.FOREVER
                ? ""
                : ", until " + moment.timeBase().brief(where.switchesUntil());
        details.put("Switches", where.switches() == 0 ? "" : "at most " + where.switches() + patience);
        details.put("Contiguous", where.contiguous() ? "yes" : "");
        details.put("Prefers", where.preferred().toString());
        Company whom = request.company();
        details.put(
                "Shares with",
                joined(
                        whom.ownUser() ? "its own user's jobs" : "",
                        whom.label().isEmpty() ? "" : "MCS label " + whom.label()));
        String whole = job.gates().terms().partOf();
        details.put("Part of", whole.isEmpty() ? "" : "heterogeneous job " + whole);
        long deadline = job.gates().terms().deadline();
        details.put(
                "Deadline", deadline == Times.FOREVER ? "" : moment.timeBase().brief(deadline));
    }

    /** With the types that it was given. Empty for a job that has only cores and memory. */
    static String holds(Allocation allocation) {
        Resources all = Resources.of(allocation.kinds(), allocation::total);
        return all.gpus() == 0 && all.kinds().equals(Resource.STANDARD) ? "" : all.toString();
    }

    private static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
    }
}
