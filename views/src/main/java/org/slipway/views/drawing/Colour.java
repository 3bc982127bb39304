package org.slipway.views.drawing;

import java.util.Locale;

/** An sRGB colour with an opacity from 0 to 1. */
public record Colour(int rgb, double opacity) {

    public static Colour of(int rgb) {
        return new Colour(rgb, 1);
    }

    public Colour faded(double share) {
        return new Colour(rgb, opacity * share);
    }

    /** This colour moved some of the way towards another. */
    public Colour mixed(Colour other, double share) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (int) Math.round((rgb >> shift & 0xFF) * (1 - share) + (other.rgb >> shift & 0xFF) * share)
                    << shift;
        }
        return new Colour(mixed, opacity);
    }

    /** Black or white, whichever reads better on this colour. */
    public Colour ink() {
        double brightness = 0.299 * (rgb >> 16) + 0.587 * (rgb >> 8 & 0xFF) + 0.114 * (rgb & 0xFF);
        return of(brightness > 140 ? 0x15181C : 0xFFFFFF);
    }

    public int argb() {
        return (int) Math.round(opacity * 255) << 24 | rgb;
    }

    public String hex() {
        return String.format(Locale.ROOT, "#%06x", rgb);
    }
}
