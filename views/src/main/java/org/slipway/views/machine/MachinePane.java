package org.slipway.views.machine;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The machine under its tool bar and, for a torus, above its fragmentation. */
public final class MachinePane extends VBox {
    private final MachineModel model;
    private final ComboBox<String> axis = Controls.choice("machine-axis", "Axis", List.of(), name -> name);
    private final ComboBox<Integer> slice;
    private final Slider spread = new Slider(0, 1, 0);
    private final ToggleButton fade;
    private boolean following;

    public MachinePane(Workspace workspace, MachineModel model, EditActions edits) {
        this.model = model;
        slice = Controls.choice(
                "machine-slice", "Plane to show", List.of(), plane -> plane == Look.WHOLE ? "Whole" : "Plane " + plane);
        fade = Controls.iconToggle("machine-fade", Feather.FILTER, "Fade what is not selected (F)");
        ToggleButton enlarge =
                Controls.iconToggle("machine-enlarge", Feather.MAXIMIZE_2, "Show the machine in the chart's place (M)");
        enlarge.selectedProperty().bindBidirectional(model.enlarged());
        spread.setId("machine-spread");
        spread.setBlockIncrement(0.25);
        spread.setPrefWidth(110);
        spread.setMinWidth(44);
        spread.getStyleClass().add(Styles.SMALL);
        Controls.explain(axis, "The axis to slice, pull apart and look along (X, Y, Z)");
        Controls.explain(slice, "Show one plane only (comma, full stop)");
        Controls.explain(spread, "Pull the planes apart (E, Q)");
        Stream.of(axis, slice).forEach(choice -> choice.setMinWidth(USE_PREF_SIZE));
        axis.setPrefWidth(60);
        slice.setPrefWidth(78);
        setMinWidth(0);
        HBox strip = Controls.strip(
                axis,
                slice,
                spread,
                Controls.spacer(),
                Controls.iconButton(
                        "machine-along", Feather.EYE, "Look along the axis", () -> model.change(Look::alongAxis)),
                fade,
                Controls.iconButton("machine-reset", Feather.HOME, "Look from the front again (Home)", model::reset),
                enlarge);
        strip.getStyleClass().add("tight");
        MachineView view = new MachineView(workspace, model, edits);
        VBox.setVgrow(view, Priority.ALWAYS);
        List<Region> grid = List.of(strip, view, new FragmentationCanvas(workspace));
        NodeTable table = new NodeTable(workspace, edits);
        VBox.setVgrow(table, Priority.ALWAYS);
        BooleanProperty lists = workspace.navigation().listsNodes();
        Workspace.follow(
                () -> getChildren().setAll(lists.get() && model.enlarged().get() ? List.of(table) : grid),
                lists,
                model.enlarged());

        control(axis.valueProperty(), look -> look.onAxis(axis.getItems().indexOf(axis.getValue())));
        control(slice.valueProperty(), look -> look.slicedAt(slice.getValue()));
        control(spread.valueProperty(), look -> look.spreadBy(spread.getValue()));
        control(fade.selectedProperty(), look -> look.fading(fade.isSelected()));
        Workspace.follow(
                () -> follow(MachineLayout.axisNames(workspace.moment().site())), model.look(), workspace.shown());
    }

    private void control(ObservableValue<?> value, UnaryOperator<Look> change) {
        Workspace.onChange(
                () -> {
                    if (!following) {
                        model.change(change);
                    }
                },
                value);
    }

    private void follow(List<String> axes) {
        Look look = model.look().get();
        following = true;
        Controls.offer(axis, axes);
        Controls.offer(
                slice, IntStream.range(Look.WHOLE, model.planes()).boxed().toList());
        axis.setValue(axes.get(look.axis()));
        slice.setValue(look.slice());
        spread.setValue(look.spread());
        fade.setSelected(look.fades());
        following = false;
    }
}
