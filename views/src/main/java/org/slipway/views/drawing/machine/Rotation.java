package org.slipway.views.drawing.machine;

/** An orbit's rotation: about the upright axis by its yaw, then about the level one by its pitch. */
record Rotation(double cosYaw, double sinYaw, double cosPitch, double sinPitch) {

    Rotation(Orbit orbit) {
        this(
                Math.cos(Math.toRadians(orbit.yaw())),
                Math.sin(Math.toRadians(orbit.yaw())),
                Math.cos(Math.toRadians(orbit.pitch())),
                Math.sin(Math.toRadians(orbit.pitch())));
    }

    Vector apply(double x, double y, double z) {
        double depth = z * cosYaw - x * sinYaw;
        return new Vector(x * cosYaw + z * sinYaw, y * cosPitch - depth * sinPitch, y * sinPitch + depth * cosPitch);
    }

    /** The direction that this turns into the given one. */
    Vector undo(Vector seen) {
        double depth = seen.z() * cosPitch - seen.y() * sinPitch;
        return new Vector(
                seen.x() * cosYaw - depth * sinYaw,
                seen.y() * cosPitch + seen.z() * sinPitch,
                seen.x() * sinYaw + depth * cosYaw);
    }
}
