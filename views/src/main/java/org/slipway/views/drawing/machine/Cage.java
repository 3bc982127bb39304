package org.slipway.views.drawing.machine;

import java.util.List;
import java.util.stream.IntStream;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/**
 * The box around one grid, with its three axes.
 *
 * @param title empty where there is only one grid
 * @param ticks for each axis
 */
record Cage(Box box, String title, List<String> names, List<List<Tick>> ticks) {
    /** {@code at} is the coordinate along its axis. */
    record Tick(String text, double at) {}

    /** The side that is across an axis, at its high or its low end. */
    boolean facesViewer(int axis, boolean high, Projection projection) {
        return projection.faces(box.corner(high ? 1 << axis : 0), axis, high);
    }

    /** Paints the sides that lie behind the grid, with a line for each tick. */
    void paint(Surface surface, Projection projection, Palette palette) {
        for (int axis = 0; axis < 3; axis++) {
            for (boolean high : new boolean[] {false, true}) {
                if (!facesViewer(axis, high, projection)) {
                    paintSide(surface, projection, palette, axis, high);
                }
            }
        }
    }

    private void paintSide(Surface surface, Projection projection, Palette palette, int axis, boolean high) {
        int base = high ? 1 << axis : 0;
        int first = (axis + 1) % 3;
        int second = (axis + 2) % 3;
        List<Vector> outline = IntStream.of(0, 1 << first, (1 << first) | (1 << second), 1 << second, 0)
                .mapToObj(sides -> projection.project(box.corner(base | sides)))
                .toList();
        double[] xs = outline.stream().mapToDouble(Vector::x).toArray();
        double[] ys = outline.stream().mapToDouble(Vector::y).toArray();
        // Only the floor is filled: large polygons are what costs most in software.
        if (axis == 1) {
            surface.polygon(xs, ys, palette.subtle(), Texture.SOLID);
        }
        for (int along : new int[] {first, second}) {
            int across = first + second - along;
            for (Tick tick : ticks.get(along)) {
                Vector from = projection.project(on(base, along, tick.at()));
                Vector to = projection.project(on(base | (1 << across), along, tick.at()));
                surface.line(from.x(), from.y(), to.x(), to.y(), palette.grid(), 1, false);
            }
        }
        surface.polyline(xs, ys, palette.muted().mixed(palette.background(), 0.45), 1, false);
    }

    /** The point at a coordinate on the edge that runs along an axis from a corner. */
    Vector on(int corner, int axis, double at) {
        Vector from = box.corner(corner);
        return from.moved(axis, at - from.along(axis));
    }
}
