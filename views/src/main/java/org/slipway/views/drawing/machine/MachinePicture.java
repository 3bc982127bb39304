package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.Plan;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.Texture;

/** The blocks seen from one place at one size: painted in software, labelled, and picked. */
public final class MachinePicture {
    /** The light that reaches every side. The rest comes from a lamp that moves with the viewer. */
    public static final double AMBIENT = 0.66;
    /** Towards the lamp: above, to the left and in front. */
    public static final Vector LAMP = new Vector(-0.22, -0.62, -0.75);

    private static final double MARGIN = 10;

    private final MachineLayout layout;
    private final List<Solid> blocks;
    private final Palette palette;
    private final Rect bounds;
    private final Legend legend;
    private final Projection projection;
    private @Nullable List<Face> faces;

    /** The surface is only asked how wide texts are. */
    public MachinePicture(
            Surface surface,
            MachineLayout layout,
            List<Solid> blocks,
            List<Legend.Key> keys,
            Orbit orbit,
            Palette palette,
            Rect bounds) {
        this.layout = layout;
        this.blocks = blocks;
        this.palette = palette;
        this.bounds = bounds;
        legend = new Legend(surface, keys, bounds.width() - 2 * MARGIN);
        projection = new Projection(layout, orbit, bounds.width(), bounds.height(), legend.height() + 4);
    }

    /** The colours that the machine has at this moment. */
    public static List<Legend.Key> keys(Moment moment, Colouring.By by, Spotlight spotlight, Palette palette) {
        List<Legend.Key> keys = new ArrayList<>(
                by == Colouring.By.STATE
                        ? List.of(
                                Legend.Key.plain("Running", palette.running()),
                                Legend.Key.plain("Backfilled", palette.backfilled()))
                        : Legend.categories(moment.site().colouring(by), palette));
        keys.add(Legend.Key.plain("Idle", palette.idle()));
        if (moment.cluster().up().size() < moment.cluster().size()) {
            keys.add(Legend.Key.plain("Drained", palette.outage()));
        }
        if (moment.reservations().stream().anyMatch(one -> one.overlaps(moment.at(), moment.at() + 1))) {
            keys.add(Legend.Key.plain("Reserved", palette.reserved()));
        }
        Plan.Slot slot = moment.slot(spotlight.selection().task());
        if (slot != null && slot.start() > moment.at()) {
            keys.add(Legend.Key.plain("Promised to " + moment.run().tasks().id(slot.task()), palette.promised()));
        }
        if (moment.plan().underWay().anyMatch(one -> spotlight.blocks(one.task()))) {
            keys.add(Legend.Key.plain(spotlight.blockersLabel(moment), palette.blocking()));
        }
        if (!spotlight.reservations().isEmpty()
                || moment.plan().promises().anyMatch(one -> spotlight.blocks(one.task()))) {
            keys.add(Legend.Key.plain("Free, but booked too soon", Solids.claimed(palette)));
        }
        return keys;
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
            faces = blocks.stream()
                    .map(block -> Map.entry(
                            projection
                                    .project(block.low().towards(block.high(), 0.5))
                                    .z(),
                            block))
                    .sorted(Map.Entry.<Double, Solid>comparingByKey().reversed())
                    .flatMap(entry -> Face.of(entry.getValue(), projection).stream())
                    .toList();
        }
        return faces;
    }

    public @Nullable Solid pick(double x, double y) {
        List<Face> all = faces();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).contains(x, y)) {
                return all.get(i).block();
            }
        }
        return null;
    }

    /** What OpenGL draws where there is one. */
    public void paintBlocks(Surface surface) {
        surface.fill(bounds, palette.background());
        for (Face face : faces()) {
            surface.polygon(
                    face.xs(), face.ys(), face.block().colour().mixed(Colour.of(0), 1 - face.light()), Texture.SOLID);
        }
    }

    /** Labels that would run into an earlier one are left out. */
    public void paintLabels(Surface surface) {
        List<Rect> taken = new ArrayList<>();
        for (MachineLayout.Label label : layout.labels()) {
            Surface.Type type = label.strong() ? Surface.Type.STRONG : Surface.Type.SMALL;
            Vector at = projection.project(label.at());
            double width = surface.width(label.text(), type);
            Rect place = new Rect(at.x() - width / 2, at.y() - 4, width, 12);
            if (place.x() >= 0
                    && place.right() <= bounds.right()
                    && taken.stream().noneMatch(other -> other.inset(-2).overlaps(place))) {
                taken.add(place);
                surface.fill(place.inset(-1), palette.background().faded(0.7));
                surface.text(
                        label.text(),
                        place.x(),
                        place.y() + 6,
                        label.strong() ? palette.text() : palette.muted(),
                        type);
            }
        }
        double top = bounds.bottom() - legend.height() - 4;
        surface.fill(
                Rect.between(0, top, bounds.right(), bounds.bottom()),
                palette.background().faded(0.85));
        legend.paint(surface, MARGIN, top + 2, palette);
    }

    /** Draws the edges of the blocks that pass a test. */
    public void outline(Surface surface, Predicate<Solid> wanted) {
        for (Solid block : blocks.stream().filter(wanted).toList()) {
            for (Face face : Face.of(block, projection)) {
                surface.polyline(
                        closed(face.xs()), closed(face.ys()), palette.text().faded(0.8), 1, false);
            }
        }
    }

    private static double[] closed(double[] corners) {
        return new double[] {corners[0], corners[1], corners[2], corners[3], corners[0]};
    }
}
