package org.slipway.views.drawing.gantt;

import java.util.Optional;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Veil;

/**
 * Everything that a picture of the chart depends on, but its size.
 *
 * @param trail where the jobs were before the last edit
 */
public record Chart(
        Moment moment,
        RunSummary summary,
        ChartView view,
        Colouring.By colours,
        Spotlight spotlight,
        Palette palette,
        Optional<Trail> trail,
        Veil veil) {
    public Chart(
            Moment moment,
            RunSummary summary,
            ChartView view,
            Colouring.By colours,
            Spotlight spotlight,
            Palette palette) {
        this(moment, summary, view, colours, spotlight, palette, Optional.empty(), Veil.NONE);
    }

    /** The view's, unless there is no forecast to show: part of the way through a pass, or before a lesson's answer. */
    public Outlook outlook() {
        return spotlight.stepping() || veil.hidesForecast() ? Outlook.PLAN : view.outlook();
    }

    boolean forecasts() {
        return outlook() == Outlook.FORECAST;
    }

    /** Whether the plan comes with an outline of where the run starts the selected task. */
    boolean outlinesForecast() {
        int task = selection().task();
        return !forecasts()
                && !spotlight.stepping()
                && !veil.hidesForecast()
                && task >= 0
                && moment.run().start(task) > moment.at();
    }

    /** What a height stands for in a group. */
    public Resource measure(Group group) {
        return summary.measure(group, view);
    }

    Mark mark(Plan.Slot slot) {
        return slot.tenure().suspended() ? Mark.SUSPENDED : moment.mark(slot);
    }

    /** The same view of the jobs as they were before the last edit. */
    Chart before(Trail from) {
        return new Chart(from.before(), from.summary(), view, colours, Spotlight.NONE, palette, Optional.empty(), veil);
    }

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
