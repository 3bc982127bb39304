package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;

/** What the machine's colours stand for. */
public enum Shading {
    /** Whatever they do in the chart. */
    AS_CHART,
    /** How long each job may still run. */
    TIME_LEFT,
    /** How long until a whole node is empty, which on a shared one is when its last job must end. */
    UNTIL_FREE;

    private static final long[] BOUNDS = {15 * Times.MINUTE, Times.HOUR, 4 * Times.HOUR, 12 * Times.HOUR, 2 * Times.DAY
    };
    /** From light to dark, so that the order shows without telling hues apart. */
    private static final List<Colour> RAMP = IntStream.of(0xE8E337, 0x8BD047, 0x2FB07D, 0x25858E, 0x3A5FA0, 0x6A3D9A)
            .mapToObj(Colour::of)
            .toList();

    static Colour colour(long seconds) {
        int step = 0;
        while (step < BOUNDS.length && seconds > BOUNDS[step]) {
            step++;
        }
        return RAMP.get(step);
    }

    List<Legend.Key> keys() {
        List<Legend.Key> keys = new ArrayList<>();
        for (int step = 0; step < BOUNDS.length; step++) {
            String lead = step > 0 ? "" : this == TIME_LEFT ? "Limit ends in " : "Empty in ";
            keys.add(Legend.Key.plain(lead + "≤ " + Durations.brief(BOUNDS[step]), RAMP.get(step)));
        }
        keys.add(Legend.Key.plain("longer", RAMP.get(BOUNDS.length)));
        return keys;
    }
}
