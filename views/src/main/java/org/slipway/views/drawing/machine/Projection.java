package org.slipway.views.drawing.machine;

/** From the machine's space to pixels. It matches JavaFX's perspective camera, so labels and picking serve both. */
public final class Projection {
    public static final double FIELD_OF_VIEW = 14;

    private static final double MARGIN = 10;
    /** Leaves room for the near side, which perspective enlarges. */
    private static final double NEARNESS = 0.93;

    private final Orbit orbit;
    private final Vector centre;
    private final double width;
    private final double height;
    private final double middle;
    private final double eye;
    private final Rotation rotation;
    private final double scale;
    private final double halfWidth;

    /** Fits the machine, no larger than it is from home, into the part of the picture above the legend. */
    Projection(MachineLayout layout, Orbit orbit, double width, double height, double legendHeight) {
        this.orbit = orbit;
        this.width = width;
        this.height = height;
        Vector seen = layout.reach(orbit);
        Vector reach = layout.reach(layout.home()).most(seen);
        centre = layout.centre();
        middle = (height - legendHeight) / 2;
        eye = height / 2 / Math.tan(Math.toRadians(FIELD_OF_VIEW / 2));
        rotation = new Rotation(orbit);
        double fitted = Math.max(
                0.01,
                Math.min((width - 2 * MARGIN) / (2 * reach.x()), (2 * middle - 2 * MARGIN) / (2 * reach.y()))
                        * NEARNESS);
        // However far one zooms, the machine stays in front of the eye.
        scale = Math.min(fitted * orbit.zoom(), 0.8 * eye / Math.hypot(reach.x(), Math.hypot(reach.y(), reach.z())));
        halfWidth = seen.x() * scale;
    }

    /** Half the width of the machine in the picture. */
    double halfWidth() {
        return halfWidth;
    }

    public Orbit orbit() {
        return orbit;
    }

    public Vector centre() {
        return centre;
    }

    public double scale() {
        return scale;
    }

    /** Where the machine's centre is in the picture. */
    public Vector anchor() {
        return new Vector(width / 2, middle, 0);
    }

    /** A direction as the viewer sees it. */
    Vector turned(double x, double y, double z) {
        return rotation.apply(x, y, z);
    }

    /** Pixels in x and y, and the distance from the eye in z. */
    public Vector project(Vector point) {
        Vector seen = turned(
                (point.x() - centre.x()) * scale, (point.y() - centre.y()) * scale, (point.z() - centre.z()) * scale);
        double dy = seen.y() + middle - height / 2;
        double depth = eye + seen.z();
        return new Vector(
                width / 2 + seen.x() * eye / depth,
                height / 2 + dy * eye / depth,
                Math.sqrt(seen.x() * seen.x() + dy * dy + depth * depth));
    }
}
