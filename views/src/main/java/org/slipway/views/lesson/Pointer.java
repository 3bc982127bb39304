package org.slipway.views.lesson;

import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** An outline that follows the part of the window at which a lesson points. */
public final class Pointer extends Region {
    private Supplier<Optional<Node>> target = Optional::empty;

    /** It lies over the other children of a parent. */
    public Pointer() {
        setId("pointer");
        getStyleClass().add("pointer");
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
        sceneProperty().addListener((observed, before, scene) -> {
            if (scene != null) {
                scene.addPostLayoutPulseListener(this::follow);
            }
        });
    }

    public void pointAt(Supplier<Optional<Node>> wanted) {
        target = wanted;
        Platform.requestNextPulse();
    }

    private void follow() {
        Optional<Node> node = target.get().filter(one -> one.getScene() != null);
        setVisible(node.isPresent());
        node.ifPresent(one -> {
            Bounds bounds = getParent().sceneToLocal(one.localToScene(one.getLayoutBounds()));
            double margin = bounds.getHeight() < 80 && bounds.getWidth() < 500 ? 4 : 0;
            resizeRelocate(
                    Math.rint(bounds.getMinX() - margin),
                    Math.rint(bounds.getMinY() - margin),
                    Math.rint(bounds.getWidth() + 2 * margin),
                    Math.rint(bounds.getHeight() + 2 * margin));
        });
    }
}
