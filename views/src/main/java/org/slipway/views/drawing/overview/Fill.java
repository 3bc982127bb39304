package org.slipway.views.drawing.overview;

import org.slipway.model.explain.idle.Idleness;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Palette;

/** A part of a bar. The words beside it carry its colour too, so it needs no legend. */
public enum Fill {
    BUSY,
    STARTING,
    DRAINED,
    STRANDED,
    RESERVED,
    LIMITED,
    NO_DEMAND;

    static Fill of(Idleness why) {
        return switch (why) {
            case DRAINED -> DRAINED;
            case STRANDED -> STRANDED;
            case RESERVED -> RESERVED;
            case LIMITED -> LIMITED;
            case NO_DEMAND -> NO_DEMAND;
        };
    }

    public Colour colour(Palette palette) {
        return switch (this) {
            case BUSY -> palette.running();
            case STARTING -> palette.backfilled();
            case DRAINED -> palette.outage();
            case STRANDED -> palette.believed();
            case RESERVED -> palette.promised();
            case LIMITED -> palette.reserved();
            case NO_DEMAND -> palette.muted().mixed(palette.background(), 0.4);
        };
    }
}
