package org.slipway.views.gantt;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.queue.Reason;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.gantt.EditMarkers;
import org.slipway.views.drawing.gantt.Figures;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.Hit;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.Shape;
import org.slipway.views.drawing.gantt.Whiskers;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Workspace;

/** The chart on a Canvas, with its mouse and keys. */
public final class GanttCanvas extends PaintedPane {
    private static final double KEY_ZOOM = 1.4;
    private static final double KEY_PAN = 0.15;
    private static final double KEY_SCROLL = 60;

    private final Workspace workspace;
    private final GanttModel model;
    private final Consumer<Reason> listReason;
    private final Glide glide = new Glide(this::repaint);
    private GanttLayout layout;
    private Figures shown;
    private boolean stale = true;
    private Point2D dragged = Point2D.ZERO;
    private boolean scrubbing;
    private Optional<Sketch> sketch = Optional.empty();
    private EditMarkers markers = EditMarkers.NONE;
    private Optional<MarkerDrag> held = Optional.empty();

    /** Clicking a reason in the tray goes to {@code listReason}. */
    GanttCanvas(Workspace workspace, GanttModel model, EditActions edits, Consumer<Reason> listReason) {
        super("gantt", "Gantt chart");
        this.workspace = workspace;
        this.model = model;
        this.listReason = listReason;
        layout = new GanttLayout(picture, model.chart(), getPrefWidth(), getPrefHeight());
        shown = layout.figures();
        workspace.result().addListener((observed, before, after) -> {
            if (!before.scenario().equals(after.scenario())
                    || before.moment().at() != after.moment().at()) {
                glide.beginFrom(shown);
            }
            relayout();
        });
        Workspace.onChange(
                () -> {
                    glide.finish();
                    relayout();
                },
                model.view());
        Workspace.onChange(
                this::relayout,
                workspace.shown(),
                workspace.colours(),
                workspace.theme(),
                workspace.panes().veil(),
                model.trail(),
                workspace.navigation().topic(),
                workspace.insights().forecast());
        Workspace.onChange(() -> stale = true, widthProperty(), heightProperty());
        setOnMouseMoved(this::hover);
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseClicked(this::click);
        setOnMouseReleased(this::release);
        setOnScroll(this::wheel);
        setOnKeyPressed(this::key);
        setOnContextMenuRequested(event -> {
            Hit hit = layout.hit(event.getX(), event.getY());
            NodeSet nodes = hit.group() != null
                    ? hit.group().nodes()
                    : hit.node() >= 0 ? NodeSet.of(hit.node()) : NodeSet.EMPTY;
            if (hit.shape() != null) {
                workspace
                        .selection()
                        .set(Selection.ofTask(hit.shape().job(), hit.shape().task()));
            }
            showMenu(edits.menu(hit.shape() == null ? -1 : hit.shape().job(), nodes, hit.time()), event);
        });
    }

    private void relayout() {
        stale = true;
        repaint();
    }

    /** What is on the screen, at rest. */
    public GanttLayout shownLayout() {
        return layout;
    }

    @Override
    protected void paint(double width, double height) {
        if (stale) {
            stale = false;
            layout = new GanttLayout(picture, model.chart(), width, height);
        }
        shown = glide.towards(layout.figures());
        GanttPainter.paint(picture, layout, shown);
        workspace.insights().forecast().get().ifPresent(forecast -> Whiskers.paint(picture, layout, forecast));
        markers = EditMarkers.paint(picture, layout);
    }

    public EditMarkers shownMarkers() {
        return markers;
    }

    public void frameSelection() {
        int node = model.frameSelection();
        if (node >= 0) {
            model.scrollTo(new GanttLayout(picture, model.chart(), getWidth(), getHeight()).scrollTo(node));
        }
    }

    private void hover(MouseEvent event) {
        Hit hit = layout.hit(event.getX(), event.getY());
        clearHover();
        Optional<EditMarkers.Marker> marker = markers.at(event.getX(), event.getY());
        if (marker.isPresent()) {
            setCursor(Cursor.H_RESIZE);
            showCard(describe(marker.get()), event.getX(), event.getY());
            return;
        }
        Shape under = hit.shape();
        overlay.clipped(
                layout.scale().plot(),
                () -> layout.figures().shapes().stream()
                        .filter(shape -> under != null && shape.task() == under.task())
                        .forEach(shape -> overlay.outline(
                                shape.rect(), workspace.palette().text(), 1, false)));
        setCursor(
                under != null
                                || hit.group() != null
                                || hit.reason() != null
                                || hit.area() == Hit.Area.AXIS
                                || hit.area() == Hit.Area.CLEAR
                        ? Cursor.HAND
                        : Cursor.DEFAULT);
        Optional<Sketch> possible = Sketch.at(event, layout, workspace.moment());
        possible.ifPresent(one -> setCursor(one.stretches() ? Cursor.H_RESIZE : Cursor.CROSSHAIR));
        showCard(
                possible.map(one ->
                                one.stretches() ? "Drag to change the time limit" : "Drag to draw a maintenance window")
                        .orElseGet(() -> model.describe(hit)),
                event.getX(),
                event.getY());
    }

    private String describe(EditMarkers.Marker marker) {
        return "At " + workspace.moment().timeBase().brief(marker.time()) + ": " + Phrases.list(marker.edits())
                + "\nDrag to change the time";
    }

    private void press(MouseEvent event) {
        held = markers.at(event.getX(), event.getY())
                .filter(any -> event.isPrimaryButtonDown())
                .map(marker -> new MarkerDrag(workspace, layout.scale(), marker.time(), event.getX()));
        dragged = new Point2D(event.getX(), event.getY());
        scrubbing = event.isPrimaryButtonDown()
                && layout.hit(event.getX(), event.getY()).area() == Hit.Area.AXIS;
        sketch = event.isPrimaryButtonDown() && !stale && held.isEmpty()
                ? Sketch.at(event, layout, workspace.moment())
                : Optional.empty();
        if (scrubbing) {
            drag(event);
        }
    }

    private void release(MouseEvent event) {
        clearHover();
        sketch.filter(any -> !event.isStillSincePress())
                .flatMap(one -> one.edit(new Point2D(event.getX(), event.getY())))
                .ifPresent(edit -> workspace.attempt(() -> workspace.scenarios().apply(edit)));
        sketch = Optional.empty();
        held.filter(any -> !event.isStillSincePress()).ifPresent(marker -> marker.drop(event.getX()));
        held = Optional.empty();
    }

    private void drag(MouseEvent event) {
        Rect plot = layout.scale().plot();
        if (scrubbing) {
            workspace.seek(Math.round(layout.scale()
                    .time(Math.max(plot.x() + 1, Math.min(plot.right() - 1, event.getX())))));
        } else if (held.isPresent()) {
            clearHover();
            showCard(held.get().paint(overlay, event.getX()), event.getX(), event.getY());
        } else if (sketch.isPresent()) {
            Point2D to = new Point2D(event.getX(), event.getY());
            clearHover();
            sketch.get().paint(overlay, to, workspace.palette());
            showCard(
                    sketch.get()
                            .edit(to)
                            .map(edit -> edit.describe(workspace.moment().timeBase()))
                            .orElse(""),
                    to.getX(),
                    to.getY());
        } else if (!event.isSecondaryButtonDown() && !event.isStillSincePress()) {
            // On the scroll bar the thumb follows the pointer; anywhere else the chart does.
            boolean onScrollBar = dragged.getX() > plot.right();
            model.pan(onScrollBar ? 0 : (dragged.getX() - event.getX()) / plot.width());
            scrollBy((event.getY() - dragged.getY()) * (onScrollBar ? layout.contentHeight() / plot.height() : -1));
            dragged = new Point2D(onScrollBar ? dragged.getX() : event.getX(), event.getY());
        }
    }

    private void scrollBy(double pixels) {
        double from = stale ? model.view().get().scroll() : layout.scroll();
        model.scrollTo(Math.max(
                0,
                Math.min(
                        from + pixels,
                        layout.contentHeight() - layout.scale().plot().height())));
    }

    private void click(MouseEvent event) {
        if (event.getButton() != MouseButton.PRIMARY || !event.isStillSincePress()) {
            return;
        }
        Hit hit = layout.hit(event.getX(), event.getY());
        if (hit.reason() != null) {
            listReason.accept(hit.reason());
        } else if (hit.area() == Hit.Area.CLEAR) {
            model.clearTrail();
        } else if (hit.group() != null && hit.shape() == null) {
            model.toggle(hit.group());
        } else if (hit.shape() != null) {
            workspace
                    .selection()
                    .set(Selection.ofTask(hit.shape().job(), hit.shape().task()));
        } else if (hit.area() == Hit.Area.LABELS || hit.area() == Hit.Area.PLOT) {
            workspace.selection().set(hit.area() == Hit.Area.LABELS ? Selection.ofNode(hit.node()) : Selection.NONE);
        }
    }

    private void wheel(ScrollEvent event) {
        Rect plot = layout.scale().plot();
        double factor = Math.pow(1.005, event.getDeltaY());
        if (event.isShortcutDown()) {
            model.zoomRows(factor, layout.scroll(), event.getY() - plot.y());
        } else if (event.getX() < plot.x() || event.getX() > plot.right()) {
            scrollBy(-event.getDeltaY());
        } else {
            model.pan(-event.getDeltaX() / plot.width());
            model.zoom(factor, (event.getX() - plot.x()) / plot.width());
        }
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        double middle = layout.scale().plot().height() / 2;
        switch (event.getCode()) {
            case W, PLUS, EQUALS, ADD -> model.zoom(KEY_ZOOM, 0.5);
            case S, MINUS, SUBTRACT -> model.zoom(1 / KEY_ZOOM, 0.5);
            case A, LEFT -> model.pan(-KEY_PAN);
            case D, RIGHT -> model.pan(KEY_PAN);
            case UP -> scrollBy(-KEY_SCROLL);
            case DOWN -> scrollBy(KEY_SCROLL);
            case E -> model.zoomRows(KEY_ZOOM, layout.scroll(), middle);
            case Q -> model.zoomRows(1 / KEY_ZOOM, layout.scroll(), middle);
            case F -> frameSelection();
            case C -> model.clearTrail();
            case P -> model.show(model.view().get().outlook() == Outlook.PLAN ? Outlook.FORECAST : Outlook.PLAN);
            case HOME -> model.showWholeRun();
            case COMMA -> model.selectNeighbour(-1);
            case PERIOD -> model.selectNeighbour(1);
            default -> {
                return;
            }
        }
        event.consume();
    }
}
