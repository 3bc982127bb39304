package org.slipway.model.cluster;

import java.util.List;

/** A grid of midplanes. They are the cluster's nodes, in order, with the last axis counting fastest. */
public record Torus(List<Integer> lengths) {

    public Torus {
        lengths = List.copyOf(lengths);
        if (lengths.size() < 3 || lengths.size() > 4 || lengths.stream().anyMatch(n -> n < 1 || n > 36)) {
            throw new IllegalArgumentException("a torus has three or four axes of 1 to 36 midplanes, not " + lengths);
        }
    }

    public int axes() {
        return lengths.size();
    }

    public int size() {
        return lengths.stream().reduce(1, (a, b) -> a * b);
    }

    public int coordinate(int node, int axis) {
        return node / stride(axis) % lengths.get(axis);
    }

    /** How far apart in the cluster's order two neighbours along an axis are. */
    public int stride(int axis) {
        int stride = 1;
        for (int later = axis + 1; later < lengths.size(); later++) {
            stride *= lengths.get(later);
        }
        return stride;
    }
}
