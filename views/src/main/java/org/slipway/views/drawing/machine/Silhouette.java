package org.slipway.views.drawing.machine;

import java.util.List;
import org.slipway.views.drawing.Rect;

/** What a box covers of the picture. */
final class Silhouette {
    private final List<Vector> corners;
    private final Rect bounds;

    Silhouette(Box box, Projection projection) {
        corners = box.corners().stream().map(projection::project).toList();
        Vector low = corners.stream().reduce(Vector::least).orElseThrow();
        Vector high = corners.stream().reduce(Vector::most).orElseThrow();
        bounds = Rect.between(low.x(), low.y(), high.x(), high.y());
    }

    Rect bounds() {
        return bounds;
    }

    /** Both are convex, so they are apart just if a line along some edge of one of them parts them. */
    boolean overlaps(Rect rect) {
        if (!bounds.overlaps(rect)) {
            return false;
        }
        for (int corner = 0; corner < 8; corner++) {
            for (int bit = 1; bit < 8; bit <<= 1) {
                if ((corner & bit) == 0 && parts(corners.get(corner), corners.get(corner | bit), rect)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean parts(Vector from, Vector to, Rect rect) {
        double nx = to.y() - from.y();
        double ny = from.x() - to.x();
        double middle = nx * (rect.x() + rect.width() / 2) + ny * (rect.y() + rect.height() / 2);
        double half = (Math.abs(nx) * rect.width() + Math.abs(ny) * rect.height()) / 2;
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (Vector corner : corners) {
            least = Math.min(least, nx * corner.x() + ny * corner.y());
            most = Math.max(most, nx * corner.x() + ny * corner.y());
        }
        return most < middle - half || least > middle + half;
    }
}
