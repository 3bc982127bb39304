package org.slipway.views.drawing.machine;

/** An orbit's rotation: about the upright axis by its yaw, then about the level one by its pitch. */
record Turn(double cosYaw, double sinYaw, double cosPitch, double sinPitch) {

    Turn(Orbit orbit) {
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
}
