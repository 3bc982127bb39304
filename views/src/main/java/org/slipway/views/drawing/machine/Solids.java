package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Selection;

/** Fills the bays. A shared node is split by what holds its cores, and a divided midplane into its node cards. */
final class Solids {
    private static final double FADED = 0.3;

    /** A midplane of the selection shrinks a little too, to show its cables. */
    private static final double CABLED = 0.8;

    private static final double CARD_GAP = 0.025;

    /** The cores of a bay that are one colour, and the largest holder of them. */
    private static final class Part {
        long cores;
        long largest;
        Selection holder = Selection.NONE;
    }

    private final MachineLayout layout;
    private final Tints tints;
    private final Look look;
    private final Cluster cluster;
    private final List<Solid> solids = new ArrayList<>();

    private Solids(MachineLayout layout, Tints tints, Look look) {
        this.layout = layout;
        this.tints = tints;
        this.look = look;
        cluster = tints.moment.cluster();
    }

    static List<Solid> of(MachineLayout layout, Tints tints, Look look) {
        Map<Integer, List<Plan.Slot>> byBay = new HashMap<>();
        tints.moment
                .plan()
                .underWay()
                .sorted(Comparator.comparing(Plan.Slot::backfilled))
                .forEach(slot -> layout.baysOf(slot.nodes())
                        .forEach(bay -> byBay.computeIfAbsent(bay, key -> new ArrayList<>())
                                .add(slot)));
        Solids all = new Solids(layout, tints, look);
        IntStream.range(0, layout.bays().size())
                .filter(bay -> look.shows(layout.bays().get(bay)))
                .forEach(bay -> all.fill(layout.bays().get(bay), byBay.getOrDefault(bay, List.of())));
        return all.solids;
    }

    private void fill(Bay whole, List<Plan.Slot> slots) {
        boolean faded = look.fades() && !tints.stands(whole.nodes(), slots);
        boolean cabled = look.fades()
                && tints.spotlight.dims()
                && !tints.place.wiring().cables().isEmpty();
        double size = faded ? FADED : cabled ? CABLED : 1;
        Bay bay = new Bay(
                whole.nodes(),
                whole.cell(),
                whole.centre().towards(whole.low(), size),
                whole.centre().towards(whole.high(), size));
        Torus torus = cluster.torus();
        if (torus == null) {
            fillNodes(bay, slots);
        } else if (slots.stream().anyMatch(slot -> slot.allocation().wiring().small())
                || (slots.isEmpty()
                        && (torus.failedParts().containsKey(bay.nodes().first())
                                || (tints.place.wiring().small()
                                        && tints.place.nodes().equals(bay.nodes()))))) {
            fillCards(bay, slots);
        } else if (slots.isEmpty()) {
            add(bay, bay.low(), bay.high(), null, Wiring.ALL_PARTS);
        } else {
            fillMidplane(torus, bay, slots.get(0), size == 1);
        }
    }

    private void add(Bay bay, Vector low, Vector high, Plan.@Nullable Slot slot, int parts) {
        solids.add(
                slot == null
                        ? new Solid(
                                low,
                                high,
                                tints.free(bay.nodes(), parts),
                                bay.nodes(),
                                Selection.ofNode(bay.nodes().first()))
                        : new Solid(
                                low,
                                high,
                                tints.held(slot, bay.nodes(), parts),
                                bay.nodes(),
                                Selection.ofTask(slot.job(), slot.task())));
    }

    private void fillNodes(Bay bay, List<Plan.Slot> slots) {
        Map<Colour, Part> parts = new LinkedHashMap<>();
        for (Plan.Slot slot : slots) {
            long cores = slot.allocation().total(Resource.CORES, bay.nodes());
            Part part = parts.computeIfAbsent(tints.held(slot, bay.nodes(), Wiring.ALL_PARTS), key -> new Part());
            part.cores += cores;
            if (cores > part.largest) {
                part.largest = cores;
                part.holder = Selection.ofTask(slot.job(), slot.task());
            }
        }
        double all = (double) Math.max(
                cluster.total(Resource.CORES, bay.nodes()),
                parts.values().stream().mapToLong(part -> part.cores).sum());
        long used = 0;
        for (Map.Entry<Colour, Part> part : parts.entrySet()) {
            solids.add(new Solid(
                    bay.at(used / all, 0, 0),
                    bay.at((used + part.getValue().cores) / all, 1, 1),
                    part.getKey(),
                    bay.nodes(),
                    part.getValue().holder));
            used += part.getValue().cores;
        }
        // A bay of several nodes shows those that are out of service as a part of their own.
        NodeSet out = bay.nodes().size() == 1 ? NodeSet.EMPTY : bay.nodes().intersection(tints.out);
        NodeSet up = bay.nodes().minus(out);
        long lost = out.isEmpty()
                ? 0
                : cluster.total(Resource.CORES, out)
                        - slots.stream()
                                .mapToLong(slot -> slot.allocation().total(Resource.CORES, out))
                                .sum();
        double edge = Math.max((double) used, all - lost) / all;
        if (used / all < edge && !up.isEmpty()) {
            addFree(bay, up, used / all, edge);
        }
        if (edge < 1) {
            addFree(bay, out, edge, 1);
        }
    }

    private void addFree(Bay bay, NodeSet nodes, double from, double to) {
        solids.add(new Solid(
                bay.at(from, 0, 0),
                bay.at(to, 1, 1),
                tints.free(nodes, Wiring.ALL_PARTS),
                nodes,
                Selection.ofNode(nodes.first())));
    }

    /** The 16 cards lie four by four, in an order that keeps every small block a rectangle. A card's halves are front and back. */
    private void fillCards(Bay bay, List<Plan.Slot> slots) {
        for (int card = 0; card < Wiring.PARTS / 2; card++) {
            double x = ((card & 1) + (card >> 1 & 2)) / 4.0;
            double y = ((card >> 1 & 1) + (card >> 2 & 2)) / 4.0;
            int front = 1 << (2 * card);
            Plan.Slot holder = holder(slots, front);
            Plan.Slot behind = holder(slots, front << 1);
            boolean halved = !Objects.equals(holder, behind);
            add(
                    bay,
                    bay.at(x + CARD_GAP, y + CARD_GAP, 0),
                    bay.at(x + 0.25 - CARD_GAP, y + 0.25 - CARD_GAP, halved ? 0.5 : 1),
                    holder,
                    halved ? front : 3 * front);
            if (halved) {
                add(
                        bay,
                        bay.at(x + CARD_GAP, y + CARD_GAP, 0.5),
                        bay.at(x + 0.25 - CARD_GAP, y + 0.25 - CARD_GAP, 1),
                        behind,
                        front << 1);
            }
        }
    }

    private static Plan.@Nullable Slot holder(List<Plan.Slot> slots, int part) {
        return slots.stream()
                .filter(slot -> (slot.allocation().wiring().parts() & part) != 0)
                .findFirst()
                .orElse(null);
    }

    /** A job's midplanes reach towards each other, so that its block reads as one body; but not where cables are to be seen. */
    private void fillMidplane(Torus torus, Bay bay, Plan.Slot slot, boolean joins) {
        Vector low = bay.low();
        Vector high = bay.high();
        double reach = (1 - MachineLayout.CUBE) / 2;
        for (int axis = 0; axis < 3; axis++) {
            if (joins
                    && !slot.allocation().meets(tints.place)
                    && layout.pitch(axis) == 1
                    && (axis != look.axis() || look.slice() == Look.WHOLE)) {
                int upwards = axis == 1 ? -1 : 1;
                low = low.moved(axis, continues(torus, bay, axis, -upwards, slot) ? -reach : 0);
                high = high.moved(axis, continues(torus, bay, axis, upwards, slot) ? reach : 0);
            }
        }
        add(bay, low, high, slot, Wiring.ALL_PARTS);
    }

    private static boolean continues(Torus torus, Bay bay, int spaceAxis, int direction, Plan.Slot slot) {
        int axis = torus.axes() - 3 + spaceAxis;
        int plane = bay.cell().get(spaceAxis) + direction;
        return plane >= 0
                && plane < torus.lengths().get(axis)
                && slot.allocation().nodes().contains(bay.nodes().first() + direction * torus.stride(axis));
    }
}
