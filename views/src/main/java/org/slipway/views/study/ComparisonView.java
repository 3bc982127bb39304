package org.slipway.views.study;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.study.Comparison;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.study.ComparisonCharts;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The charts of a comparison. Those over nodes and time share one zoom. */
final class ComparisonView extends VBox {
    private enum Kind {
        LINKED("Linked charts"),
        OVERLAY("Overlay"),
        WAITS("Waits"),
        USE("Use over time");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    private final Workspace workspace;
    private final ComboBox<Kind> kind =
            Controls.choice("chart", "Kind of chart", List.of(Kind.values()), one -> one.label);
    private final ObjectProperty<TimeSpan> span = new SimpleObjectProperty<>(new TimeSpan(0, 1));
    private Optional<Comparison> comparison = Optional.empty();
    private String beforeName = "";
    private String afterName = "";

    ComparisonView(Workspace workspace) {
        this.workspace = workspace;
        kind.setValue(Kind.LINKED);
        Workspace.onChange(this::arrange, kind.valueProperty(), workspace.theme());
    }

    Control choice() {
        return kind;
    }

    void show(Comparison found, String before, String after) {
        boolean sameChange = comparison
                .filter(old ->
                        old.future().isLike(found.future()) && old.change().equals(found.change()))
                .isPresent();
        comparison = Optional.of(found);
        beforeName = before;
        afterName = after;
        if (!sameChange) {
            span.set(charts(found).opening());
        }
        arrange();
    }

    private ComparisonCharts charts(Comparison found) {
        return new ComparisonCharts(found, beforeName, afterName, workspace.palette());
    }

    private void arrange() {
        comparison.ifPresent(found -> {
            ComparisonCharts charts = charts(found);
            switch (kind.getValue()) {
                case OVERLAY ->
                    getChildren()
                            .setAll(plot(
                                    (surface, bounds) -> Optional.of(charts.overlay(surface, bounds, span.get()))));
                case WAITS -> getChildren().setAll(still(charts::waits));
                case USE -> getChildren().setAll(still(charts::use));
                case LINKED -> {
                    HBox pair = new HBox(8, gantt(beforeName, found.before()), gantt(afterName, found.after()));
                    VBox.setVgrow(pair, Priority.ALWAYS);
                    getChildren().setAll(pair);
                }
            }
        });
    }

    private TimePlot still(BiConsumer<Surface, Rect> painter) {
        return plot((surface, bounds) -> {
            painter.accept(surface, bounds);
            return Optional.empty();
        });
    }

    private VBox gantt(String name, Comparison.Side side) {
        RunChart chart = new RunChart(workspace, span);
        chart.show(side.run(), side.plan());
        Label title = Controls.label(name, "heading");
        title.setPadding(new Insets(2, 10, 0, 10));
        VBox box = new VBox(title, chart);
        box.setPrefWidth(100);
        HBox.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    private TimePlot plot(BiFunction<Surface, Rect, Optional<TimeScale>> painter) {
        return new TimePlot("comparison", "The two scenarios", span) {
            @Override
            protected Optional<TimeScale> plot(Rect bounds) {
                return painter.apply(picture, bounds);
            }
        };
    }
}
