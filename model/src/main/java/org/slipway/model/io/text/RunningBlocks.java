package org.slipway.model.io.text;

import java.util.Optional;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.BadInputException;
import org.slipway.model.workload.Allocation;

/** Gives the running jobs of a torus their blocks, in the order in which they are read. */
public final class RunningBlocks {
    private final Cluster cluster;
    private final Torus torus;
    private final Notes warnings;
    private final int[] takenParts;
    private NodeSet takenCables = NodeSet.EMPTY;

    public RunningBlocks(Cluster cluster, Torus torus, Notes warnings) {
        this.cluster = cluster;
        this.torus = torus;
        this.warnings = warnings;
        takenParts = new int[cluster.size()];
    }

    /** Midplanes that make no box get no cables. */
    public Allocation whole(String job, NodeSet nodes, int meshAxes) {
        Optional<Cuboid> box = Cuboid.of(torus, nodes);
        if (box.isEmpty()) {
            warnings.add("Running jobs whose midplanes make no box are given no cables", job);
        }
        Block block = box.map(one -> one.wired(meshAxes)).orElse(new Block(nodes, Wiring.NONE));
        if (takenCables.intersects(block.wiring().cables())) {
            warnings.add(
                    "Running jobs hold cables that an earlier one holds too; a torus is taken to need whole rings",
                    job);
        }
        takenCables = takenCables.union(block.wiring().cables());
        return Allocation.of(block, cluster);
    }

    public Allocation small(NodeSet nodes, Wiring wiring) {
        if (nodes.size() != 1) {
            throw new BadInputException("a small block lies within one midplane");
        }
        if ((takenParts[nodes.first()] & wiring.parts()) != 0) {
            throw new BadInputException("another running job has some of compute nodes " + wiring.range() + " of "
                    + cluster.hostList(nodes));
        }
        takenParts[nodes.first()] |= wiring.parts();
        return Allocation.of(new Block(nodes, wiring), cluster);
    }

    /** For a job whose place is not given: the first small block that is left, or else the whole midplane. */
    public Allocation unplaced(String job, NodeSet nodes, int parts, int meshAxes) {
        int rounded = Integer.highestOneBit(2 * Math.min(parts, Wiring.PARTS) - 1);
        int size = Math.max(torus.smallestBlock() / Wiring.PART_NODES, rounded);
        int taken = nodes.size() > 1
                ? Wiring.ALL_PARTS
                : takenParts[nodes.first()] | torus.failedParts().getOrDefault(nodes.first(), 0);
        return IntStream.iterate(0, first -> size < Wiring.PARTS && first < Wiring.PARTS, first -> first + size)
                .mapToObj(first -> Wiring.small(first, size))
                .filter(wiring -> (wiring.parts() & taken) == 0)
                .findFirst()
                .map(wiring -> small(nodes, wiring))
                .orElseGet(() -> whole(job, nodes, meshAxes));
    }
}
