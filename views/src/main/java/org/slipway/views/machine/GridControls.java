package org.slipway.views.machine;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** How the grid is sliced, pulled apart and looked at. */
final class GridControls extends FlowPane {
    private final MachineModel model;
    private final ComboBox<String> axis = Controls.choice("machine-axis", "Axis", List.of(), name -> name);
    private final ComboBox<Integer> slice;
    private final Slider spread = new Slider(0, 1, 0);
    private final ToggleButton fade = new ToggleButton("Fade what is not selected");
    private final Button along;
    private boolean following;

    GridControls(Workspace workspace, MachineModel model) {
        super(8, 4);
        this.model = model;
        getStyleClass().add("strip");
        slice = Controls.choice(
                "machine-slice",
                "Plane to show",
                List.of(),
                plane -> plane == Look.WHOLE ? "All planes" : "Plane " + plane);
        along = Controls.button("machine-along", "", () -> model.change(Look::alongAxis));
        Button reset = Controls.button("machine-reset", "Reset the view", model::reset);
        fade.setId("machine-fade");
        spread.setId("machine-spread");
        spread.setBlockIncrement(0.25);
        spread.setPrefWidth(110);
        spread.getStyleClass().add(Styles.SMALL);
        axis.setPrefWidth(72);
        slice.setPrefWidth(104);
        Controls.explain(axis, "The axis to slice, pull apart and look along (X, Y, Z)");
        Controls.explain(slice, "Show one plane only (comma, full stop)");
        Controls.explain(spread, "Pull the planes apart (E, Q)");
        Controls.hint(fade, "Shrinks what has no part in the selection (F)");
        Controls.hint(reset, "Looks from the front again (Home). Drag to turn the grid, and scroll to zoom.");
        getChildren()
                .addAll(
                        Controls.label("Axis", "muted"),
                        axis,
                        slice,
                        Controls.label("Pull apart", "muted"),
                        spread,
                        along,
                        fade,
                        reset);

        control(axis.valueProperty(), look -> look.onAxis(axis.getItems().indexOf(axis.getValue())));
        control(slice.valueProperty(), look -> look.slicedAt(slice.getValue()));
        control(spread.valueProperty(), look -> look.spreadBy(spread.getValue()));
        control(fade.selectedProperty(), look -> look.fading(fade.isSelected()));
        Workspace.follow(
                () -> follow(MachineLayout.axisNames(workspace.moment().site())),
                model.look(),
                model.enlarged(),
                workspace.shown());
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
        along.setText("Look along " + axis.getValue());
        following = false;
    }
}
