package org.slipway.views.machine;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.slipway.views.edit.EditActions;
import org.slipway.views.machine.MachineModel.Form;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The machine as a grid, a map of racks or a table. Beside the chart it has only the controls that there is room for. */
public final class MachinePane extends VBox {
    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");

    private final Workspace workspace;
    private final MachineModel model;
    private final EditActions edits;
    private final Map<Form, ToggleButton> forms = new EnumMap<>(Form.class);
    private final Map<Form, Region> built = new EnumMap<>(Form.class);
    private final ComboBox<Colours> colours =
            Controls.choice("machine-colours", "What the machine's colours stand for", Colours.ALL, Colours::label);
    private final HBox switches = new HBox();
    private final HBox strip = Controls.strip();
    private final Button enlarge;
    private final Region fragmentation;
    /** Those of the page, which are made when that is first shown. */
    private @Nullable Region census;

    private @Nullable Region controls;

    public MachinePane(Workspace workspace, MachineModel model, EditActions edits) {
        this.workspace = workspace;
        this.model = model;
        this.edits = edits;
        setMinWidth(0);
        strip.setId("machine-strip");
        fragmentation = new FragmentationCanvas(workspace);
        enlarge = Controls.button(
                "machine-enlarge", "Enlarge", () -> model.enlarged().set(true));
        Controls.hint(enlarge, "Gives the machine the whole page (M)");
        for (Form form : Form.values()) {
            forms.put(form, toggle(form));
        }
        switches.setMinWidth(USE_PREF_SIZE);
        switches.setAlignment(Pos.CENTER_LEFT);
        colours.setPrefWidth(150);
        colours.valueProperty().addListener((observed, before, after) -> {
            if (after != null && !after.equals(model.colours())) {
                model.colourBy(after);
            }
        });
        Workspace.follow(() -> colours.setValue(model.colours()), model.look(), workspace.colours());
        Workspace.follow(
                this::arrange,
                model.form(),
                model.enlarged(),
                workspace.result().map(result -> result.moment().site()));
    }

    private ToggleButton toggle(Form form) {
        ToggleButton toggle = new ToggleButton();
        toggle.setId("machine-" + form.name().toLowerCase(Locale.ROOT));
        toggle.setOnAction(event -> {
            model.show(form);
            toggle.setSelected(model.form().get() == form);
        });
        return toggle;
    }

    private void arrange() {
        boolean page = model.enlarged().get();
        Form shown = model.form().get();
        arrangeSwitches(page, shown);
        List<Node> top = new ArrayList<>(switches.getChildren().size() > 1 ? List.of(switches) : List.of());
        List<Node> rows = new ArrayList<>(List.of(strip));
        if (page) {
            census = census == null ? new Census(workspace, model) : census;
            controls = controls == null ? new GridControls(workspace, model) : controls;
            HBox.setHgrow(census, Priority.ALWAYS);
            top.addAll(shown == Form.TABLE ? List.of(census) : List.of(census, colours));
            rows.addAll(shown == Form.GRID ? List.of(controls) : List.of());
        } else {
            top.addAll(List.of(colours, Controls.spacer(), enlarge));
        }
        colours.setMinWidth(page ? USE_PREF_SIZE : 0);
        strip.pseudoClassStateChanged(NARROW, !page);
        rows.add(built.computeIfAbsent(shown, this::build));
        rows.addAll(shown == Form.GRID ? List.of(fragmentation) : List.of());
        hold(strip, top);
        hold(this, rows);
    }

    private void arrangeSwitches(boolean page, Form shown) {
        List<Form> offered = Stream.of(Form.values())
                .filter(form ->
                        form == Form.MAP ? workspace.moment().cluster().torus() == null : page || form == Form.GRID)
                .toList();
        forms.forEach((form, toggle) -> {
            toggle.setText(
                    switch (form) {
                        case GRID -> page ? "3D grid" : "3D";
                        case MAP -> page ? "Rack map" : "Map";
                        case TABLE -> "Table";
                    });
            toggle.setSelected(form == shown);
            int place = offered.indexOf(form);
            toggle.getStyleClass().removeAll(Styles.LEFT_PILL, Styles.CENTER_PILL, Styles.RIGHT_PILL);
            toggle.getStyleClass()
                    .add(
                            place == 0
                                    ? Styles.LEFT_PILL
                                    : place == offered.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
        });
        hold(switches, offered.stream().<Node>map(forms::get).toList());
    }

    /** What stays keeps its place, and so the keyboard. */
    private static void hold(Pane pane, List<Node> children) {
        pane.getChildren().retainAll(children);
        if (!children.stream().filter(pane.getChildren()::contains).toList().equals(pane.getChildren())) {
            pane.getChildren().clear();
        }
        for (int place = 0; place < children.size(); place++) {
            if (!pane.getChildren().contains(children.get(place))) {
                pane.getChildren().add(place, children.get(place));
            }
        }
    }

    private Region build(Form form) {
        Region region = switch (form) {
            case GRID -> new MachineView(workspace, model, edits);
            case MAP -> new RackMapView(workspace, model, edits);
            case TABLE -> new NodeTable(workspace, edits);
        };
        VBox.setVgrow(region, Priority.ALWAYS);
        return region;
    }
}
