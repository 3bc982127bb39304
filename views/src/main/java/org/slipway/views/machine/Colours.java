package org.slipway.views.machine;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.machine.Shading;

/** One choice of what the machine's colours stand for. */
record Colours(Colouring.By by, Shading shading) {
    static final List<Colours> ALL = Stream.concat(
                    Stream.of(Colouring.By.values()).map(by -> of(by, Shading.AS_CHART)),
                    Stream.of(Shading.TIME_LEFT, Shading.UNTIL_FREE).map(shading -> of(Colouring.By.STATE, shading)))
            .toList();

    static Colours of(Colouring.By by, Shading shading) {
        return new Colours(shading == Shading.AS_CHART ? by : Colouring.By.STATE, shading);
    }

    String label() {
        return switch (shading) {
            case AS_CHART -> "By " + by.name().toLowerCase(Locale.ROOT);
            case TIME_LEFT -> "By time left";
            case UNTIL_FREE -> "By time until free";
        };
    }
}
