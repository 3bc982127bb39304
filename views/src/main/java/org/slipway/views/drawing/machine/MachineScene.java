package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;

/** All that there is to see of the machine at a moment, from whichever side. */
public final class MachineScene {
    /** A name that points at a job. */
    record Tag(String text, Vector at, Colour border) {}

    private static final int MOST_TAGS = 5;
    private static final double GHOST_MARGIN = 0.1;

    final MachineLayout layout;
    final Palette palette;
    final List<Cabling.Arc> arcs;
    final List<Legend.Key> keys;
    final List<Tag> tags = new ArrayList<>();

    /** Shells around the selected block, of which there are several where it wraps around. */
    final List<Solid> ghosts = new ArrayList<>();

    private final List<Solid> solids;

    public MachineScene(
            MachineLayout layout, Moment moment, Colouring.By by, Spotlight spotlight, Look look, Palette palette) {
        this.layout = layout;
        this.palette = palette;
        Tints tints = new Tints(moment, by, look.shading(), spotlight, palette);
        Cabling cabling = new Cabling(layout, tints, look);
        solids = Stream.concat(Solids.of(layout, tints, look).stream(), cabling.rods.stream())
                .toList();
        arcs = cabling.arcs;
        keys = Stream.concat(tints.keys(look.fades()).stream(), cabling.keys().stream())
                .toList();
        tints.refused.stream()
                .limit(MOST_TAGS)
                .forEach(entry -> tag(
                        moment.refusalLabel() + ": " + moment.job(entry.job()).id(),
                        Allocation.whole(entry.nodes(), moment.cluster()),
                        look,
                        palette.blocking()));
        Torus torus = moment.cluster().torus();
        if (torus != null) {
            addGhosts(torus, tints, look);
            tag(
                    tints.waits
                            ? tints.placeLabel()
                            : spotlight.selection().hasJob()
                                    ? moment.run()
                                            .tasks()
                                            .id(spotlight.selection().task())
                                    : "",
                    tints.place,
                    look,
                    palette.promised());
            tag("Free, but without cables", tints.uncabled, look, Tints.UNCABLED);
            moment.plan()
                    .underWay()
                    .filter(slot -> spotlight.blocks(slot.task()))
                    .limit(MOST_TAGS)
                    .forEach(slot -> tag(
                            moment.run().tasks().id(slot.task())
                                    + (slot.allocation().block().overlaps(tints.place.block())
                                                    || !slot.allocation().meets(tints.place)
                                            ? ""
                                            : " has its cables"),
                            slot.allocation(),
                            look,
                            palette.blocking()));
        }
    }

    private Stream<Bay> shown(Allocation allocation, Look look) {
        return layout.baysOf(allocation.nodes()).mapToObj(layout.bays()::get).filter(look::shows);
    }

    /** Midplanes are in the same piece of the block if they are on the same side of each ring's seam, and in one grid. */
    private void addGhosts(Torus torus, Tints tints, Look look) {
        int corner = Cuboid.of(torus, tints.place.nodes()).map(Cuboid::corner).orElse(0);
        Map<List<Integer>, Solid> pieces = new LinkedHashMap<>();
        shown(tints.place, look)
                .forEach(bay -> pieces.merge(
                        IntStream.range(0, torus.axes())
                                .mapToObj(axis -> axis < torus.axes() - 3
                                        ? torus.coordinate(bay.nodes().first(), axis)
                                        : torus.coordinate(bay.nodes().first(), axis) < torus.coordinate(corner, axis)
                                                ? 1
                                                : 0)
                                .toList(),
                        new Solid(
                                bay.low().plus(-GHOST_MARGIN, -GHOST_MARGIN, -GHOST_MARGIN),
                                bay.high().plus(GHOST_MARGIN, GHOST_MARGIN, GHOST_MARGIN),
                                tints.waits ? palette.promised() : palette.running(),
                                NodeSet.EMPTY,
                                Selection.NONE),
                        (one, other) -> new Solid(
                                one.low().least(other.low()),
                                one.high().most(other.high()),
                                one.colour(),
                                NodeSet.EMPTY,
                                Selection.NONE)));
        ghosts.addAll(pieces.values());
    }

    private void tag(String text, Allocation allocation, Look look, Colour border) {
        shown(allocation, look)
                .min(Comparator.comparingDouble(
                        bay -> bay.low().y() + 0.01 * bay.low().z()))
                .ifPresent(bay -> tags.add(new Tag(text, bay.at(0.5, 0, 0.5), border)));
    }

    public List<Solid> solids() {
        return solids;
    }
}
