package org.slipway.views.theme;

import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/**
 * Magnifies the whole window, for a projector or a dense screen. Views keep their own coordinates, and
 * {@link PaintedPane} paints at the finer grain, so type and lines grow and stay sharp.
 */
public final class Zoom extends Pane {
    /** Set on the root during a presentation. */
    public static final PseudoClass PRESENTING = PseudoClass.getPseudoClass("presenting");

    private final Region content;
    private final Scale scale = new Scale();

    public Zoom(Region content, ObservableValue<Number> factor) {
        this.content = content;
        scale.xProperty().bind(factor);
        scale.yProperty().bind(factor);
        content.getTransforms().add(scale);
        content.setManaged(false);
        getChildren().add(content);
        factor.addListener((observed, before, after) -> requestLayout());
    }

    @Override
    protected void layoutChildren() {
        content.resizeRelocate(0, 0, getWidth() / scale.getX(), getHeight() / scale.getY());
    }
}
