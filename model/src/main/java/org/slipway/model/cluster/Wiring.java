package org.slipway.model.cluster;

import org.slipway.model.message.BadInputException;

/**
 * What a block holds of a torus besides whole midplanes.
 *
 * @param cables by their {@linkplain Torus#cable numbers}
 * @param parts a bit for each half of a node card that it has; all of them unless it is a small block
 * @param meshAxes a bit for each axis along which it is longer than one midplane, and is a mesh
 */
public record Wiring(NodeSet cables, int parts, int meshAxes) {
    /** A midplane has so many parts. */
    public static final int PARTS = 32;

    /** The compute nodes of one part, which is the smallest block that any Blue Gene has. */
    public static final int PART_NODES = 16;

    public static final int MIDPLANE_NODES = PARTS * PART_NODES;
    public static final int ALL_PARTS = -1;
    public static final Wiring NONE = new Wiring(NodeSet.EMPTY, ALL_PARTS, 0);

    /** A small block. Its size is a power of two, and its place a multiple of that. */
    public static Wiring small(int firstPart, int parts) {
        if (Integer.bitCount(parts) != 1 || parts >= PARTS || firstPart % parts != 0 || firstPart + parts > PARTS) {
            throw new BadInputException(
                    "compute nodes " + firstPart * PART_NODES + "-" + ((firstPart + parts) * PART_NODES - 1)
                            + " are no small block: that has 16, 32, 64, 128 or 256 of a midplane's 512, and begins at a multiple of its size");
        }
        return new Wiring(NodeSet.EMPTY, ((1 << parts) - 1) << firstPart, 0);
    }

    public boolean small() {
        return parts != ALL_PARTS;
    }

    /** Its compute nodes within their midplane, such as {@code 128-255}. */
    public String range() {
        return Integer.numberOfTrailingZeros(parts) * PART_NODES + "-"
                + ((PARTS - Integer.numberOfLeadingZeros(parts)) * PART_NODES - 1);
    }
}
