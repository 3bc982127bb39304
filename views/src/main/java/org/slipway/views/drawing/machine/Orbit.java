package org.slipway.views.drawing.machine;

/** Where the machine is seen from. Angles are in degrees; a positive pitch looks down on it. */
public record Orbit(double yaw, double pitch, double zoom) {

    public Orbit turned(double byYaw, double byPitch) {
        return new Orbit((yaw + byYaw) % 360, Math.max(-89, Math.min(89, pitch + byPitch)), zoom);
    }

    public Orbit zoomed(double factor) {
        return new Orbit(yaw, pitch, Math.max(0.4, Math.min(6, zoom * factor)));
    }
}
