package org.slipway.views.gantt;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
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
import org.slipway.views.drawing.gantt.Outlook;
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
                        bar(
                                outlooks(model),
                                depths(workspace, model),
                                colours,
                                measures(workspace, model),
                                Controls.spacer(),
                                zoom),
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

    private static HBox bar(Node... controls) {
        HBox bar = Controls.strip(controls);
        bar.getStyleClass().addAll("tight", "gantt-bar");
        return bar;
    }

    private static HBox outlooks(GanttModel model) {
        HBox both = new HBox();
        both.setMinWidth(USE_PREF_SIZE);
        both.setAlignment(Pos.CENTER_LEFT);
        for (Outlook outlook : Outlook.values()) {
            ToggleButton button = new ToggleButton(outlook.label());
            button.setId("show-" + outlook.name().toLowerCase(Locale.ROOT));
            button.getStyleClass().add(outlook == Outlook.PLAN ? Styles.LEFT_PILL : Styles.RIGHT_PILL);
            Controls.hint(button, outlook.help() + " (P)");
            button.setOnAction(event -> {
                button.setSelected(true);
                model.show(outlook);
            });
            Workspace.follow(() -> button.setSelected(model.view().get().outlook() == outlook), model.view());
            both.getChildren().add(button);
        }
        return both;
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
    private static ComboBox<Optional<Resource>> measures(Workspace workspace, GanttModel model) {
        ComboBox<Optional<Resource>> measures = Controls.choice(
                "measure",
                "What a bar's height shows",
                List.of(),
                resource -> "Height: " + resource.map(Resource::plural).orElse("auto"));
        Controls.hint(measures, "With auto, GPUs where every node has some, and cores elsewhere.");
        Workspace.follow(
                () -> {
                    Cluster cluster = workspace.input().get().snapshot().cluster();
                    Stream<Optional<Resource>> kinds =
                            Kinds.of(cluster, cluster.all()).stream().map(Optional::of);
                    Controls.offer(
                            measures,
                            Stream.concat(Stream.of(Optional.<Resource>empty()), kinds)
                                    .toList());
                    measures.setValue(model.view().get().measure());
                },
                workspace.input());
        Workspace.follow(() -> measures.setValue(model.view().get().measure()), model.view());
        measures.valueProperty()
                .addListener((observed, before, resource) ->
                        Optional.ofNullable(resource).ifPresent(model::measure));
        return measures;
    }
}
