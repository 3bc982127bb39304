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
public record Look(Orbit orbit, int axis, double spread, int slice, boolean fades) {
    public static final int WHOLE = -1;

    public static Look home(Site site) {
        boolean torus = site.snapshot().cluster().torus() != null;
        return new Look(torus ? new Orbit(35, 20, 1) : new Orbit(24, 26, 1), torus ? 1 : 2, 0, WHOLE, torus);
    }

    public Look from(Orbit changed) {
        return new Look(changed, axis, spread, slice, fades);
    }

    public Look onAxis(int changed) {
        return new Look(orbit, changed, spread, changed == axis ? slice : WHOLE, fades);
    }

    public Look alongAxis() {
        return from(new Orbit(axis == 0 ? -90 : 0, axis == 1 ? 89 : 0, 1));
    }

    public Look spreadBy(double changed) {
        return new Look(orbit, axis, Math.max(0, Math.min(1, changed)), slice, fades);
    }

    public Look slicedAt(int plane) {
        return new Look(orbit, axis, spread, plane, fades);
    }

    public Look fading(boolean changed) {
        return new Look(orbit, axis, spread, slice, changed);
    }

    boolean shows(Bay bay) {
        return slice == WHOLE || bay.cell().get(axis) == slice;
    }
}
