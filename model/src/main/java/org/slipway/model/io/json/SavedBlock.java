package org.slipway.model.io.json;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.BadInputException;

/** A block of the static and the overlap layouts: some midplanes, or some compute nodes of one. */
record SavedBlock(
        @Nullable String midplanes,
        @Nullable String connection,
        @Nullable String computeNodes) {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,3})-(\\d{1,3})");

    static SavedBlock of(Block block, Cluster cluster, Torus torus) {
        Wiring wiring = block.wiring();
        return new SavedBlock(
                cluster.hostList(block.nodes()),
                wiring.meshAxes() == 0 ? null : torus.connection(wiring.meshAxes()),
                wiring.small() ? wiring.range() : null);
    }

    Block toBlock(Cluster cluster, Torus torus) {
        NodeSet nodes = cluster.named(Saved.needed(midplanes, "midplanes"));
        if (computeNodes != null && nodes.size() != 1) {
            throw new BadInputException("a small block lies within one midplane");
        }
        return computeNodes != null
                ? new Block(nodes, small(computeNodes))
                : torus.block(nodes, connection == null ? 0 : torus.meshAxes(connection));
    }

    static Wiring small(String computeNodes) {
        Matcher range = RANGE.matcher(computeNodes);
        int from = range.matches() ? Integer.parseInt(range.group(1)) : -1;
        int to = range.matches() ? Integer.parseInt(range.group(2)) + 1 : -1;
        if (from < 0 || to <= from || from % Wiring.PART_NODES != 0 || to % Wiring.PART_NODES != 0) {
            throw new BadInputException(
                    "'" + computeNodes + "' is not the compute nodes of a small block, such as 128-255");
        }
        return Wiring.small(from / Wiring.PART_NODES, (to - from) / Wiring.PART_NODES);
    }
}
