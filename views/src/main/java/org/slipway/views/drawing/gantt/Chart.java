package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;

/** Everything that a picture of the chart depends on, but its size. */
public record Chart(
        Moment moment, RunSummary summary, ChartView view, Colouring.By colours, Spotlight spotlight, Palette palette) {

    Colouring colouring() {
        return moment.site().colouring(colours);
    }

    Selection selection() {
        return spotlight.selection();
    }

    Colour hue(Shape shape) {
        Colour hue = colouring().hue(colouring().category(moment.job(shape.job())), shape.mark(), palette);
        return spotlight.dims(shape.job(), shape.task()) ? palette.dimmed(hue) : hue;
    }
}
