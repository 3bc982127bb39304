package org.slipway.views.machine;

import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.drawing.machine.Turnover;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.CanvasSurface;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Workspace;

/** The grid of midplanes or racks: drag to orbit, wheel to zoom, click to select, double-click to look from home. */
public final class MachineView extends PaintedPane {
    private static final double DEGREES_PER_PIXEL = 0.45;
    private static final double KEY_TURN = 8;
    private static final double KEY_ZOOM = 1.2;
    private static final double KEY_SPREAD = 0.25;
    /** Steps of the playhead that follow each other so closely are a run that plays, and not a jump. */
    private static final long PLAYING_NANOS = 500_000_000;

    private final Workspace workspace;
    private final @Nullable LitSolids lit = Platform.isSupported(ConditionalFeature.SCENE3D) ? new LitSolids() : null;
    private final MachineModel model;
    private final CanvasSurface backdrop = new CanvasSurface();
    private final Turnover turnover = new Turnover();
    private final AnimationTimer frames = new AnimationTimer() {
        @Override
        public void handle(long now) {
            stop();
            repaint();
        }
    };
    private long shownAt;
    private long steppedNanos = System.nanoTime() - PLAYING_NANOS;
    private @Nullable MachinePicture shown;
    private Point2D dragged = Point2D.ZERO;

    MachineView(Workspace workspace, MachineModel model, EditActions edits) {
        super("machine", "The machine at the playhead");
        this.workspace = workspace;
        this.model = model;
        if (lit != null) {
            backdrop.canvas().setManaged(false);
            getChildren().addAll(0, List.of(backdrop.canvas(), lit.scene()));
        }
        Workspace.onChange(
                this::repaint,
                model.look(),
                model.enlarged(),
                workspace.shown(),
                workspace.colours(),
                workspace.theme());
        setOnMouseMoved(this::hover);
        setOnMousePressed(event -> dragged = new Point2D(event.getX(), event.getY()));
        setOnMouseDragged(event -> {
            turn(
                    (dragged.getX() - event.getX()) * DEGREES_PER_PIXEL,
                    (event.getY() - dragged.getY()) * DEGREES_PER_PIXEL);
            dragged = new Point2D(event.getX(), event.getY());
        });
        setOnMouseClicked(this::click);
        setOnScroll(event -> zoom(Math.pow(1.003, event.getDeltaY())));
        setOnKeyPressed(this::key);
        setOnContextMenuRequested(event -> {
            Solid solid = pick(event.getX(), event.getY());
            showMenu(
                    edits.menu(
                            solid == null ? -1 : solid.holder().job(),
                            solid == null ? NodeSet.EMPTY : solid.nodes(),
                            workspace.playhead().get()),
                    event);
        });
    }

    /** The boxes that show the present result. */
    public List<Solid> solids() {
        return model.scene().solids();
    }

    @Override
    protected void paint(double width, double height) {
        List<Solid> solids = inMotion();
        shown = new MachinePicture(
                picture, model.scene(), solids, model.look().get().orbit(), new Rect(0, 0, width, height));
        if (lit == null) {
            shown.paintSolids(picture);
        } else {
            backdrop.begin(width, height, picture.canvas().getWidth() / Math.max(1, width));
            shown.paintBackdrop(backdrop);
            lit.show(solids, shown.projection(), width, height);
        }
        shown.paintMarks(picture);
    }

    private List<Solid> inMotion() {
        long now = System.nanoTime();
        long at = workspace.shown().get().moment().at();
        turnover.show(model.scene(), at >= shownAt && now - steppedNanos < PLAYING_NANOS, now);
        steppedNanos = at == shownAt ? steppedNanos : now;
        shownAt = at;
        List<Solid> solids = turnover.at(now);
        if (turnover.moving()) {
            frames.start();
        }
        return solids;
    }

    private void turn(double yaw, double pitch) {
        model.change(look -> look.from(look.orbit().turned(yaw, pitch)));
    }

    private void zoom(double factor) {
        model.change(look -> look.from(look.orbit().zoomed(factor)));
    }

    private @Nullable Solid pick(double x, double y) {
        return shown == null ? null : shown.pick(x, y);
    }

    private void hover(MouseEvent event) {
        clearHover();
        Solid solid = pick(event.getX(), event.getY());
        if (solid != null && shown != null && workspace.moment().has(solid.holder())) {
            shown.outline(
                    overlay,
                    other -> other.holder().equals(solid.holder())
                            && !other.nodes().isEmpty());
            String place =
                    solid.holder().hasJob() ? workspace.moment().cluster().hostList(solid.nodes()) + "\n" : "";
            showCard(place + Facts.of(workspace.moment(), solid.holder()).brief(), event.getX(), event.getY());
        }
    }

    private void click(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            Solid solid = pick(event.getX(), event.getY());
            workspace.selection().set(solid == null ? Selection.NONE : solid.holder());
            if (solid == null && event.getClickCount() == 2) {
                model.reset();
            }
        }
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        switch (event.getCode()) {
            case LEFT, A -> turn(KEY_TURN, 0);
            case RIGHT, D -> turn(-KEY_TURN, 0);
            case UP -> turn(0, -KEY_TURN);
            case DOWN -> turn(0, KEY_TURN);
            case W, PLUS, EQUALS, ADD -> zoom(KEY_ZOOM);
            case S, MINUS, SUBTRACT -> zoom(1 / KEY_ZOOM);
            case X, Y, Z ->
                model.change(look ->
                        look.onAxis("XYZ".indexOf(event.getCode().getName())).alongAxis());
            case E -> model.change(look -> look.spreadBy(look.spread() + KEY_SPREAD));
            case Q -> model.change(look -> look.spreadBy(look.spread() - KEY_SPREAD));
            case COMMA -> model.nextSlice(-1);
            case PERIOD -> model.nextSlice(1);
            case F -> model.change(look -> look.fading(!look.fades()));
            case M -> model.enlarged().set(!model.enlarged().get());
            case HOME -> model.reset();
            default -> {
                return;
            }
        }
        event.consume();
    }
}
