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

    /** The lower of the two along each axis. */
    Vector least(Vector other) {
        return new Vector(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
    }

    Vector most(Vector other) {
        return new Vector(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
    }
}
