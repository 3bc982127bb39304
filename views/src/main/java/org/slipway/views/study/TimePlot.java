package org.slipway.views.study;

import java.util.Optional;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.gantt.TimeScale;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.theme.PaintedPane;

/** A picture over time, which the wheel zooms and a drag pans. Several may share one span. */
public abstract class TimePlot extends PaintedPane {
    protected final ObjectProperty<TimeSpan> span;
    private final InvalidationListener follower = any -> repaint();
    private Optional<TimeScale> scale = Optional.empty();
    private double grabbed;

    protected TimePlot(String id, String name, ObjectProperty<TimeSpan> span) {
        super(id, name);
        this.span = span;
        VBox.setVgrow(this, Priority.ALWAYS);
        span.addListener(new WeakInvalidationListener(follower));
        setOnScroll(event -> scale.ifPresent(known -> span.set(span.get()
                .zoomed(
                        Math.pow(1.005, event.getDeltaY()),
                        (event.getX() - known.plot().x()) / known.plot().width()))));
        setOnMousePressed(event -> grabbed = event.getX());
        setOnMouseDragged(event -> scale.ifPresent(known -> {
            span.set(span.get()
                    .shifted((grabbed - event.getX())
                            / known.plot().width()
                            * span.get().length()));
            grabbed = event.getX();
        }));
        setOnKeyPressed(event -> {
            switch (event.getCode()) {
                case W, S -> span.set(span.get().zoomed(event.getCode() == KeyCode.W ? 1.4 : 1 / 1.4, 0.5));
                case A, D ->
                    span.set(span.get()
                            .shifted((event.getCode() == KeyCode.D ? 0.15 : -0.15)
                                    * span.get().length()));
                default -> {}
            }
        });
    }

    /** One that gives no scale stays still. */
    protected abstract Optional<TimeScale> plot(Rect bounds);

    @Override
    protected final void paint(double width, double height) {
        scale = plot(new Rect(0, 0, width, height));
    }
}
