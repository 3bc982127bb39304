package org.slipway.views.gantt;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.Hit;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.gantt.Trail;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Shown;
import org.slipway.views.workspace.Workspace;

/** How the chart is looked at, and the moves that change that. */
public final class GanttModel {
    private static final double MOST_ROW_ZOOM = 24;

    private final Workspace workspace;
    private final ObjectProperty<ChartView> view;
    private final Trails trails;
    private Site site;
    private Outlook beforeSampling = Outlook.PLAN;

    @SuppressWarnings("ReferenceEquality")
    public GanttModel(Workspace workspace) {
        this.workspace = workspace;
        trails = new Trails(workspace);
        workspace.navigation().topic().addListener((observed, before, after) -> followTopic(before, after));
        site = workspace.moment().site();
        view = new SimpleObjectProperty<>(ChartView.opening(workspace.moment()));
        workspace.result().addListener((observed, before, after) -> {
            if (!after.moment().site().equals(site)) {
                boolean sameInput = after.scenario().base() == before.scenario().base();
                ChartView opening = ChartView.opening(after.moment());
                long focus = workspace.input().get().observations().focus().span();
                site = after.moment().site();
                view.set(
                        sameInput
                                ? opening.withSpan(span())
                                        .withOutlook(view.get().outlook())
                                : opening.showing(after.moment().at(), focus));
            } else if (after.moment().at() != before.moment().at()) {
                keepInView(after.moment().at());
            }
        });
    }

    /** Sampled starts are drawn on the forecast. */
    private void followTopic(Page before, Page after) {
        if (after == Page.FORECAST) {
            beforeSampling = view.get().outlook();
            show(Outlook.FORECAST);
        } else if (before == Page.FORECAST) {
            show(beforeSampling);
        }
    }

    public ObjectProperty<ChartView> view() {
        return view;
    }

    Chart chart() {
        Shown shown = workspace.shown().get();
        return new Chart(
                shown.moment(),
                workspace.result().get().summary(),
                view.get(),
                workspace.colours().get(),
                shown.spotlight(),
                workspace.palette(),
                // Sampled starts are lines in the same colour.
                trails.trail()
                        .get()
                        .filter(any -> workspace.navigation().topic().get() != Page.FORECAST),
                workspace.panes().veil().get());
    }

    ReadOnlyObjectProperty<Optional<Trail>> trail() {
        return trails.trail();
    }

    /** Takes away the outlines of where jobs were before the last edit. */
    public void clearTrail() {
        trails.clear();
    }

    public void show(Outlook outlook) {
        view.set(view.get().withOutlook(outlook));
    }

    private TimeSpan span() {
        return view.get().span();
    }

    public void show(TimeSpan span) {
        view.set(view.get().withSpan(span));
    }

    private void keepInView(long time) {
        if (!span().contains(time)) {
            show(span().shifted(time - span().from() - 0.12 * span().length()));
        }
    }

    /** Zooms time about a point at the given share of the width. */
    void zoom(double factor, double anchor) {
        show(span().zoomed(factor, anchor));
    }

    /** Moves later by a share of the width. */
    void pan(double share) {
        show(span().shifted(share * span().length()));
    }

    void scrollTo(double pixels) {
        view.set(view.get().withRows(view.get().rowZoom(), pixels));
    }

    /** Stretches the rows, keeping the one that is {@code y} below the top of the plot where it is. */
    void zoomRows(double factor, double scroll, double y) {
        double zoom = Math.max(1, Math.min(MOST_ROW_ZOOM, view.get().rowZoom() * factor));
        view.set(view.get().withRows(zoom, (scroll + y) * zoom / view.get().rowZoom() - y));
    }

    void toggle(Group group) {
        view.set(view.get().toggled(group));
    }

    void expandTo(ChartView.Depth depth) {
        view.set(view.get().expandedTo(depth, site));
    }

    /** The depth that the rows are at, unless some were opened or closed by hand. */
    Optional<ChartView.Depth> depth() {
        return Stream.of(ChartView.Depth.values())
                .filter(depth -> view.get()
                        .expandedTo(depth, site)
                        .open()
                        .equals(view.get().open()))
                .findFirst();
    }

    void measure(Optional<Resource> resource) {
        view.set(view.get().withMeasure(resource));
    }

    public void showWholeRun() {
        view.set(view.get()
                .withRows(1, 0)
                .withSpan(TimeSpan.around(workspace.moment().run().begin(), workspace.lastTime(), 0.04)));
    }

    /** Brings the selection into view, and returns the node whose row to scroll to, or -1. */
    int frameSelection() {
        Selection selection = workspace.selection().get();
        Moment moment = workspace.moment();
        int node = selection.node();
        Plan.Slot slot = chart().outlook() == Outlook.PLAN ? moment.slot(selection.task()) : null;
        if (slot != null) {
            show(TimeSpan.around(Math.min(slot.start(), moment.at()), slot.end(), 0.3));
            node = slot.allocation().nodes().first();
        } else if (selection.hasJob() && moment.run().start(selection.task()) != Times.NONE) {
            show(TimeSpan.around(
                    moment.run().start(selection.task()), moment.run().end(selection.task()), 1.5));
            node = moment.run().allocation(selection.task()).nodes().first();
        }
        if (node >= 0) {
            view.set(view.get().revealing(node, site));
        }
        return node;
    }

    /** Selects the next or the previous job in the queue. */
    void selectNeighbour(int direction) {
        List<Plan.Entry> queue = workspace.moment().plan().waiting();
        Plan.Entry selected =
                workspace.moment().entry(workspace.selection().get().job());
        if (!queue.isEmpty()) {
            int place = selected == null ? 0 : Math.floorMod(queue.indexOf(selected) + direction, queue.size());
            workspace.selection().set(workspace.moment().select(queue.get(place).job()));
        }
    }

    /** What to say beside the pointer. */
    String describe(Hit hit) {
        Moment moment = workspace.moment();
        String when = moment.timeBase().brief(hit.time());
        if (hit.shape() != null
                && workspace.panes().veil().get().asking()
                && !moment.started(hit.shape().task())) {
            return "Job " + moment.run().tasks().id(hit.shape().task());
        }
        if (hit.shape() != null) {
            return Facts.of(
                            moment,
                            Selection.ofTask(hit.shape().job(), hit.shape().task()))
                    .brief();
        }
        if (hit.reason() != null) {
            return hit.reason().sentence() + " Click to list them.";
        }
        if (hit.area() == Hit.Area.AXIS) {
            return when + "\nClick or drag to move the playhead";
        }
        Group group = hit.group();
        if (group != null) {
            Chart chart = chart();
            return group.label()
                    + (hit.amounts().isEmpty() ? "" : ", " + when)
                    + hit.amounts().entrySet().stream()
                            .map(amount -> "\n" + amount.getKey().label() + ": "
                                    + chart.measure(group).describe(amount.getValue()))
                            .collect(Collectors.joining())
                    + (view.get().open().contains(group) ? "\nClick to close" : "\nClick to open");
        }
        if (hit.node() < 0 || hit.area() == Hit.Area.LABELS) {
            return hit.node() < 0
                    ? ""
                    : Facts.of(moment, Selection.ofNode(hit.node())).brief();
        }
        return moment.cluster().node(hit.node()).name() + ", " + when
                + moment.reservations().stream()
                        .filter(one -> one.nodes().contains(hit.node()) && one.overlaps(hit.time(), hit.time() + 1))
                        .map(one -> "\nReserved: " + Facts.describe(one, moment.timeBase()))
                        .collect(Collectors.joining());
    }
}
