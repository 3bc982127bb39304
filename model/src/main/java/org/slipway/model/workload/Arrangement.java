package org.slipway.model.workload;

import java.util.List;
import org.slipway.model.message.BadInputException;

/**
 * How a job's nodes must lie.
 *
 * @param geometry midplanes along each axis of a torus; empty for any box
 * @param rotates whether those may be taken in any order
 * @param meshAxes a bit for each axis along which a mesh will do, or {@link #UNSTATED}
 * @param segment under Slurm's block topology, its nodes come in groups of this many; or 0
 * @param chunks the pieces that it is placed in, for a scheduler that places those
 */
public record Arrangement(List<Integer> geometry, boolean rotates, int meshAxes, int segment, Chunks chunks) {
    /** A torus, unless a block that is defined in advance has another connection. */
    public static final int UNSTATED = -1;

    public static final Arrangement ANY = new Arrangement(List.of(), true, UNSTATED, 0);

    public Arrangement {
        geometry = List.copyOf(geometry);
        if (segment < 0) {
            throw new BadInputException("a segment has at least one node");
        }
    }

    public Arrangement(List<Integer> geometry, boolean rotates, int meshAxes, int segment) {
        this(geometry, rotates, meshAxes, segment, Chunks.NONE);
    }

    public Arrangement in(Chunks pieces) {
        return new Arrangement(geometry, rotates, meshAxes, segment, pieces);
    }

    /** The midplanes of its geometry, or 1. */
    public int volume() {
        return geometry.stream().reduce(1, (a, b) -> a * b);
    }
}
