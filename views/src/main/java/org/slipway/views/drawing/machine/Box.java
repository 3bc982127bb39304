package org.slipway.views.drawing.machine;

import java.util.List;
import java.util.stream.IntStream;

/** An upright box in the machine's space. */
record Box(Vector low, Vector high) {
    static Box around(List<Bay> bays) {
        return new Box(
                bays.stream().map(Bay::low).reduce(Vector::least).orElseThrow(),
                bays.stream().map(Bay::high).reduce(Vector::most).orElseThrow());
    }

    Box grown(double x, double y, double z) {
        return new Box(low.plus(-x, -y, -z), high.plus(x, y, z));
    }

    /** Bit n of {@code sides} says that the corner is at the high end of axis n. */
    Vector corner(int sides) {
        return new Vector(
                (sides & 1) == 0 ? low.x() : high.x(),
                (sides & 2) == 0 ? low.y() : high.y(),
                (sides & 4) == 0 ? low.z() : high.z());
    }

    List<Vector> corners() {
        return IntStream.range(0, 8).mapToObj(this::corner).toList();
    }
}
