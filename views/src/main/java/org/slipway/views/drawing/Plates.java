package org.slipway.views.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Short labels on plates, each moved down until it is clear of the earlier ones, and left out if it finds no room. */
public final class Plates {
    public static final double HEIGHT = 16;

    private final Surface surface;
    private final Rect bounds;
    private final List<Rect> taken = new ArrayList<>();

    public Plates(Surface surface, Rect bounds) {
        this.surface = surface;
        this.bounds = bounds;
    }

    public double width(String text) {
        return Math.rint(surface.width(text, Surface.Type.SMALL) + 10);
    }

    /** Puts a plate's top left corner near a point, and returns where it went. */
    public Optional<Rect> put(String text, double x, double y, Colour ground, Colour border) {
        double width = width(text);
        double left = Math.rint(Math.max(bounds.x(), Math.min(x, bounds.right() - width)));
        double top = Math.rint(Math.max(bounds.y(), Math.min(y, bounds.bottom() - HEIGHT)));
        Optional<Rect> place = IntStream.of(0, 1, 2, 3, -1, -2, 4, 5, -3, 6, 7)
                .mapToObj(lines -> new Rect(left, top + lines * (HEIGHT + 1), width, HEIGHT))
                .filter(rect -> rect.y() >= bounds.y() && rect.bottom() <= bounds.bottom() && width <= bounds.width())
                .filter(rect -> taken.stream().noneMatch(rect::overlaps))
                .findFirst();
        place.ifPresent(rect -> {
            taken.add(rect);
            surface.fill(rect, ground);
            surface.outline(rect, border, 1, false);
            surface.text(text, rect.x() + 5, rect.y() + HEIGHT / 2, ground.ink(), Surface.Type.SMALL);
        });
        return place;
    }
}
