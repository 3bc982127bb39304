package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Rect;

/** Converts between time and the pixels of the plot. */
public record TimeScale(TimeSpan span, Rect plot) {
    /** The width of a column of a band or of a density picture. */
    static final int COLUMN = 2;

    public double x(double time) {
        return plot.x() + (time - span.from()) / span.length() * plot.width();
    }

    /** Rounded, and never far outside the plot, since a year-long bar can be millions of pixels wide. */
    public double edge(double time) {
        return (double) Math.round(Math.max(plot.x() - 8, Math.min(plot.right() + 8, x(time))));
    }

    public double time(double x) {
        return span.from() + (x - plot.x()) / plot.width() * span.length();
    }

    int columns() {
        return Math.max(1, (int) Math.ceil(plot.width() / COLUMN));
    }

    double columnTime(int column) {
        return time(plot.x() + column * COLUMN);
    }
}
