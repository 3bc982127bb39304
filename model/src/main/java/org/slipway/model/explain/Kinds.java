package org.slipway.model.explain;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Request;

/** Which kinds of resource are worth telling apart, so that none is shown twice under two names. */
public final class Kinds {
    private Kinds() {}

    /** Those that some nodes have, each family before its types. A type that is all of its family is left out. */
    public static List<Resource> of(Cluster cluster, NodeSet nodes) {
        return cluster.resources().kinds().stream()
                .filter(kind -> cluster.total(kind, nodes) > 0)
                .filter(kind -> !kind.isType() || cluster.total(kind, nodes) < cluster.total(kind.family(), nodes))
                .sorted(Comparator.comparing(Resource::family))
                .toList();
    }

    /** Such as {@code Cores} or {@code a100 GPUs}. A name that the site chose keeps its case. */
    public static String heading(Resource kind) {
        return kind.isGeneric() ? kind.plural() : Phrases.capitalised(kind.plural());
    }

    /** One of a cluster's, as {@code --gres} would name it; or cores or memory. */
    public static Resource named(String name, Cluster cluster) {
        List<Resource> kinds = of(cluster, cluster.all());
        return cluster.resources().kinds().stream()
                .filter(kind -> cluster.total(kind, cluster.all()) > 0)
                .filter(kind -> key(kind).equalsIgnoreCase(name) || kind.label().equalsIgnoreCase(name))
                .map(kind -> kinds.contains(kind) ? kind : kind.family())
                .findFirst()
                .orElseThrow(() -> new BadInputException("the cluster has no resource '" + name + "'; it has "
                        + kinds.stream().map(Kinds::key).collect(Collectors.joining(", "))));
    }

    private static String key(Resource kind) {
        return kind == Resource.GPUS ? "gpu" : kind.label();
    }

    /** Whether some node divides its GPUs into this kind. */
    public static boolean isPart(Resource kind, Cluster cluster) {
        return kind.isGeneric()
                && cluster.nodes().stream().anyMatch(node -> node.layout().part() == kind.family());
    }

    /** What a request needs besides cores and memory, each under its most exact name. */
    public static List<Resource> devices(Request request) {
        Resources all = totals(request);
        return all.kinds().stream()
                .filter(kind -> kind != Resource.CORES && kind != Resource.MEMORY && all.untyped(kind) > 0)
                .sorted(Comparator.comparing(Resource::family))
                .toList();
    }

    public static Resources totals(Request request) {
        return Resources.of(request.need().kinds(), request::total);
    }

    /** The least cores that a request comes to, with those that go with its GPUs. */
    public static long cores(Request request) {
        NodeNeed need = request.need();
        long ofGpus = need.gpus().amountFor(Resource.CORES, request.gpus());
        return Math.max(request.cores(), ofGpus);
    }
}
