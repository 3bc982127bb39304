package org.slipway.views.drawing.gantt;

import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;

/** Everything that a picture of the chart depends on, but its size. */
public record Chart(
        Moment moment, RunSummary summary, ChartView view, Colouring.By colours, Selection selection, Palette palette) {

    Colouring colouring() {
        return moment.site().colouring(colours);
    }

    Colour hue(int job, Mark mark) {
        Colour hue = colouring().hue(colouring().category(moment.job(job)), mark, palette);
        return selection.dims(job) ? palette.dimmed(hue) : hue;
    }
}
