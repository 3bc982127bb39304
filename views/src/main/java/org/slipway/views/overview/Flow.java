package org.slipway.views.overview;

import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** Labels in lines. Unlike in a {@code FlowPane}, one that is wider than a line wraps, and is not cut. */
final class Flow extends Region {
    private static final double GAP = 10;

    Flow(List<? extends Node> labels) {
        getChildren().addAll(labels);
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computeMinWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        return arrange(width > 0 ? width : Double.MAX_VALUE, false);
    }

    @Override
    protected void layoutChildren() {
        arrange(getWidth(), true);
    }

    /** Gives the height that they take. */
    private double arrange(double width, boolean moves) {
        double x = 0;
        double top = 0;
        double bottom = 0;
        for (Node label : getChildren()) {
            double wide = Math.min(width, Math.ceil(label.prefWidth(-1)));
            double high = Math.ceil(label.prefHeight(wide));
            if (x > 0 && x + wide > width) {
                x = 0;
                top = bottom;
            }
            if (moves) {
                label.resizeRelocate(x, top, wide, high);
            }
            x += wide + GAP;
            bottom = Math.max(bottom, top + high);
        }
        return bottom;
    }
}
