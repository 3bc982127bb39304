package org.slipway.model.workload;

import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/**
 * The resources that a job asks for. Jobs with equal requests are searched for once.
 *
 * @param cores in all, over between {@code minNodes} and {@code maxNodes} nodes
 * @param grows whether it takes as many nodes as it can get at its start, not as few as it needs
 */
public record Request(
        int cores,
        int minNodes,
        int maxNodes,
        NodeNeed need,
        Constraint constraint,
        NodeSet required,
        NodeSet excluded,
        boolean grows,
        Arrangement arrangement,
        Locality locality,
        Company company) {

    public Request {
        if (cores < 1 || minNodes < 1 || maxNodes < minNodes) {
            throw new BadInputException(
                    "a job needs at least one core and one node, and its most nodes cannot be below its fewest");
        }
    }

    public Request(
            int cores,
            int minNodes,
            int maxNodes,
            NodeNeed need,
            Constraint constraint,
            NodeSet required,
            NodeSet excluded,
            boolean grows,
            Arrangement arrangement) {
        this(
                cores,
                minNodes,
                maxNodes,
                need,
                constraint,
                required,
                excluded,
                grows,
                arrangement,
                Locality.ANY,
                Company.ANY);
    }

    /** On any nodes, and on as few as it needs. */
    public static Request of(int cores, int fewest, int most, NodeNeed need) {
        NodeSet none = NodeSet.EMPTY;
        return new Request(cores, fewest, most, need, Constraint.NONE, none, none, false, Arrangement.ANY);
    }

    public Request arranged(Arrangement changed) {
        return new Request(
                cores, minNodes, maxNodes, need, constraint, required, excluded, grows, changed, locality, company);
    }

    /** On a torus, the {@linkplain Wiring#parts parts} that it needs of midplanes of a size, before rounding to a legal block. */
    public int parts(Resources midplane) {
        long ofCores = Times.ceiling((long) cores * Wiring.PARTS, midplane.cores()) / midplane.cores();
        int whole = Math.max(Math.max(minNodes, arrangement.volume()), (cores - 1) / need.maxCores() + 1);
        boolean divisible =
                whole == 1 && !need.exclusive() && need.memoryMb() == 0 && need.amountFor(Resource.GPUS, cores) == 0;
        return (int) Math.min(Integer.MAX_VALUE, Math.max(ofCores, divisible ? 1 : (long) whole * Wiring.PARTS));
    }

    /** In all, on its fewest nodes. Memory that is asked for as all of a node's counts as none. */
    public long total(Resource kind) {
        if (kind == Resource.CORES) {
            return cores;
        }
        if (!chunks().isEmpty()) {
            return chunks().total(kind);
        }
        long ofGpus = need.gpus().amountFor(need.askedAs(kind), need.gpus().inAll());
        return Math.max(ofGpus, Math.max(need.amountFor(kind, 0) * minNodes, need.amountFor(kind, cores)));
    }

    public Chunks chunks() {
        return arrangement.chunks();
    }

    public long gpus() {
        return total(Resource.GPUS);
    }

    /** So many cores, on any number of nodes. */
    public static Request cores(int cores) {
        return of(cores, 1, cores, NodeNeed.ANY);
    }

    /** Chunks would overrule a changed need or constraint, and so go with the change. */
    private Arrangement arrangementAfter(boolean change) {
        return change && !chunks().isEmpty() ? arrangement.in(Chunks.NONE) : arrangement;
    }

    public Request with(NodeNeed changed) {
        Arrangement kept = arrangementAfter(!changed.equals(need));
        return new Request(
                cores, minNodes, maxNodes, changed, constraint, required, excluded, grows, kept, locality, company);
    }

    public Request with(Constraint changed) {
        Arrangement kept = arrangementAfter(!changed.equals(constraint));
        return new Request(
                cores, minNodes, maxNodes, need, changed, required, excluded, grows, kept, locality, company);
    }

    /** On so many nodes, or with so many cores; one that is 0 follows the other in proportion. */
    public Request resized(int nodes, int newCores) {
        boolean fixed = minNodes == maxNodes;
        int total = newCores > 0
                ? newCores
                : fixed ? (int) Math.min(Integer.MAX_VALUE, (long) cores * nodes / minNodes) : Math.max(cores, nodes);
        Chunks scaled = chunks().scaledTo(nodes, total);
        if (!scaled.isEmpty()) {
            return scaled.request(need.exclusive());
        }
        int fewest = nodes > 0 ? nodes : fixed ? (int) (Times.ceiling((long) minNodes * total, cores) / cores) : 1;
        int most = nodes > 0 || fixed ? fewest : total;
        Arrangement anyBox =
                new Arrangement(List.of(), arrangement.rotates(), arrangement.meshAxes(), arrangement.segment());
        return new Request(
                Math.max(total, fewest),
                fewest,
                most,
                need,
                constraint,
                required,
                excluded,
                false,
                anyBox,
                locality,
                company);
    }

    public Request with(Locality where, Company whom) {
        return new Request(
                cores, minNodes, maxNodes, need, constraint, required, excluded, grows, arrangement, where, whom);
    }

    public Request requiring(NodeSet nodes) {
        return new Request(
                cores, minNodes, maxNodes, need, constraint, nodes, excluded, grows, arrangement, locality, company);
    }
}
