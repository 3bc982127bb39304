package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.explain.Disagreement;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Legend;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Spotlight;

/** The colours of the machine at a moment, which are the chart's, and what in it has a part in the selection. */
final class Tints {
    static final Colour UNCABLED = Colour.of(0xF0E442);

    final Moment moment;
    final Spotlight spotlight;
    final Palette palette;

    /** Where the selected job runs, or else where it waits to. */
    final Allocation place;

    /** Another block, which is free but whose cables are not. */
    final Allocation uncabled;

    final boolean waits;

    /** The starts that failed in the pass at the playhead. */
    final List<Plan.Entry> refused;

    private final Colouring colouring;
    private final Shading shading;
    private final @Nullable NodeStates states;
    /** By task: a large one is asked for at each of its nodes. */
    private final Map<Integer, Colour> hues = new HashMap<>();

    final NodeSet out;
    private final NodeSet reserved;
    private final NodeSet phantom;
    private final Set<Integer> misjudged;

    /** The nodes of the promises and the reservations that are in the selected job's way. */
    private final NodeSet claimed;

    Tints(Moment moment, Colouring.By by, Shading shading, Spotlight spotlight, Palette palette) {
        this.shading = shading;
        states = shading == Shading.UNTIL_FREE ? new NodeStates(moment) : null;
        this.moment = moment;
        this.spotlight = spotlight;
        this.palette = palette;
        colouring = moment.site().colouring(by);
        Plan.Slot slot = moment.slot(spotlight.selection().task());
        place = slot != null ? slot.allocation() : spotlight.hole();
        uncabled = spotlight.uncabled().nodes().equals(place.nodes()) ? Allocation.NONE : spotlight.uncabled();
        waits = !place.nodes().isEmpty() && (slot == null || slot.start() > moment.at());
        phantom = moment.phantomNodes();
        misjudged = moment.disagreements().stream()
                .filter(one -> !one.mismatch().unseenNodes().isEmpty())
                .map(Disagreement::job)
                .collect(Collectors.toSet());
        refused = moment.plan().waiting().stream()
                .filter(entry -> (entry.reason() == Reason.REFUSED || entry.reason() == Reason.DEFERRED)
                        && !entry.nodes().isEmpty())
                .toList();
        out = moment.cluster().all().minus(moment.cluster().up());
        reserved = nodesOf(moment.reservations().stream().filter(one -> one.overlaps(moment.at(), moment.at() + 1)));
        claimed = moment.plan()
                .promises()
                .filter(promise -> spotlight.blocks(promise.task()))
                .map(promise -> promise.allocation().nodes())
                .reduce(
                        nodesOf(moment.reservations().stream()
                                .filter(one -> one.end() > moment.at()
                                        && spotlight.reservations().contains(one.name()))),
                        NodeSet::union);
    }

    private static NodeSet nodesOf(Stream<AdvanceReservation> reservations) {
        return reservations.map(AdvanceReservation::nodes).reduce(NodeSet.EMPTY, NodeSet::union);
    }

    private boolean wanted(NodeSet nodes, int parts) {
        return waits && (place.wiring().parts() & parts) != 0 && touches(nodes, place.nodes());
    }

    /** Of some parts of nodes that a task holds. On a torus, the ghost shows where the selected job is to go. */
    Colour held(Plan.Slot slot, NodeSet nodes, int parts) {
        boolean torus = moment.cluster().torus() != null;
        if (misjudged.contains(slot.job())) {
            return palette.believed();
        }
        if (spotlight.blocks(slot.task())) {
            return blockerColour();
        }
        if (!torus && wanted(nodes, parts)) {
            return palette.promised();
        }
        Colour hue =
                states != null ? untilFree(states, slot, nodes) : hues.computeIfAbsent(slot.task(), task -> hue(slot));
        return chosen(nodes, spotlight.dims(slot.job(), slot.task()) ? palette.dimmed(hue) : hue);
    }

    private Colour hue(Plan.Slot slot) {
        if (shading == Shading.TIME_LEFT) {
            return Shading.colour(slot.end() - moment.at());
        }
        Colour own = colouring.hue(colouring.category(moment.job(slot.job())), moment.mark(slot), palette);
        // On a torus, neighbouring jobs of one kind are told apart by shade.
        return moment.cluster().torus() != null ? own.mixed(Palette.LIGHT.background(), slot.job() * 3 % 5 * 0.1) : own;
    }

    /** Of the last to be empty among those of the nodes that the task is on. */
    private Colour untilFree(NodeStates known, Plan.Slot slot, NodeSet nodes) {
        NodeSet own = nodes.size() == 1 ? nodes : nodes.intersection(slot.nodes());
        if (within(own, out)) {
            return palette.outage();
        }
        return Shading.colour(own.stream()
                        .filter(node -> !out.contains(node))
                        .mapToLong(known::freeAt)
                        .max()
                        .orElseThrow()
                - moment.at());
    }

    /** A map asks for every node by itself, for which a look-up is far cheaper than a walk over both sets. */
    private static boolean touches(NodeSet nodes, NodeSet others) {
        return nodes.size() == 1 ? others.contains(nodes.first()) : nodes.intersects(others);
    }

    private static boolean within(NodeSet nodes, NodeSet others) {
        return nodes.size() == 1
                ? others.contains(nodes.first())
                : nodes.minus(others).isEmpty();
    }

    /** Of some that no job holds. */
    Colour free(NodeSet nodes, int parts) {
        Torus torus = moment.cluster().torus();
        boolean broken = within(nodes, out)
                || (torus != null && (torus.failedParts().getOrDefault(nodes.first(), 0) & parts) != 0);
        if (!broken && touches(nodes, phantom)) {
            return phantomColour();
        }
        if (!broken && touches(nodes, claimed)) {
            return claimedColour();
        }
        if (wanted(nodes, parts)) {
            return palette.promised();
        }
        if (touches(nodes, uncabled.nodes())) {
            return UNCABLED;
        }
        Colour hue = broken ? palette.outage() : touches(nodes, reserved) ? palette.reserved() : palette.idle();
        return chosen(nodes, spotlight.dims() && !hue.equals(palette.idle()) ? palette.dimmed(hue) : hue);
    }

    private Colour chosen(NodeSet nodes, Colour colour) {
        return nodes.contains(spotlight.selection().node()) ? colour.mixed(palette.text(), 0.55) : colour;
    }

    /** On a torus it is paler than the cables that are in the way. */
    private Colour blockerColour() {
        return moment.cluster().torus() == null
                ? palette.blocking()
                : Palette.LIGHT.blocking().mixed(Palette.LIGHT.background(), 0.4);
    }

    private Colour phantomColour() {
        return palette.believed().mixed(Palette.LIGHT.background(), 0.5);
    }

    private Colour claimedColour() {
        return palette.blocking().mixed(Palette.LIGHT.background(), 0.72);
    }

    /** Whether a bay with some tasks on it is to be seen when the rest fades. */
    boolean stands(NodeSet nodes, List<Plan.Slot> slots) {
        return (!spotlight.selection().hasNode() && !spotlight.dims())
                || nodes.contains(spotlight.selection().node())
                || touches(nodes, place.nodes())
                || touches(nodes, uncabled.nodes())
                || refused.stream().anyMatch(entry -> entry.nodes().intersects(nodes))
                || slots.stream().anyMatch(slot -> spotlight.dims() && !spotlight.dims(slot.job(), slot.task()));
    }

    /** What a legend calls the place that the selected job waits for. */
    String placeLabel() {
        int task = spotlight.selection().task();
        return (moment.slot(task) != null ? "Promised to " : "First room for ")
                + moment.run().tasks().id(task);
    }

    /** The colours of what is faded are left out. */
    List<Legend.Key> keys(boolean faded) {
        Torus torus = moment.cluster().torus();
        List<Legend.Key> keys = new ArrayList<>(
                shading != Shading.AS_CHART
                        ? shading.keys()
                        : colouring.by() == Colouring.By.STATE
                                ? List.of(
                                        Legend.Key.plain("Running", palette.running()),
                                        Legend.Key.plain("Backfilled", palette.backfilled()))
                                : Legend.categories(colouring, palette));
        keys.add(Legend.Key.plain("Idle", palette.idle()));
        if (!out.isEmpty() || (torus != null && !torus.failedParts().isEmpty())) {
            keys.add(Legend.Key.plain("Out of use", palette.outage()));
        }
        if (!reserved.isEmpty()) {
            keys.add(Legend.Key.plain("Reserved", palette.reserved()));
        }
        if (faded && waits) {
            keys.clear();
        }
        if (waits) {
            keys.add(Legend.Key.plain(placeLabel(), palette.promised()));
        }
        if (moment.plan().underWay().anyMatch(slot -> spotlight.blocks(slot.task()))) {
            keys.add(Legend.Key.plain("In its way", blockerColour()));
        }
        if (!phantom.isEmpty()) {
            keys.add(Legend.Key.plain("Believed taken", phantomColour()));
        }
        if (!misjudged.isEmpty()) {
            keys.add(Legend.Key.plain("Busier than believed", palette.believed()));
        }
        if (!claimed.isEmpty()) {
            keys.add(Legend.Key.plain("Free, but booked too soon", claimedColour()));
        }
        if (!uncabled.nodes().isEmpty()) {
            keys.add(Legend.Key.plain("Free, but without cables", UNCABLED));
        }
        return keys;
    }
}
