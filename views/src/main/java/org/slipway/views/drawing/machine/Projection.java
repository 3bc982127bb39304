package org.slipway.views.drawing.machine;

import java.util.List;
import java.util.stream.Stream;

/** From the machine's space to pixels. It matches JavaFX's perspective camera, so labels and picking serve both. */
public final class Projection {
    public static final double FIELD_OF_VIEW = 14;

    /** Room for the labels of the axes. */
    private static final double SIDE = 34;

    private static final double TOP = 22;
    private static final double BOTTOM = 36;

    private final Orbit orbit;
    private final Vector centre;
    private final double width;
    private final double height;
    private final double middle;
    private final double eye;
    private final Rotation rotation;
    private final double scale;

    /** Fits the machine, no larger than it is from home, into the part of the picture above the legend. */
    Projection(MachineLayout layout, Orbit orbit, double width, double height, double legendHeight) {
        this.orbit = orbit;
        this.width = width;
        this.height = height;
        centre = layout.centre();
        middle = (TOP + height - legendHeight - BOTTOM) / 2;
        eye = height / 2 / Math.tan(Math.toRadians(FIELD_OF_VIEW / 2));
        rotation = new Rotation(orbit);
        List<Vector> seen = Stream.concat(layout.outline(layout.home()).stream(), layout.outline(orbit).stream())
                .toList();

        double fitted = seen.stream()
                .mapToDouble(corner -> largestScale(corner, width / 2 - SIDE, height - legendHeight - BOTTOM))
                .min()
                .orElseThrow();
        double radius = seen.stream()
                .mapToDouble(corner -> Math.hypot(corner.x(), Math.hypot(corner.y(), corner.z())))
                .max()
                .orElseThrow();
        // However far one zooms, the machine stays in front of the eye.
        scale = Math.min(Math.max(0.01, fitted) * orbit.zoom(), 0.8 * eye / radius);
    }

    /** At which a corner, with its perspective, stays within the picture's margins. */
    private double largestScale(Vector corner, double halfWidth, double bottom) {
        double offset = middle - height / 2;
        return Math.min(
                within(Math.abs(corner.x()), corner.z(), 0, halfWidth),
                Math.min(
                        within(corner.y(), corner.z(), offset, bottom - height / 2),
                        within(-corner.y(), corner.z(), -offset, height / 2 - TOP)));
    }

    /** Solves (along * scale + offset) * eye / (eye + depth * scale) = limit. */
    private double within(double along, double depth, double offset, double limit) {
        double rate = along * eye - limit * depth;
        return rate <= 0 ? Double.POSITIVE_INFINITY : (limit - offset) * eye / rate;
    }

    /** Whether the eye is in front of a plane through a point, which looks towards the high or the low end of an axis. */
    boolean faces(Vector point, int axis, boolean high) {
        Vector unit = new Vector(0, 0, 0).moved(axis, high ? 1 : -1);
        Vector normal = turned(unit.x(), unit.y(), unit.z());
        Vector seen = turned(
                (point.x() - centre.x()) * scale, (point.y() - centre.y()) * scale, (point.z() - centre.z()) * scale);
        return normal.x() * seen.x() + normal.y() * (seen.y() + middle - height / 2) + normal.z() * (seen.z() + eye)
                < 0;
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
