package org.slipway.views.drawing;

import java.util.List;
import java.util.stream.IntStream;

/** Colours by role, for the chart and the grid. The hues are Okabe and Ito's, which colour-blind readers tell apart. */
public record Palette(
        Colour background,
        Colour subtle,
        Colour grid,
        Colour text,
        Colour muted,
        Colour idle,
        Colour running,
        Colour backfilled,
        Colour promised,
        Colour reserved,
        Colour outage,
        Colour blocking,
        Colour believed) {

    public static final Palette LIGHT = new Palette(
            Colour.of(0xFFFFFF),
            Colour.of(0xF3F5F7),
            Colour.of(0xD8DEE4),
            Colour.of(0x1F2328),
            Colour.of(0x59636E),
            Colour.of(0xDDE2E7),
            Colour.of(0x0072B2),
            Colour.of(0x009E73),
            Colour.of(0xE69F00),
            Colour.of(0xCC79A7),
            Colour.of(0xD55E00),
            Colour.of(0xB3123F),
            Colour.of(0x8250DF));
    public static final Palette DARK = new Palette(
            Colour.of(0x0D1117),
            Colour.of(0x161B22),
            Colour.of(0x30363D),
            Colour.of(0xE6EDF3),
            Colour.of(0x9198A1),
            Colour.of(0x39414B),
            Colour.of(0x2188C9),
            Colour.of(0x009E73),
            Colour.of(0xF0CE48),
            Colour.of(0xCC79A7),
            Colour.of(0xF25C2E),
            Colour.of(0xFF5C7C),
            Colour.of(0xB98EFF));

    /** For the busiest users, accounts or partitions. */
    static final List<Colour> CATEGORIES = IntStream.of(
                    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x7B5EA7)
            .mapToObj(Colour::of)
            .toList();

    static final Colour OTHERS = Colour.of(0x8C959F);

    /** How a colour looks on a job that is not the selected one. */
    public Colour dimmed(Colour colour) {
        return colour.mixed(background, 0.52);
    }
}
