package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Rect;

/** The cables of the selected block: rods between neighbours, and arcs where they wrap around or go to another grid. */
final class Cabling {
    /** A curve that is drawn over the solids. */
    record Arc(List<Vector> points, Colour colour, double width) {}

    private enum Use {
        OWN,
        PASSING,
        TAKEN
    }

    private static final int ARC_STEPS = 16;

    final List<Solid> rods = new ArrayList<>();
    final List<Arc> arcs = new ArrayList<>();
    private final Set<Use> uses = EnumSet.noneOf(Use.class);
    private final Tints tints;

    Cabling(MachineLayout layout, Tints tints, Look look) {
        this.tints = tints;
        Torus torus = tints.moment.cluster().torus();
        if (torus == null) {
            return;
        }
        NodeSet taken = Stream.concat(
                        tints.moment.plan().underWay(),
                        tints.moment.plan().promises().filter(slot -> tints.spotlight.blocks(slot.task())))
                .filter(slot -> tints.waits)
                .map(slot -> slot.allocation().wiring().cables())
                .reduce(NodeSet.EMPTY, NodeSet::union);
        tints.uncabled
                .wiring()
                .cables()
                .intersection(taken)
                .union(tints.place.wiring().cables())
                .forEach(cable -> {
                    int axis = torus.axisOf(cable);
                    Bay from = layout.bays().get(torus.startOf(cable));
                    Bay to = layout.bays().get(torus.next(torus.startOf(cable), axis));
                    if (look.shows(from) && look.shows(to)) {
                        Use use = taken.contains(cable)
                                ? Use.TAKEN
                                : from.nodes()
                                                .union(to.nodes())
                                                .minus(tints.place.nodes())
                                                .isEmpty()
                                        ? Use.OWN
                                        : Use.PASSING;
                        uses.add(use);
                        lay(from, to, axis - (torus.axes() - 3), use);
                    }
                });
    }

    private Colour colour(Use use) {
        return switch (use) {
            case OWN -> tints.palette.text();
            case PASSING -> Colour.of(0x8F6BE0);
            case TAKEN -> Colour.of(0xF0001E);
        };
    }

    /** The axis of space is -1 for a cable between grids. */
    private void lay(Bay from, Bay to, int axis, Use use) {
        if (axis >= 0 && to.cell().get(axis) > from.cell().get(axis)) {
            // In pieces, each of which is in one cell and so can be painted in order.
            double thickness = use == Use.TAKEN ? 0.04 : 0.026;
            double[] cuts = {0.09, 0.25, 0.5, 0.75, 0.91};
            for (int piece = 0; piece < cuts.length - 1; piece++) {
                Vector a = from.centre().towards(to.centre(), cuts[piece]);
                Vector b = from.centre().towards(to.centre(), cuts[piece + 1]);
                rods.add(new Solid(
                        a.least(b).plus(-thickness, -thickness, -thickness),
                        a.most(b).plus(thickness, thickness, thickness),
                        colour(use),
                        NodeSet.EMPTY,
                        tints.spotlight.selection()));
            }
            return;
        }
        int along = Math.max(0, axis);
        boolean back = to.nodes().first() < from.nodes().first();
        double out = axis < 0 ? 0 : axis == 1 ? -1 : 1;
        int aside = along == 1 ? 0 : 1;
        double bow = axis >= 0 ? -0.62 : back ? -1.5 : -0.9;
        Vector start = from.centre().moved(along, out * MachineLayout.CUBE / 3);
        Vector end = to.centre().moved(along, -out * MachineLayout.CUBE / 3);
        Vector leave = start.moved(along, out * 1.3).moved(aside, bow);
        Vector arrive = end.moved(along, -out * 1.3).moved(aside, bow);
        arcs.add(new Arc(
                IntStream.rangeClosed(0, ARC_STEPS)
                        .mapToObj(step -> curve(start, leave, arrive, end, (double) step / ARC_STEPS))
                        .toList(),
                colour(use),
                use == Use.TAKEN ? 2 : 1.2));
    }

    private static Vector curve(Vector start, Vector leave, Vector arrive, Vector end, double share) {
        Vector middle = leave.towards(arrive, share);
        return start.towards(leave, share)
                .towards(middle, share)
                .towards(middle.towards(arrive.towards(end, share), share), share);
    }

    List<Legend.Key> keys() {
        return uses.stream()
                .map(use -> new Legend.Key(
                        switch (use) {
                            case OWN -> "Its cables";
                            case PASSING -> "Passing through";
                            case TAKEN -> "Cable taken";
                        },
                        (surface, rect) ->
                                surface.fill(new Rect(rect.x(), rect.y() + 4, rect.width(), 3), colour(use))))
                .toList();
    }
}
