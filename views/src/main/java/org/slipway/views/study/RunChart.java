package org.slipway.views.study;

import java.util.Optional;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.workspace.Workspace;

/** The Gantt chart of a run that is not the workspace's own. */
public final class RunChart extends TimePlot {
    private final Workspace workspace;
    private final InvalidationListener restyler = any -> repaint();
    private @Nullable Moment moment;
    private @Nullable RunSummary summary;

    public RunChart(Workspace workspace, ObjectProperty<TimeSpan> span) {
        super("run-chart", "The chart of one scenario", span);
        this.workspace = workspace;
        workspace.theme().addListener(new WeakInvalidationListener(restyler));
    }

    public void show(Run run, Plan plan) {
        Moment before = moment;
        boolean same = before != null && before.run().equals(run);
        summary = same ? summary : new RunSummary(run);
        moment = new Moment(
                before != null && same
                        ? before.site()
                        : workspace.moment().site().fitting(run.snapshot().cluster()),
                run,
                plan);
        repaint();
    }

    @Override
    protected Optional<TimeScale> plot(Rect bounds) {
        if (moment == null || summary == null) {
            return Optional.empty();
        }
        GanttLayout layout = new GanttLayout(
                picture,
                new Chart(
                        moment,
                        summary,
                        ChartView.opening(moment).withSpan(span.get()).withOutlook(Outlook.FORECAST),
                        workspace.colours().get(),
                        Spotlight.NONE,
                        workspace.palette()),
                bounds.width(),
                bounds.height());
        GanttPainter.paint(picture, layout, layout.figures());
        return Optional.of(layout.scale());
    }
}
