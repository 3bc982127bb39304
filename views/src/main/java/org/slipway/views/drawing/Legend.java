package org.slipway.views.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Swatches and labels that flow into as many lines as they need. */
public final class Legend {
    public static final double LINE = 20;

    private static final double SWATCH = 20;
    private static final double GAP = 14;

    /** One entry; its painter fills the swatch. */
    public record Key(String label, BiConsumer<Surface, Rect> swatch) {

        public static Key plain(String label, Colour colour) {
            return new Key(label, (surface, rect) -> surface.fill(rect, colour));
        }
    }

    private final List<Key> keys;
    private final List<Rect> places;
    private final double height;

    public Legend(Surface surface, List<Key> keys, double width) {
        this.keys = keys;
        places = flow(
                keys.stream()
                        .mapToDouble(key -> SWATCH + 5 + surface.width(key.label(), Surface.Type.SMALL))
                        .toArray(),
                width,
                GAP);
        height = places.isEmpty() ? 0 : places.get(places.size() - 1).bottom();
    }

    /** The colours of the users, accounts or partitions, if that is what colours stand for. */
    public static List<Key> categories(Colouring colouring, Palette palette) {
        return colouring.legend().entrySet().stream()
                .map(entry -> Key.plain(entry.getValue(), colouring.hue(entry.getKey(), Mark.RUNNING, palette)))
                .toList();
    }

    /** Places things of the given widths from left to right, starting a new line where one would not fit. */
    public static List<Rect> flow(double[] widths, double room, double gap) {
        List<Rect> places = new ArrayList<>();
        double x = 0;
        double y = 0;
        for (double width : widths) {
            if (x > 0 && x + width > room) {
                x = 0;
                y += LINE;
            }
            places.add(new Rect(x, y, width, LINE));
            x += width + gap;
        }
        return places;
    }

    public double height() {
        return height;
    }

    public void paint(Surface surface, double left, double top, Palette palette) {
        for (int i = 0; i < keys.size(); i++) {
            double x = Math.round(left + places.get(i).x());
            double y = Math.round(top + places.get(i).y());
            keys.get(i).swatch().accept(surface, new Rect(x, y + 4, SWATCH, LINE - 8));
            surface.text(keys.get(i).label(), x + SWATCH + 5, y + LINE / 2, palette.text(), Surface.Type.SMALL);
        }
    }
}
