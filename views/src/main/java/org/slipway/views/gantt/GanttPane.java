package org.slipway.views.gantt;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.Kinds;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Reason;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The chart under its own small tool bar. */
public final class GanttPane extends VBox {
    private static final double BUTTON_ZOOM = 1.6;

    private final GanttCanvas canvas;

    public GanttPane(Workspace workspace, GanttModel model, EditActions edits, Consumer<Reason> listReason) {
        canvas = new GanttCanvas(workspace, model, edits, listReason);
        VBox.setVgrow(canvas, Priority.ALWAYS);
        ComboBox<Colouring.By> colours = Controls.choice(
                "colours",
                "Colour the jobs by",
                List.of(Colouring.By.values()),
                by -> "Colour: " + by.name().toLowerCase(Locale.ROOT));
        colours.valueProperty().bindBidirectional(workspace.colours());
        HBox zoom = new HBox(
                Controls.iconButton(
                        "zoom-out", Feather.ZOOM_OUT, "Zoom out (S)", () -> model.zoom(1 / BUTTON_ZOOM, 0.15)),
                Controls.iconButton("zoom-in", Feather.ZOOM_IN, "Zoom in (W)", () -> model.zoom(BUTTON_ZOOM, 0.15)),
                Controls.iconButton("whole-run", Feather.MAXIMIZE, "Show the whole run (Home)", model::showWholeRun));
        getChildren()
                .addAll(
                        Controls.strip(
                                depths(workspace, model), colours, measures(workspace, model), Controls.spacer(), zoom),
                        canvas);
        // A lesson needs the room, and sets the view itself.
        Workspace.follow(
                () -> Controls.show(
                        getChildren().get(0), !workspace.panes().teaching().get()),
                workspace.panes().teaching());
    }

    public GanttCanvas canvas() {
        return canvas;
    }

    private static ComboBox<ChartView.Depth> depths(Workspace workspace, GanttModel model) {
        ComboBox<ChartView.Depth> depths = Controls.choice(
                "rows",
                "What a row stands for",
                List.of(ChartView.Depth.values()),
                depth -> "Rows: " + depth.name().toLowerCase(Locale.ROOT));

        Workspace.follow(
                () -> {
                    boolean racks = workspace.moment().site().groups().stream()
                            .anyMatch(group -> !group.racks().isEmpty());
                    Controls.offer(
                            depths,
                            Stream.of(ChartView.Depth.values())
                                    .filter(depth -> racks || depth != ChartView.Depth.RACKS)
                                    .toList());
                    model.depth().ifPresent(depths::setValue);
                },
                model.view());
        depths.valueProperty().addListener((observed, before, depth) -> {
            if (depth != null
                    && !model.depth().equals(Optional.of(depth))
                    && depths.getItems().contains(depth)) {
                model.expandTo(depth);
            }
        });
        // After rows were opened by hand, choosing the same depth again puts them back.
        depths.setOnHidden(event -> model.expandTo(depths.getValue()));
        return depths;
    }

    /** Only what the cluster has is offered. */
    private static ComboBox<Resource> measures(Workspace workspace, GanttModel model) {
        ComboBox<Resource> measures = Controls.choice(
                "measure", "What a bar's height shows", Resource.STANDARD, resource -> "Height: " + resource.plural());
        Workspace.follow(
                () -> {
                    Cluster cluster = workspace.input().get().snapshot().cluster();
                    Controls.offer(measures, Kinds.of(cluster, cluster.all()));
                },
                workspace.input());
        Workspace.follow(() -> measures.setValue(model.view().get().measure()), model.view());
        measures.valueProperty().addListener((observed, before, resource) -> {
            if (resource != null) {
                model.measure(resource);
            }
        });
        return measures;
    }
}
