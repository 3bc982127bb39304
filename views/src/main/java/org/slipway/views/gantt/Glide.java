package org.slipway.views.gantt;

import javafx.animation.AnimationTimer;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.gantt.Figures;

/** Eases the chart's figures from where they were to where a new plan has them. */
final class Glide extends AnimationTimer {
    private static final double NANOS = 280e6;
    /** More than this cannot be followed by eye, and would make each frame slow. */
    private static final int MOST_SHAPES = 4000;

    private final Runnable repaint;
    private @Nullable Figures origin;
    private long began;
    private double share;

    Glide(Runnable repaint) {
        this.repaint = repaint;
    }

    void beginFrom(Figures shown) {
        origin = shown.shapes().size() > MOST_SHAPES ? null : shown;
        began = System.nanoTime();
        // Already under way, so that the picture keeps up when plans arrive with every frame.
        share = 0.25;
        start();
    }

    void finish() {
        origin = null;
        stop();
    }

    Figures towards(Figures target) {
        return origin == null ? target : target.from(origin, share);
    }

    @Override
    public void handle(long now) {
        double left = 1 - (System.nanoTime() - began) / NANOS;
        share = 1 - 0.75 * left * left * left;
        if (left <= 0 || origin == null) {
            finish();
        }
        repaint.run();
    }
}
