package org.slipway.views.machine;

import java.util.Optional;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.machine.RackMap;
import org.slipway.views.drawing.machine.RackPlan;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Shown;
import org.slipway.views.workspace.Workspace;

/** The flat map of racks. A click selects a node. */
public final class RackMapView extends PaintedPane {
    private final Workspace workspace;
    private final MachineModel model;
    private @Nullable RackMap map;
    private @Nullable RackPlan plan;
    private @Nullable Site planned;

    RackMapView(Workspace workspace, MachineModel model, EditActions edits) {
        super("rack-map", "The racks at the playhead");
        this.workspace = workspace;
        this.model = model;
        Workspace.onChange(this::repaint, model.look(), workspace.shown(), workspace.colours(), workspace.theme());
        setOnMouseMoved(this::hover);
        setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                int node = nodeAt(event.getX(), event.getY());
                workspace.selection().set(node < 0 ? Selection.NONE : Selection.ofNode(node));
            }
        });
        setOnKeyPressed(this::key);
        setOnContextMenuRequested(event -> {
            int node = nodeAt(event.getX(), event.getY());
            showMenu(
                    edits.menu(
                            -1,
                            node < 0 ? NodeSet.EMPTY : NodeSet.of(node),
                            workspace.playhead().get()),
                    event);
        });
    }

    /** Where a node is in the last picture. */
    public Optional<Rect> placeOf(int node) {
        return Optional.ofNullable(plan).map(one -> one.cell(node));
    }

    private int nodeAt(double x, double y) {
        return plan == null ? -1 : plan.nodeAt(x, y);
    }

    @Override
    protected void paint(double width, double height) {
        Shown shown = workspace.shown().get();
        Site site = shown.moment().site();
        map = new RackMap(
                picture,
                model.states(),
                workspace.colours().get(),
                model.look().get().shading(),
                shown.spotlight(),
                workspace.palette(),
                new Rect(0, 0, width, height));
        // The cells stay where they are when the legend gets shorter, so that nothing moves under the pointer.
        Rect room = map.room();
        if (plan == null
                || !site.equals(planned)
                || plan.room().width() != room.width()
                || plan.room().height() > room.height()
                || plan.room().height() < room.height() - 2 * Legend.LINE) {
            plan = new RackPlan(site, room);
            planned = site;
        }
        map.paint(picture, plan);
    }

    private void hover(MouseEvent event) {
        clearHover();
        int node = nodeAt(event.getX(), event.getY());
        if (node >= 0 && map != null && plan != null) {
            map.mark(overlay, plan, node);
            showCard(Facts.of(workspace.moment(), Selection.ofNode(node)).brief(), event.getX(), event.getY());
        }
    }

    private void key(KeyEvent event) {
        int step = switch (event.getCode()) {
            case UP -> -1;
            case DOWN -> 1;
            default -> 0;
        };
        if (step != 0) {
            workspace
                    .selection()
                    .set(Selection.ofNode(Math.floorMod(
                            workspace.selection().get().node() + step,
                            workspace.moment().cluster().size())));
            event.consume();
        }
    }
}
