package org.slipway.views.study;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.analysis.whatif.Comparison;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.study.ComparisonCharts;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Workspace;

/** The charts of a comparison. Those over nodes and time share one zoom. */
final class ComparisonView extends VBox {
    private enum Kind {
        OVERLAY("Overlay"),
        LINKED("Linked charts"),
        WAITS("Waits"),
        USE("Use over time");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    private final Workspace workspace;
    private final ComboBox<Kind> kind = Controls.choice("chart", List.of(Kind.values()), one -> one.label);
    private final ObjectProperty<TimeSpan> span = new SimpleObjectProperty<>(new TimeSpan(0, 1));
    private Optional<Comparison> comparison = Optional.empty();
    private String beforeName = "";

    ComparisonView(Workspace workspace) {
        this.workspace = workspace;
        kind.setValue(Kind.OVERLAY);
        Workspace.onChange(this::arrange, kind.valueProperty(), workspace.theme());
    }

    Control choice() {
        return kind;
    }

    @SuppressWarnings("ReferenceEquality")
    void show(Comparison found, String name) {
        boolean sameInput = comparison
                .filter(old -> old.after().run().scenario().base()
                        == found.after().run().scenario().base())
                .isPresent();
        comparison = Optional.of(found);
        beforeName = name;
        if (!sameInput) {
            span.set(charts(found).opening());
        }
        arrange();
    }

    private ComparisonCharts charts(Comparison found) {
        return new ComparisonCharts(found, beforeName, "This scenario", workspace.palette());
    }

    private void arrange() {
        comparison.ifPresent(found -> {
            ComparisonCharts charts = charts(found);
            switch (kind.getValue()) {
                case OVERLAY ->
                    getChildren()
                            .setAll(new Plot(
                                    (surface, bounds) -> Optional.of(charts.overlay(surface, bounds, span.get()))));
                case WAITS -> getChildren().setAll(still(charts::waits));
                case USE -> getChildren().setAll(still(charts::use));
                case LINKED -> {
                    HBox pair = new HBox(8, gantt(beforeName, found.before()), gantt("This scenario", found.after()));
                    VBox.setVgrow(pair, Priority.ALWAYS);
                    getChildren().setAll(pair);
                }
            }
        });
    }

    private Plot still(BiConsumer<Surface, Rect> painter) {
        return new Plot((surface, bounds) -> {
            painter.accept(surface, bounds);
            return Optional.empty();
        });
    }

    private VBox gantt(String name, Comparison.Side side) {
        Moment moment = new Moment(
                workspace.moment().site().fitting(side.run().snapshot().cluster()), side.run(), side.plan());
        RunSummary summary = new RunSummary(side.run());
        ChartView view = ChartView.opening(moment);
        Label title = Controls.label(name, "heading");
        title.setPadding(new Insets(2, 10, 0, 10));
        VBox box = new VBox(title, new Plot((surface, bounds) -> {
            GanttLayout layout = new GanttLayout(
                    surface,
                    new Chart(
                            moment,
                            summary,
                            view.withSpan(span.get()),
                            workspace.colours().get(),
                            Spotlight.NONE,
                            workspace.palette()),
                    bounds.width(),
                    bounds.height());
            GanttPainter.paint(surface, layout, layout.figures());
            return Optional.of(layout.scale());
        }));
        box.setPrefWidth(100);
        HBox.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    /** A painter that gives a time scale can be zoomed and panned. */
    private final class Plot extends PaintedPane {
        private final BiFunction<Surface, Rect, Optional<TimeScale>> painter;
        private final InvalidationListener follower = any -> repaint();
        private Optional<TimeScale> scale = Optional.empty();
        private double grabbed;

        Plot(BiFunction<Surface, Rect, Optional<TimeScale>> painter) {
            super("comparison", "The two scenarios");
            this.painter = painter;
            VBox.setVgrow(this, Priority.ALWAYS);
            span.addListener(new WeakInvalidationListener(follower));
            setOnScroll(event -> scale.ifPresent(known -> span.set(span.get()
                    .zoomed(
                            Math.pow(1.005, event.getDeltaY()),
                            (event.getX() - known.plot().x()) / known.plot().width()))));
            setOnMousePressed(event -> grabbed = event.getX());
            setOnMouseDragged(event -> scale.ifPresent(known -> {
                span.set(span.get()
                        .shifted((grabbed - event.getX())
                                / known.plot().width()
                                * span.get().length()));
                grabbed = event.getX();
            }));
        }

        @Override
        protected void paint(double width, double height) {
            scale = painter.apply(picture, new Rect(0, 0, width, height));
        }
    }
}
