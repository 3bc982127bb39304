package org.slipway.views.study;

import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Workspace;

/** A chart of a study's result, whose parts say what they are under the pointer. */
final class StudyPlot extends PaintedPane {
    private final Workspace workspace;
    private final String whenEmpty;
    private @Nullable BiFunction<Surface, Rect, Map<Rect, String>> painter;
    private Map<Rect, String> places = Map.of();

    StudyPlot(Workspace workspace, String id, String name, String whenEmpty) {
        super(id, name);
        this.workspace = workspace;
        this.whenEmpty = whenEmpty;
        HBox.setHgrow(this, Priority.ALWAYS);
        Workspace.onChange(this::repaint, workspace.theme());
        setOnMouseMoved(event -> showCard(
                places.entrySet().stream()
                        .filter(place -> place.getKey().contains(event.getX(), event.getY()))
                        .map(Map.Entry::getValue)
                        .distinct()
                        .limit(4)
                        .collect(Collectors.joining("\n\n")),
                event.getX(),
                event.getY()));
    }

    /** The painter gives the words for each part, by its place. With none, the chart is empty. */
    void show(@Nullable BiFunction<Surface, Rect, Map<Rect, String>> next) {
        painter = next;
        repaint();
    }

    @Override
    protected void paint(double width, double height) {
        Rect bounds = new Rect(0, 0, width, height);
        picture.fill(bounds, workspace.palette().background());
        places = painter == null ? Map.of() : painter.apply(picture, bounds);
        if (painter == null) {
            picture.text(whenEmpty, 20, height / 2, workspace.palette().muted(), Surface.Type.NORMAL);
        }
    }
}
