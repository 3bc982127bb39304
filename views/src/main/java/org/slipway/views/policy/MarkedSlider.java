package org.slipway.views.policy;

import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** A slider with a tick across its track at one value. */
final class MarkedSlider extends StackPane {
    private static final double TICK_WIDTH = 2;
    private static final double TICK_HEIGHT = 22;

    private final Slider slider;
    private final Region tick = new Region();
    private double marked;

    MarkedSlider(Slider slider, String id) {
        this.slider = slider;
        tick.setId(id);
        tick.getStyleClass().add("site-mark");
        tick.setManaged(false);
        getChildren().addAll(tick, slider);
    }

    void mark(double value) {
        marked = value;
        requestLayout();
    }

    /** The middle of the thumb keeps half a thumb from each end. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        Node thumb = slider.lookup(".thumb");
        double inset = thumb == null ? 0 : thumb.prefWidth(-1) / 2;
        double x = inset + (getWidth() - 2 * inset) * marked / Math.max(1, slider.getMax());
        tick.resizeRelocate(
                Math.rint(x - TICK_WIDTH / 2), Math.rint((getHeight() - TICK_HEIGHT) / 2), TICK_WIDTH, TICK_HEIGHT);
    }
}
