package org.slipway.views.theme;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.image.Image;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.transform.Scale;

/** A picture that is repainted at most once a pulse, with a layer of its own for what follows the pointer. */
public abstract class PaintedPane extends Pane {
    private static final double CARD_OFFSET = 14;
    /** A picture that leaves the window has this many pixels to the point, for print and slides. */
    private static final double EXPORT_ZOOM = 2;

    protected final CanvasSurface picture = new CanvasSurface();
    protected final CanvasSurface overlay = new CanvasSurface();

    private final Label card = Controls.paragraph("", "hover-card");
    private final PopupMenu menu = new PopupMenu();
    private boolean dirty = true;
    private Dimension2D painted = new Dimension2D(0, 0);

    protected PaintedPane(String id, String name) {
        setId(id);
        setAccessibleText(name);
        setFocusTraversable(true);
        getStyleClass().add("painted");
        setMinSize(160, 120);
        setPrefSize(160, 120);
        card.setMouseTransparent(true);
        card.setVisible(false);
        getChildren().addAll(picture.canvas(), overlay.canvas(), card);
        getChildren().forEach(child -> child.setManaged(false));
        // What is under the pointer is looked up in the last picture, which must therefore be of the present state.
        Stream.of(
                        MouseEvent.MOUSE_MOVED,
                        MouseEvent.MOUSE_PRESSED,
                        MouseEvent.MOUSE_RELEASED,
                        MouseEvent.MOUSE_CLICKED,
                        ContextMenuEvent.CONTEXT_MENU_REQUESTED)
                .forEach(type -> addEventFilter(type, event -> layoutChildren()));
        setOnContextMenuRequested(event -> showMenu(List.of(), event));
        addEventHandler(MouseEvent.MOUSE_EXITED, event -> clearHover());
        addEventHandler(MouseEvent.MOUSE_PRESSED, event -> {
            menu.hide();
            clearHover();
            requestFocus();
        });
    }

    /** Paints the whole picture. */
    protected abstract void paint(double width, double height);

    protected final void repaint() {
        dirty = true;
        requestLayout();
    }

    @Override
    protected final void layoutChildren() {
        if (dirty || !painted.equals(new Dimension2D(getWidth(), getHeight()))) {
            dirty = false;
            painted = new Dimension2D(getWidth(), getHeight());
            picture.begin(getWidth(), getHeight(), getLocalToSceneTransform().getMxx());
            clearHover();
            picture.weigh(
                    getScene() != null
                                    && getScene()
                                            .getRoot()
                                            .getPseudoClassStates()
                                            .contains(Zoom.PRESENTING)
                            ? 1.6
                            : 1);
            paint(getWidth(), getHeight());
        }
    }

    protected final void clearHover() {
        overlay.begin(getWidth(), getHeight(), getLocalToSceneTransform().getMxx());
        card.setVisible(false);
    }

    /** Shows a text beside the pointer, inside the pane. */
    protected final void showCard(String text, double x, double y) {
        card.setVisible(!text.isEmpty());
        card.setText(text);
        card.applyCss();
        double width = Math.min(Math.ceil(card.prefWidth(-1)), Math.min(360, getWidth()));
        double height = Math.ceil(card.prefHeight(width));
        double top = y + CARD_OFFSET + height > getHeight() ? y - CARD_OFFSET - height : y + CARD_OFFSET;
        card.resizeRelocate(
                Math.rint(Math.max(0, Math.min(x + CARD_OFFSET, getWidth() - width))),
                Math.rint(Math.max(0, top)),
                width,
                height);
        card.layout();
    }

    /** Shows some items, and those that every chart has. */
    protected final void showMenu(List<MenuItem> items, ContextMenuEvent event) {
        List<MenuItem> all = new ArrayList<>(items);
        if (!all.isEmpty()) {
            all.add(new SeparatorMenuItem());
        }
        all.addAll(Pictures.items(this));
        menu.show(getScene().getWindow(), all, event);
    }

    /** As it is shown, without what follows the pointer. */
    public final Image picture() {
        layoutChildren();
        clearHover();
        picture.begin(getWidth(), getHeight(), EXPORT_ZOOM);
        paint(getWidth(), getHeight());
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(EXPORT_ZOOM, EXPORT_ZOOM));
        Image image = snapshot(parameters, null);
        repaint();
        return image;
    }
}
