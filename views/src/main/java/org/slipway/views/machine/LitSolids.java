package org.slipway.views.machine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.AmbientLight;
import javafx.scene.Group;
import javafx.scene.PerspectiveCamera;
import javafx.scene.PointLight;
import javafx.scene.SceneAntialiasing;
import javafx.scene.SubScene;
import javafx.scene.paint.Color;
import javafx.scene.paint.PhongMaterial;
import javafx.scene.shape.Box;
import javafx.scene.transform.Rotate;
import javafx.scene.transform.Scale;
import javafx.scene.transform.Translate;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.Projection;
import org.slipway.views.drawing.machine.Solid;
import org.slipway.views.drawing.machine.Vector;
import org.slipway.views.theme.CanvasSurface;

/** The solids as lit boxes in a JavaFX 3D scene, seen exactly as the software projection sees them. */
final class LitSolids {
    private static final double LAMP_DISTANCE = 20_000;

    private final Group boxes = new Group();
    private final SubScene scene;
    private final Map<Colour, PhongMaterial> materials = new HashMap<>();
    private List<Solid> shown = List.of();

    LitSolids() {
        PointLight lamp = new PointLight(Color.gray(1 - MachinePicture.AMBIENT));
        Vector towards = MachinePicture.LAMP;
        lamp.getTransforms()
                .add(new Translate(
                        towards.x() * LAMP_DISTANCE, towards.y() * LAMP_DISTANCE, towards.z() * LAMP_DISTANCE));
        scene = new SubScene(
                new Group(boxes, lamp, new AmbientLight(Color.gray(MachinePicture.AMBIENT))),
                1,
                1,
                true,
                SceneAntialiasing.BALANCED);
        PerspectiveCamera camera = new PerspectiveCamera();
        camera.setFieldOfView(Projection.FIELD_OF_VIEW);
        scene.setCamera(camera);
        scene.setManaged(false);
        scene.setMouseTransparent(true);
    }

    SubScene scene() {
        return scene;
    }

    void show(List<Solid> solids, Projection projection, double width, double height) {
        scene.setWidth(width);
        scene.setHeight(height);

        Vector centre = projection.centre();
        boxes.getTransforms()
                .setAll(
                        new Translate(
                                projection.anchor().x(), projection.anchor().y()),
                        new Rotate(projection.orbit().pitch(), Rotate.X_AXIS),
                        new Rotate(projection.orbit().yaw(), Rotate.Y_AXIS),
                        new Scale(projection.scale(), projection.scale(), projection.scale()),
                        new Translate(-centre.x(), -centre.y(), -centre.z()));
        if (!solids.equals(shown)) {
            shown = solids;
            // Boxes are reused, and all share one mesh.
            boxes.getChildren()
                    .remove(
                            Math.min(solids.size(), boxes.getChildren().size()),
                            boxes.getChildren().size());
            boxes.getChildren()
                    .addAll(Stream.generate(() -> new Box(1, 1, 1))
                            .limit((long) solids.size() - boxes.getChildren().size())
                            .toList());
            IntStream.range(0, solids.size())
                    .forEach(i -> shape((Box) boxes.getChildren().get(i), solids.get(i)));
        }
    }

    private void shape(Box box, Solid solid) {
        Vector middle = solid.low().towards(solid.high(), 0.5);
        box.setTranslateX(middle.x());
        box.setTranslateY(middle.y());
        box.setTranslateZ(middle.z());
        box.setScaleX(solid.high().x() - solid.low().x());
        box.setScaleY(solid.high().y() - solid.low().y());
        box.setScaleZ(solid.high().z() - solid.low().z());
        box.setMaterial(
                materials.computeIfAbsent(solid.colour(), colour -> new PhongMaterial(CanvasSurface.color(colour))));
    }
}
