package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resource;
import org.slipway.model.cluster.Torus;
import org.slipway.model.engine.Plan;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;

/** Colours the machine like the chart at the playhead. A shared node is split by what holds its cores. */
public final class Solids {
    /** The cores of a bay that are one colour, and the largest holder of them. */
    private static final class Part {
        long cores;
        long largest;
        Selection holder = Selection.NONE;
    }

    private final MachineLayout layout;
    private final Moment moment;
    private final Colouring colouring;
    private final Spotlight spotlight;
    private final Selection selection;
    private final Palette palette;
    private final Map<Integer, Map<Colour, Part>> partsByBay = new HashMap<>();
    private final List<Solid> blocks = new ArrayList<>();

    private Solids(MachineLayout layout, Moment moment, Colouring.By by, Spotlight spotlight, Palette palette) {
        this.layout = layout;
        this.moment = moment;
        this.colouring = moment.site().colouring(by);
        this.spotlight = spotlight;
        selection = spotlight.selection();
        this.palette = palette;
    }

    public static List<Solid> of(
            MachineLayout layout, Moment moment, Colouring.By by, Spotlight spotlight, Palette palette) {
        return new Solids(layout, moment, by, spotlight, palette).build();
    }

    private List<Solid> build() {
        Plan.Slot promise = selection.hasJob() ? moment.slot(selection.task()) : null;
        NodeSet promised = promise != null && promise.start() > moment.at()
                ? promise.allocation().nodes()
                : NodeSet.EMPTY;
        moment.plan()
                .underWay()
                .sorted(Comparator.comparing(Plan.Slot::backfilled))
                .forEach(this::hold);
        // What is in the way later, a promise or a reservation, shows as a paler shade on nodes that are free now.
        NodeSet claimed = Stream.concat(
                        spotlight.blockers().stream()
                                .map(moment::slot)
                                .filter(Objects::nonNull)
                                .filter(slot -> slot.start() > moment.at())
                                .map(slot -> slot.allocation().nodes()),
                        moment.reservations().stream()
                                .filter(one -> one.end() > moment.at()
                                        && spotlight.reservations().contains(one.name()))
                                .map(AdvanceReservation::nodes))
                .reduce(NodeSet.EMPTY, NodeSet::union);
        NodeSet out = moment.cluster().all().minus(moment.cluster().up());
        NodeSet reserved = moment.reservations().stream()
                .filter(one -> one.overlaps(moment.at(), moment.at() + 1))
                .map(AdvanceReservation::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
        for (int index = 0; index < layout.bays().size(); index++) {
            NodeSet nodes = layout.bays().get(index).nodes();
            Colour free = nodes.minus(out).isEmpty()
                    ? palette.outage()
                    : nodes.intersects(reserved) ? palette.reserved() : palette.idle();
            boolean chosen = selection.hasNode() && nodes.contains(selection.node());
            fill(
                    index,
                    nodes.intersects(claimed) && !free.equals(palette.outage())
                            ? claimed(palette)
                            : spotlight.dims() && !free.equals(palette.idle()) ? palette.dimmed(free) : free,
                    nodes.intersects(promised)
                            ? colour -> colour.equals(palette.blocking()) || colour.equals(claimed(palette))
                                    ? colour
                                    : palette.promised()
                            : chosen ? colour -> colour.mixed(palette.text(), 0.55) : colour -> colour);
        }
        return blocks;
    }

    static Colour claimed(Palette palette) {
        return palette.blocking().mixed(Palette.LIGHT.background(), 0.55);
    }

    private void hold(Plan.Slot slot) {
        Colour own = colouring.hue(colouring.category(moment.job(slot.job())), moment.mark(slot), palette);
        // On a torus, neighbouring jobs of one kind are told apart by shade.
        Colour hue = moment.cluster().torus() == null
                ? own
                : own.mixed(Palette.LIGHT.background(), slot.job() * 3 % 4 * 0.11);
        Colour colour = spotlight.blocks(slot.task())
                ? palette.blocking()
                : spotlight.dims(slot.job(), slot.task()) ? palette.dimmed(hue) : hue;
        for (Allocation.Share share : slot.allocation().shares()) {
            share.nodes().forEach(node -> {
                Part part = partsByBay
                        .computeIfAbsent(layout.bayOf(node), bay -> new LinkedHashMap<>())
                        .computeIfAbsent(colour, key -> new Part());
                part.cores += share.each().cores();
                if (share.each().cores() > part.largest) {
                    part.largest = share.each().cores();
                    part.holder = Selection.ofTask(slot.job(), slot.task());
                }
            });
        }
    }

    private void fill(int index, Colour free, UnaryOperator<Colour> highlight) {
        MachineLayout.Bay bay = layout.bays().get(index);
        Map<Colour, Part> parts = partsByBay.getOrDefault(index, Map.of());
        long cores = Math.max(
                moment.cluster().total(Resource.CORES, bay.nodes()),
                parts.values().stream().mapToLong(part -> part.cores).sum());
        long used = 0;
        for (Map.Entry<Colour, Part> part : parts.entrySet()) {
            add(
                    bay,
                    (double) used / cores,
                    (double) (used + part.getValue().cores) / cores,
                    highlight.apply(part.getKey()),
                    part.getValue().holder);
            used += part.getValue().cores;
        }
        if (used < cores) {
            add(
                    bay,
                    (double) used / cores,
                    1,
                    highlight.apply(free),
                    Selection.ofNode(bay.nodes().first()));
        }
    }

    private void add(MachineLayout.Bay bay, double from, double to, Colour colour, Selection holder) {
        double width = bay.high().x() - bay.low().x();
        Vector low = bay.low().moved(0, from * width);
        Vector high = bay.high().moved(0, (to - 1) * width);
        Torus torus = moment.cluster().torus();
        Plan.Slot slot = holder.hasJob() ? moment.slot(holder.task()) : null;
        for (int axis = 0; torus != null && slot != null && axis < 3; axis++) {
            // A job's midplanes reach towards each other, so that its box reads as one body.
            double reach = (1 - MachineLayout.CUBE) / 2 - 0.02;
            int sign = axis == 1 ? -1 : 1;
            low = low.moved(axis, joined(torus, bay.nodes().first(), axis, -sign, slot) ? -reach : 0);
            high = high.moved(axis, joined(torus, bay.nodes().first(), axis, sign, slot) ? reach : 0);
        }
        blocks.add(new Solid(low, high, colour, bay.nodes(), holder));
    }

    private static boolean joined(Torus torus, int node, int spaceAxis, int direction, Plan.Slot slot) {
        int axis = torus.axes() - 3 + spaceAxis;
        int coordinate = torus.coordinate(node, axis) + direction;
        return coordinate >= 0
                && coordinate < torus.lengths().get(axis)
                && slot.allocation().nodes().contains(node + direction * torus.stride(axis));
    }
}
