package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.views.drawing.Plates;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;

/** Finds each text of the grid a place that covers neither the machine nor another text. One with no such place is left out. */
final class Labels {
    /** A tag has the point that it is about. */
    record Placed(String text, Rect rect, Surface.Type type, MachineScene.@Nullable Tag tag) {}

    private static final double HEIGHT = 12;
    private static final double GAP = 5;
    /** An axis that is shorter in the picture is being looked along. */
    private static final double SHORTEST_AXIS = 24;

    private static final double SEARCH_STEP = 9;
    private static final double FURTHEST_NAME = 70;

    private final Surface surface;
    private final Projection projection;
    private final Rect room;
    private final List<Silhouette> bodies;
    private final List<Silhouette> cages;
    private final List<Vector> cables;
    private final List<Placed> placed = new ArrayList<>();

    private Labels(Surface surface, MachineScene scene, Projection projection, Rect room) {
        this.surface = surface;
        this.projection = projection;
        this.room = room;
        bodies = scene.layout.bodies().stream()
                .map(box -> new Silhouette(box, projection))
                .toList();
        cages = scene.layout.cages().stream()
                .map(cage -> new Silhouette(cage.box(), projection))
                .toList();
        cables = scene.arcs.stream()
                .flatMap(arc -> arc.points().stream())
                .map(projection::project)
                .toList();
    }

    static List<Placed> of(Surface surface, MachineScene scene, Projection projection, Rect room) {
        Labels labels = new Labels(surface, scene, projection, room);
        for (Cage cage : scene.layout.cages()) {
            IntStream.range(0, 3).forEach(axis -> labels.putAxis(cage, axis));
        }
        IntStream.range(0, labels.cages.size())
                .forEach(cage -> labels.putTitle(
                        scene.layout.cages().get(cage).title(),
                        labels.cages.get(cage).bounds()));
        scene.tags.forEach(labels::putTag);
        scene.layout.labels().forEach(labels::putRackName);
        return labels.placed;
    }

    private boolean clear(Rect rect) {
        Rect around = rect.inset(-2);
        return rect.x() >= room.x()
                && rect.right() <= room.right()
                && rect.y() >= room.y()
                && rect.bottom() <= room.bottom()
                && placed.stream().noneMatch(other -> other.rect().overlaps(around))
                && bodies.stream().noneMatch(body -> body.overlaps(rect.inset(-1)))
                && cables.stream().noneMatch(point -> around.contains(point.x(), point.y()));
    }

    private boolean put(String text, Surface.Type type, double x, double y) {
        double width = surface.width(text, type);
        Rect rect = new Rect(Math.rint(x - width / 2), Math.rint(y - HEIGHT / 2), width, HEIGHT);
        return clear(rect) && placed.add(new Placed(text, rect, type, null));
    }

    /** Along an edge of the silhouette: the leftmost for an upright axis, and otherwise the lowest. */
    private void putAxis(Cage cage, int axis) {
        int first = (axis + 1) % 3;
        int second = (axis + 2) % 3;
        double middle = cage.box().low().towards(cage.box().high(), 0.5).along(axis);
        Vector span = direction(cage, 0, axis);
        boolean upright = Math.abs(span.y()) > 2 * Math.abs(span.x());
        IntStream.of(0, 1 << first, 1 << second, (1 << first) | (1 << second))
                .filter(corner -> cage.facesViewer(first, (corner >> first & 1) == 1, projection)
                        != cage.facesViewer(second, (corner >> second & 1) == 1, projection))
                .boxed()
                .max(Comparator.comparingDouble(corner -> {
                    Vector at = projection.project(cage.on(corner, axis, middle));
                    return upright && axis == 1 ? -at.x() : at.y();
                }))
                .ifPresent(corner -> putEdge(cage, corner, axis, middle));
    }

    private Vector direction(Cage cage, int corner, int axis) {
        Vector from = projection.project(cage.box().corner(corner));
        return projection.project(cage.box().corner(corner | (1 << axis))).plus(-from.x(), -from.y(), -from.z());
    }

    private void putEdge(Cage cage, int corner, int axis, double middle) {
        Vector along = direction(cage, corner, axis);
        double length = Math.hypot(along.x(), along.y());
        if (length < SHORTEST_AXIS) {
            return;
        }
        Vector at = projection.project(cage.on(corner, axis, middle));
        Vector inside = projection.project(cage.box().low().towards(cage.box().high(), 0.5));
        double sign = Math.signum(along.y() * (at.x() - inside.x()) - along.x() * (at.y() - inside.y()));
        Vector out = new Vector(sign * along.y() / length, -sign * along.x() / length, 0);
        List<Cage.Tick> ticks = cage.ticks().get(axis);
        // Every second, third or further one where all would not fit.
        int stride = (int) Math.ceil(ticks.size() * (HEIGHT + GAP) / length);
        double beyond = GAP;
        for (int tick = 0; tick < ticks.size(); tick += stride) {
            String text = ticks.get(tick).text();
            putBeside(
                    text,
                    Surface.Type.SMALL,
                    projection.project(cage.on(corner, axis, ticks.get(tick).at())),
                    out,
                    GAP);
            beyond = Math.max(beyond, GAP + 2 * halfExtent(text, Surface.Type.SMALL, out) + 3);
        }
        String name = cage.names().get(axis);
        if (!putBeside(name, Surface.Type.STRONG, at, out, beyond) && !putNear(name, at)) {
            putNear(name, projection.project(cage.box().corner(corner)));
        }
    }

    private double halfExtent(String text, Surface.Type type, Vector direction) {
        return (Math.abs(direction.x()) * surface.width(text, type) + Math.abs(direction.y()) * HEIGHT) / 2;
    }

    private boolean putBeside(String text, Surface.Type type, Vector at, Vector out, double gap) {
        double distance = gap + halfExtent(text, type, out);
        return put(text, type, at.x() + out.x() * distance, at.y() + out.y() * distance);
    }

    private void putTitle(String title, Rect over) {
        double x = over.x() + over.width() / 2;
        if (!title.isEmpty() && !put(title, Surface.Type.STRONG, x, over.y() - HEIGHT)) {
            putNear(title, new Vector(x, over.y(), 0));
        }
    }

    /** A name that is further off would seem to be that of something else. */
    private boolean putNear(String name, Vector at) {
        return nearest(at, surface.width(name, Surface.Type.STRONG), HEIGHT, FURTHEST_NAME)
                .map(rect -> placed.add(new Placed(name, rect, Surface.Type.STRONG, null)))
                .orElse(false);
    }

    private void putRackName(MachineLayout.Label label) {
        Vector at = projection.project(label.at());
        if (!put(label.text(), Surface.Type.SMALL, at.x(), at.y() + HEIGHT * 0.75)) {
            put(label.text(), Surface.Type.SMALL, at.x(), at.y() + HEIGHT * 1.1);
        }
    }

    private void putTag(MachineScene.Tag tag) {
        double width = Math.rint(surface.width(tag.text(), Surface.Type.SMALL) + 10);
        nearest(projection.project(tag.at()), width, Plates.HEIGHT, Double.POSITIVE_INFINITY)
                .ifPresent(rect -> placed.add(new Placed(tag.text(), rect, Surface.Type.SMALL, tag)));
    }

    /** The clear place outside every cage that is nearest to a point. */
    private Optional<Rect> nearest(Vector point, double width, double height, double furthest) {
        Rect best = null;
        double least = furthest;
        for (double y = room.y(); y + height <= room.bottom(); y += SEARCH_STEP) {
            for (double x = room.x(); x + width <= room.right(); x += SEARCH_STEP) {
                double distance = Math.hypot(
                        Math.max(0, Math.abs(x + width / 2 - point.x()) - width / 4), y + height / 2 - point.y());
                Rect rect = new Rect(x, y, width, height);
                if (distance < least
                        && cages.stream().noneMatch(cage -> cage.overlaps(rect.inset(-GAP)))
                        && clear(rect)) {
                    best = rect;
                    least = distance;
                }
            }
        }
        return Optional.ofNullable(best);
    }
}
