package org.slipway.views.drawing;

import java.util.stream.IntStream;

/** A repeating pattern, so that no kind of bar is told by its colour alone. */
public enum Texture {
    SOLID,
    DOTS,
    RISING,
    CROSSED,
    FALLING;

    /** The side of the tile, in pixels. */
    public static final int TILE = 8;

    public boolean covers(int x, int y) {
        return switch (this) {
            case SOLID -> true;
            case DOTS -> (x / 2 == 0 && y / 2 == 0) || (x / 2 == 2 && y / 2 == 2);
            case RISING -> (x + y) % TILE == 0;
            case CROSSED -> (x + y) % TILE == 0 || x == y;
            case FALLING -> Math.floorMod(x - y, TILE) < 3;
        };
    }

    /** One tile, row by row, transparent where the pattern is not. */
    public int[] tile(Colour colour) {
        return IntStream.range(0, TILE * TILE)
                .map(i -> covers(i % TILE, i / TILE) ? colour.argb() : 0)
                .toArray();
    }
}
