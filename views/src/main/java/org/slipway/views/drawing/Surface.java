package org.slipway.views.drawing;

/** The few things that a painter can do. A Canvas, a Java2D image and an SVG document each provide them. */
public interface Surface {
    /** A dashed line has so many pixels of ink, and then a {@link #GAP}. */
    int DASH = 4;

    int GAP = 3;

    /** The size and weight of text. */
    enum Type {
        SMALL(10.5, false),
        NORMAL(12, false),
        STRONG(12, true);

        private final double size;
        private final boolean bold;

        Type(double size, boolean bold) {
            this.size = size;
            this.bold = bold;
        }

        public double size() {
            return size;
        }

        public boolean bold() {
            return bold;
        }
    }

    void fill(Rect rect, Colour colour, Texture texture);

    void polygon(double[] xs, double[] ys, Colour colour, Texture texture);

    void polyline(double[] xs, double[] ys, Colour colour, double width, boolean dashed);

    /** Writes from {@code x}, with the middle of the letters at {@code y}. */
    void text(String text, double x, double y, Colour colour, Type type);

    double width(String text, Type type);

    /** Stretches rows of ARGB pixels over a rectangle, without smoothing. */
    void pixels(int[] argb, int columns, Rect rect);

    /** Runs some painting that cannot leave a rectangle. */
    void clipped(Rect rect, Runnable painting);

    default void fill(Rect rect, Colour colour) {
        fill(rect, colour, Texture.SOLID);
    }

    default void line(double x1, double y1, double x2, double y2, Colour colour, double width, boolean dashed) {
        polyline(new double[] {x1, x2}, new double[] {y1, y2}, colour, width, dashed);
    }

    /** A border just inside a rectangle. */
    default void outline(Rect rect, Colour colour, double width, boolean dashed) {
        Rect path = rect.inset(width / 2);
        polyline(
                new double[] {path.x(), path.right(), path.right(), path.x(), path.x()},
                new double[] {path.y(), path.y(), path.bottom(), path.bottom(), path.y()},
                colour,
                width,
                dashed);
    }

    /** As much of a text as fits, ending in an ellipsis if it is cut; empty if next to nothing fits. */
    default String fitted(String text, double room, Type type) {
        if (width(text, type) <= room) {
            return text;
        }
        int length = Math.min(text.length() - 1, (int) (room / 3));
        while (length > 2 && width(text.substring(0, length) + "…", type) > room) {
            length--;
        }
        return length > 2 ? text.substring(0, length) + "…" : "";
    }
}
