package org.slipway.views.drawing.machine;

import org.slipway.views.drawing.Site;

/**
 * How the machine is looked at.
 *
 * @param axis the one that planes are pulled apart and sliced along: 0 across, 1 up and 2 away
 * @param spread how far the planes are pulled apart, from 0 to 1
 * @param slice the only plane that is shown, or {@link #WHOLE}
 * @param fades whether what has no part in the selection shrinks, to let the rest be seen
 */
public record Look(Orbit orbit, int axis, double spread, int slice, boolean fades, Shading shading) {
    public static final int WHOLE = -1;

    public static Look home(Site site) {
        boolean torus = site.snapshot().cluster().torus() != null;
        return new Look(
                torus ? new Orbit(35, 20, 1) : new Orbit(6, 30, 1), torus ? 1 : 2, 0, WHOLE, torus, Shading.AS_CHART);
    }

    public Look from(Orbit changed) {
        return new Look(changed, axis, spread, slice, fades, shading);
    }

    public Look onAxis(int changed) {
        return new Look(orbit, changed, spread, changed == axis ? slice : WHOLE, fades, shading);
    }

    public Look alongAxis() {
        return from(new Orbit(axis == 0 ? -90 : 0, axis == 1 ? 89 : 0, 1));
    }

    public Look spreadBy(double changed) {
        return new Look(orbit, axis, Math.max(0, Math.min(1, changed)), slice, fades, shading);
    }

    public Look slicedAt(int plane) {
        return new Look(orbit, axis, spread, plane, fades, shading);
    }

    public Look fading(boolean changed) {
        return new Look(orbit, axis, spread, slice, changed, shading);
    }

    public Look shaded(Shading changed) {
        return new Look(orbit, axis, spread, slice, fades, changed);
    }

    boolean shows(Bay bay) {
        return slice == WHOLE || bay.cell().get(axis) == slice;
    }
}
