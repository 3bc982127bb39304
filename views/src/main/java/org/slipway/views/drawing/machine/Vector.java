package org.slipway.views.drawing.machine;

/** A point or a size in the machine's space: x to the right, y down and z away, as JavaFX has them. */
public record Vector(double x, double y, double z) {

    public Vector plus(double dx, double dy, double dz) {
        return new Vector(x + dx, y + dy, z + dz);
    }

    public double along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public Vector moved(int axis, double by) {
        return plus(axis == 0 ? by : 0, axis == 1 ? by : 0, axis == 2 ? by : 0);
    }

    public Vector towards(Vector other, double share) {
        return plus((other.x - x) * share, (other.y - y) * share, (other.z - z) * share);
    }
}
