package org.slipway.model.cluster;

/** A box of midplanes with its cables, or some node cards of one midplane. */
public record Block(NodeSet nodes, Wiring wiring) {
    /** In parts of a midplane. */
    public int size() {
        return nodes.size() * Integer.bitCount(wiring.parts());
    }

    public boolean overlaps(Block other) {
        return (wiring.parts() & other.wiring.parts()) != 0 && nodes.intersects(other.nodes);
    }

    /** Whether the two cannot be in use at once. */
    public boolean meets(Block other) {
        return overlaps(other) || wiring.cables().intersects(other.wiring.cables());
    }
}
