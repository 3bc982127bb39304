package org.slipway.model.workload;

import java.util.List;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;

/**
 * A request in pieces, each of which must lie on one node.
 *
 * @param parts in the order in which they are placed; empty for a job that does not ask in this way
 * @param groupBy all its nodes have the same value of this, as in the feature {@code switch=s1}; or empty
 */
public record Chunks(List<Part> parts, Spread spread, String groupBy) {
    public static final Chunks NONE = new Chunks(List.of(), Spread.FREE, "");

    /** Whether chunks may, must or must not share a node. */
    public enum Spread {
        FREE,
        PACK,
        SCATTER
    }

    /**
     * So many like chunks.
     *
     * @param features those that a chunk's node must have or, after a {@code !}, lack
     * @param on the nodes that it may be on, or empty for any
     */
    public record Part(int count, Resources each, List<String> features, NodeSet on) {
        public Part {
            features = List.copyOf(features);
            if (count < 1 || each.cores() < 1) {
                throw new BadInputException("a part of a request needs at least one chunk, of at least one core");
            }
        }
    }

    public Chunks {
        parts = List.copyOf(parts);
    }

    public boolean isEmpty() {
        return parts.isEmpty();
    }

    public long count() {
        return parts.stream().mapToLong(Part::count).sum();
    }

    public long total(Resource kind) {
        return parts.stream()
                .mapToLong(part -> part.count() * part.each().get(kind))
                .sum();
    }

    public Resources totals() {
        return Resources.of(ResourceIndex.of(parts.stream().map(Part::each)).kinds(), this::total);
    }

    /** More or fewer of its like chunks, on so many nodes or on any number for 0; none if that cannot come to the cores. */
    Chunks scaledTo(int nodes, int cores) {
        if (parts.size() != 1
                || spread == Spread.PACK
                || cores % parts.get(0).each().cores() != 0) {
            return NONE;
        }
        Part part = parts.get(0);
        int count = cores / part.each().cores();
        return nodes == 0 || (spread == Spread.SCATTER && nodes == count)
                ? new Chunks(List.of(new Part(count, part.each(), part.features(), part.on())), spread, groupBy)
                : NONE;
    }

    /** A request with these chunks. Its other fields, for schedulers that know none, ask for no more than they do. */
    public Request request(boolean exclusive) {
        if (total(Resource.CORES) > Integer.MAX_VALUE) {
            throw new BadInputException(total(Resource.CORES) + " cores are too many");
        }
        int most = spread == Spread.PACK ? 1 : (int) count();
        int fewest = spread == Spread.SCATTER ? most : 1;
        List<String> common = parts.get(0).features().stream()
                .filter(feature -> feature.matches("[\\w.=-]+"))
                .filter(feature ->
                        parts.stream().allMatch(part -> part.features().contains(feature)))
                .toList();
        NodeSet named =
                parts.stream().map(Part::on).filter(on -> on.size() == 1).reduce(NodeSet.EMPTY, NodeSet::union);
        return Request.of((int) total(Resource.CORES), fewest, most, need(exclusive, fewest == most))
                .with(Constraint.parse(String.join("&", common)))
                .requiring(named)
                .arranged(Arrangement.ANY.in(this));
    }

    private NodeNeed need(boolean exclusive, boolean oneToANode) {
        boolean alike = parts.stream().map(Part::each).distinct().count() == 1;
        if (!alike && spread != Spread.PACK) {
            long leastMemory = parts.stream()
                    .mapToLong(part -> part.each().memoryMb() / part.each().cores())
                    .min()
                    .orElse(0);
            return new NodeNeed(1, Integer.MAX_VALUE, 1, 0, leastMemory, 0, "", exclusive);
        }
        Resources one = spread == Spread.PACK ? totals() : parts.get(0).each();
        int cores = one.cores();
        Resources besides = one.with(Resource.CORES, 0);
        return oneToANode
                ? new NodeNeed(cores, cores, cores, 0, 0, 0, "", exclusive).with(besides, Resources.NONE, false)
                : new NodeNeed(cores, Integer.MAX_VALUE, cores, 0, one.memoryMb() / cores, 0, "", exclusive)
                        .withPerTask(besides.with(Resource.MEMORY, 0));
    }
}
