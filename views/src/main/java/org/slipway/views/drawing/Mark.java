package org.slipway.views.drawing;

/** The kinds of thing on the chart. Each has a pattern of its own as well as a colour. */
public enum Mark {
    RUNNING("Running or ran", Texture.SOLID),
    BACKFILLED("Backfilled", Texture.DOTS),
    SUSPENDED("Suspended", Texture.SOLID),
    PROMISED("Promised", Texture.RISING),
    /** Where the run starts a job beyond the playhead. The sampled P10 to P90 is another thing: a {@code Forecast}. */
    PROJECTED("Forecast", Texture.SOLID),
    RESERVED("Advance reservation", Texture.CROSSED),
    OUTAGE("Drained or down", Texture.FALLING);

    private final String label;
    private final Texture texture;

    Mark(String label, Texture texture) {
        this.label = label;
        this.texture = texture;
    }

    public static Mark ofStarted(boolean backfilled) {
        return backfilled ? BACKFILLED : RUNNING;
    }

    public String label() {
        return label;
    }

    public Texture texture() {
        return texture;
    }

    public Colour hue(Palette palette) {
        return switch (this) {
            case RUNNING, SUSPENDED -> palette.running();
            case BACKFILLED -> palette.backfilled();
            case PROMISED -> palette.promised();
            case PROJECTED -> palette.muted();
            case RESERVED -> palette.reserved();
            case OUTAGE -> palette.outage();
        };
    }

    /** What lies under the pattern. */
    public Colour ground(Colour hue, Palette palette) {
        return switch (this) {
            case RUNNING, BACKFILLED -> hue;
            case PROMISED -> hue.mixed(palette.background(), 0.5);
            case SUSPENDED -> hue.mixed(palette.background(), 0.85);
            case PROJECTED -> hue.mixed(palette.background(), 0.62);
            case RESERVED, OUTAGE -> hue.faded(0.17);
        };
    }

    public Colour pattern(Colour hue, Palette palette) {
        return this == BACKFILLED ? palette.background().faded(0.55) : hue.faded(this == OUTAGE ? 0.45 : 0.8);
    }

    /** Paints a bar, or a swatch of the legend. Bars too thin for a pattern or a border get none. */
    public void paint(Surface surface, Rect rect, Colour hue, Palette palette) {
        surface.fill(rect, ground(hue, palette));
        if (Math.min(rect.width(), rect.height()) < 3) {
            return;
        }
        if (texture != Texture.SOLID) {
            surface.fill(rect, pattern(hue, palette), texture);
        }
        if (this != RUNNING && this != BACKFILLED && this != PROJECTED) {
            surface.outline(rect, hue, 1, this == SUSPENDED);
        }
    }
}
