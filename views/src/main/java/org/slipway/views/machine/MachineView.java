package org.slipway.views.machine;

import java.util.List;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.drawing.machine.Solids;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.Orbit;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Shown;
import org.slipway.views.workspace.Workspace;

/** The grid of midplanes or racks: drag to orbit, wheel to zoom, click to select, double-click to look from home. */
public final class MachineView extends PaintedPane {
    private static final double DEGREES_PER_PIXEL = 0.45;
    private static final double KEY_TURN = 8;
    private static final double KEY_ZOOM = 1.2;

    private final Workspace workspace;
    private final @Nullable LitSolids lit = Platform.isSupported(ConditionalFeature.SCENE3D) ? new LitSolids() : null;
    private Orbit orbit = Orbit.HOME;
    private Site site;
    private MachineLayout layout;
    private @Nullable List<Solid> blocks;
    private @Nullable MachinePicture shown;
    private Point2D dragged = Point2D.ZERO;

    public MachineView(Workspace workspace, EditActions edits) {
        super("machine", "The machine at the playhead");
        this.workspace = workspace;
        site = workspace.moment().site();
        layout = new MachineLayout(site);
        if (lit != null) {
            getChildren().add(0, lit.scene());
        }
        Workspace.onChange(
                () -> {
                    blocks = null;
                    repaint();
                },
                workspace.shown(),
                workspace.colours(),
                workspace.theme());
        setOnMouseMoved(this::hover);
        setOnMousePressed(event -> dragged = new Point2D(event.getX(), event.getY()));
        setOnMouseDragged(event -> {
            look(orbit.turned(
                    (dragged.getX() - event.getX()) * DEGREES_PER_PIXEL,
                    (event.getY() - dragged.getY()) * DEGREES_PER_PIXEL));
            dragged = new Point2D(event.getX(), event.getY());
        });
        setOnMouseClicked(this::click);
        setOnScroll(event -> look(orbit.zoomed(Math.pow(1.003, event.getDeltaY()))));
        setOnKeyPressed(this::key);
        setOnContextMenuRequested(event -> {
            Solid block = pick(event.getX(), event.getY());
            showMenu(
                    edits.menu(
                            block == null ? -1 : block.holder().job(),
                            block == null ? NodeSet.EMPTY : block.nodes(),
                            workspace.playhead().get()),
                    event);
        });
    }

    /** The boxes that show the present result. */
    public List<Solid> blocks() {
        if (!workspace.moment().site().equals(site)) {
            site = workspace.moment().site();
            layout = new MachineLayout(site);
            orbit = Orbit.HOME;
        }
        if (blocks == null) {
            blocks = Solids.of(
                    layout,
                    workspace.shown().get().moment(),
                    workspace.colours().get(),
                    workspace.shown().get().spotlight(),
                    workspace.palette());
        }
        return blocks;
    }

    @Override
    protected void paint(double width, double height) {
        List<Solid> all = blocks();
        Shown now = workspace.shown().get();
        Palette palette = workspace.palette();
        shown = new MachinePicture(
                picture,
                layout,
                all,
                MachinePicture.keys(now.moment(), workspace.colours().get(), now.spotlight(), palette),
                orbit,
                palette,
                new Rect(0, 0, width, height));
        if (lit == null) {
            shown.paintBlocks(picture);
        } else {
            lit.show(all, shown.projection(), palette.background(), width, height);
        }
        shown.paintLabels(picture);
    }

    private void look(Orbit from) {
        orbit = from;
        repaint();
    }

    private @Nullable Solid pick(double x, double y) {
        return shown == null ? null : shown.pick(x, y);
    }

    private void hover(MouseEvent event) {
        clearHover();
        Solid block = pick(event.getX(), event.getY());
        if (block != null && shown != null && workspace.moment().has(block.holder())) {
            shown.outline(overlay, other -> other.holder().equals(block.holder()));
            String place =
                    block.holder().hasJob() ? workspace.moment().cluster().hostList(block.nodes()) + "\n" : "";
            showCard(place + Facts.of(workspace.moment(), block.holder()).brief(), event.getX(), event.getY());
        }
    }

    private void click(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            Solid block = pick(event.getX(), event.getY());
            workspace.selection().set(block == null ? Selection.NONE : block.holder());
            if (block == null && event.getClickCount() == 2) {
                look(Orbit.HOME);
            }
        }
    }

    private void key(KeyEvent event) {
        Orbit next = event.isShortcutDown() || event.isAltDown()
                ? null
                : switch (event.getCode()) {
                    case LEFT, A -> orbit.turned(KEY_TURN, 0);
                    case RIGHT, D -> orbit.turned(-KEY_TURN, 0);
                    case UP -> orbit.turned(0, -KEY_TURN);
                    case DOWN -> orbit.turned(0, KEY_TURN);
                    case W, PLUS, EQUALS, ADD -> orbit.zoomed(KEY_ZOOM);
                    case S, MINUS, SUBTRACT -> orbit.zoomed(1 / KEY_ZOOM);
                    case HOME -> Orbit.HOME;
                    default -> null;
                };
        if (next != null) {
            look(next);
            event.consume();
        }
    }
}
