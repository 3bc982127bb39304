package org.slipway.views.drawing.machine;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** The solids seen from one place at one size: painted in software, labelled, and picked. */
public final class MachinePicture {
    /** The light that reaches every side. The rest comes from a lamp that moves with the viewer. */
    public static final double AMBIENT = 0.66;
    /** Towards the lamp: above, to the left and in front. */
    public static final Vector LAMP = new Vector(-0.22, -0.62, -0.75);

    private static final double MARGIN = 10;

    private final MachineScene scene;
    private final Palette palette;
    private final Rect bounds;
    private final Legend legend;
    private final Projection projection;
    private final List<Solid> solids;
    private @Nullable List<Face> faces;

    /** The surface is only asked how wide texts are. */
    public MachinePicture(Surface surface, MachineScene scene, Orbit orbit, Rect bounds) {
        this(surface, scene, scene.solids(), orbit, bounds);
    }

    /** With other solids than the scene's own, as while some come and go. */
    public MachinePicture(Surface surface, MachineScene scene, List<Solid> solids, Orbit orbit, Rect bounds) {
        this.solids = solids;
        this.scene = scene;
        this.palette = scene.palette;
        this.bounds = bounds;
        legend = new Legend(surface, scene.keys, bounds.width() - 2 * MARGIN);
        projection = new Projection(scene.layout, orbit, bounds.width(), bounds.height(), legend.height() + 4);
    }

    static double light(Vector normal) {
        return AMBIENT
                + (1 - AMBIENT) * Math.max(0, normal.x() * LAMP.x() + normal.y() * LAMP.y() + normal.z() * LAMP.z());
    }

    public Projection projection() {
        return projection;
    }

    /** From the back to the front, which is right for boxes that each keep to their own cell of a grid. */
    private List<Face> faces() {
        if (faces == null) {
            faces = solids.stream()
                    .map(solid -> Map.entry(
                            projection
                                    .project(solid.low().towards(solid.high(), 0.5))
                                    .z(),
                            solid))
                    .sorted(Map.Entry.<Double, Solid>comparingByKey().reversed())
                    .flatMap(entry -> Face.of(entry.getValue(), projection).stream())
                    .toList();
        }
        return faces;
    }

    public @Nullable Solid pick(double x, double y) {
        List<Face> all = faces();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).contains(x, y) && !all.get(i).solid().nodes().isEmpty()) {
                return all.get(i).solid();
            }
        }
        return null;
    }

    /** What lies behind the solids, however they are drawn. */
    public void paintBackdrop(Surface surface) {
        surface.fill(bounds, palette.background());
        scene.layout.cages().forEach(cage -> cage.paint(surface, projection, palette));
    }

    /** The backdrop, and what OpenGL draws where there is one. */
    public void paintSolids(Surface surface) {
        paintBackdrop(surface);
        for (Face face : faces()) {
            surface.polygon(
                    face.xs(), face.ys(), face.solid().colour().mixed(Colour.of(0), 1 - face.light()), Texture.SOLID);
        }
    }

    /** What lies over the solids, however they were drawn. */
    public void paintMarks(Surface surface) {
        for (Solid ghost : scene.ghosts) {
            for (Face face : Face.of(ghost, projection)) {
                surface.polygon(face.xs(), face.ys(), ghost.colour().faded(0.13), Texture.SOLID);
                surface.polyline(
                        closed(face.xs()),
                        closed(face.ys()),
                        ghost.colour(),
                        1.8,
                        ghost.colour().equals(palette.promised()));
            }
        }
        for (Cabling.Arc arc : scene.arcs) {
            List<Vector> points = arc.points().stream().map(projection::project).toList();
            surface.polyline(
                    points.stream().mapToDouble(Vector::x).toArray(),
                    points.stream().mapToDouble(Vector::y).toArray(),
                    arc.colour().faded(0.85),
                    arc.width(),
                    false);
        }
        labels(surface).forEach(label -> paint(surface, label));
        double top = legendTop();
        surface.fill(
                Rect.between(0, top, bounds.right(), bounds.bottom()),
                palette.background().faded(0.85));
        legend.paint(surface, MARGIN, top + 2, palette);
    }

    private double legendTop() {
        return bounds.bottom() - legend.height() - 4;
    }

    List<Labels.Placed> labels(Surface surface) {
        return Labels.of(surface, scene, projection, Rect.between(2, 2, bounds.right() - 2, legendTop()));
    }

    private void paint(Surface surface, Labels.Placed label) {
        Rect rect = label.rect();
        MachineScene.Tag tag = label.tag();
        if (tag != null) {
            Vector at = projection.project(tag.at());
            surface.line(
                    Math.max(rect.x(), Math.min(at.x(), rect.right())),
                    Math.max(rect.y(), Math.min(at.y(), rect.bottom())),
                    at.x(),
                    at.y(),
                    palette.text().faded(0.7),
                    1,
                    false);
            surface.fill(rect, palette.background());
            surface.outline(rect, tag.border(), 1, false);
        }
        Colour ink = tag != null || label.type().bold() ? palette.text() : palette.muted();
        surface.text(label.text(), rect.x() + (tag == null ? 0 : 5), rect.y() + rect.height() / 2, ink, label.type());
    }

    /** Draws the edges of the solids that pass a test. */
    public void outline(Surface surface, Predicate<Solid> wanted) {
        for (Solid solid : scene.solids().stream().filter(wanted).toList()) {
            for (Face face : Face.of(solid, projection)) {
                surface.polyline(
                        closed(face.xs()), closed(face.ys()), palette.text().faded(0.8), 1, false);
            }
        }
    }

    private static double[] closed(double[] corners) {
        return new double[] {corners[0], corners[1], corners[2], corners[3], corners[0]};
    }
}
