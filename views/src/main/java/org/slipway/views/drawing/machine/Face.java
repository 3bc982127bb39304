package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.List;

/** A side of a solid that faces the viewer, in pixels, with the share of the light that it gets. */
@SuppressWarnings("ArrayRecordComponent") // Corners are passed on, never compared.
record Face(Solid solid, double[] xs, double[] ys, double light) {

    /** The one to three sides that can be seen. */
    static List<Face> of(Solid solid, Projection projection) {
        List<Face> faces = new ArrayList<>(3);
        Vector size = solid.high()
                .plus(-solid.low().x(), -solid.low().y(), -solid.low().z());
        for (int axis = 0; axis < 3; axis++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                Vector corner = solid.low().moved(axis, sign > 0 ? size.along(axis) : 0);
                int first = (axis + (sign > 0 ? 1 : 2)) % 3;
                int second = (axis + (sign > 0 ? 2 : 1)) % 3;
                Vector a = projection.project(corner);
                Vector b = projection.project(corner.moved(first, size.along(first)));
                Vector d = projection.project(corner.moved(second, size.along(second)));
                if ((b.x() - a.x()) * (d.y() - a.y()) - (b.y() - a.y()) * (d.x() - a.x()) < 0) {
                    Vector c = projection.project(
                            corner.moved(first, size.along(first)).moved(second, size.along(second)));
                    Vector normal = projection.turned(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
                    faces.add(new Face(
                            solid,
                            new double[] {a.x(), b.x(), c.x(), d.x()},
                            new double[] {a.y(), b.y(), c.y(), d.y()},
                            MachinePicture.light(normal)));
                }
            }
        }
        return faces;
    }

    boolean contains(double x, double y) {
        for (int i = 0; i < 4; i++) {
            int next = (i + 1) % 4;
            if ((xs[next] - xs[i]) * (y - ys[i]) - (ys[next] - ys[i]) * (x - xs[i]) > 0) {
                return false;
            }
        }
        return true;
    }
}
