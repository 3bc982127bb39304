package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Site;

/** Where each node is in space: a torus as its grid of midplanes, any other cluster as rows of racks. */
public final class MachineLayout {
    /** A text that hangs in space. */
    record Label(String text, Vector at, boolean strong) {}

    /** The side of a midplane, where neighbours are 1 apart. */
    static final double CUBE = 0.62;

    /** Each grid stands so much further back as it is to the right, which makes them level as seen from home. */
    private static final double BACK = 0.7;

    private static final int MOST_BAYS = 2560;
    private static final int MOST_BAYS_IN_RACK = 48;
    private static final double RACK_WIDTH = 2.2;
    private static final double RACK_DEPTH = 1.3;
    private static final double RACK_HEIGHT = 4.4;

    private final Cluster cluster;
    private final Look look;
    private final List<Bay> bays = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private final int[] bayOfNode;
    private final List<Vector> corners;
    private final Orbit home;
    private final Vector centre;

    /** Of the look, only the axis and the spread count. */
    public MachineLayout(Site site, Look look) {
        this.look = look;
        cluster = site.cluster();
        Torus torus = cluster.torus();
        if (torus == null) {
            layRacks(site.racks());
        } else {
            layTorus(torus);
        }
        bayOfNode = new int[cluster.size()];
        IntStream.range(0, bays.size()).forEach(bay -> bays.get(bay).nodes().forEach(node -> bayOfNode[node] = bay));
        corners = Stream.concat(
                        bays.stream().flatMap(bay -> Stream.of(bay.low(), bay.high())),
                        labels.stream().map(Label::at))
                .toList();
        home = Look.home(site).orbit();
        Rotation rotation = new Rotation(home);
        List<Vector> seen = corners.stream()
                .map(point -> rotation.apply(point.x(), point.y(), point.z()))
                .toList();
        centre = rotation.undo(seen.stream()
                .reduce(Vector::least)
                .orElseThrow()
                .towards(seen.stream().reduce(Vector::most).orElseThrow(), 0.5));
    }

    /** What the three axes of space are called. */
    public static List<String> axisNames(Site site) {
        return site.snapshot().cluster().torus() == null ? List.of("Rack", "Shelf", "Row") : List.of("X", "Y", "Z");
    }

    /** How many times their usual distance apart the planes along an axis are. */
    double pitch(int axis) {
        return axis == look.axis() ? 1 + 1.8 * look.spread() : 1;
    }

    /** The last three axes make a grid; a fourth puts several grids side by side. */
    private void layTorus(Torus torus) {
        int first = torus.axes() - 3;
        List<Integer> lengths = torus.lengths().subList(first, torus.axes());
        double gridStep = (lengths.get(0) - 1) * pitch(0) + 0.4 + 0.4 * lengths.get(2) * pitch(2);
        for (int node = 0; node < cluster.size(); node++) {
            List<Integer> cell = List.of(
                    torus.coordinate(node, first),
                    torus.coordinate(node, first + 1),
                    torus.coordinate(node, first + 2));
            Vector low = new Vector(
                    (first == 0 ? 0 : torus.coordinate(node, 0) * gridStep) + cell.get(0) * pitch(0),
                    -cell.get(1) * pitch(1) - CUBE,
                    (first == 0 ? 0 : torus.coordinate(node, 0) * gridStep * BACK) + cell.get(2) * pitch(2));
            bays.add(new Bay(NodeSet.of(node), cell, low, low.plus(CUBE, CUBE, CUBE)));
        }
        int grids = first == 0 ? 1 : torus.lengths().get(0);
        double right = bays.get(bays.size() - 1).high().x();
        for (int grid = 0; grid < grids; grid++) {
            double left = grid * gridStep;
            if (first > 0) {
                labels.add(new Label(
                        "A = " + grid,
                        new Vector(left, -(lengths.get(1) - 1) * pitch(1) - 1.7, left * BACK + 1.5 * pitch(2)),
                        true));
            }
            labelAxis(0, lengths.get(0), along -> new Vector(left + along, 0.3, left * BACK - 0.3));
        }
        labelAxis(1, lengths.get(1), along -> new Vector(-0.35, -along, -0.1));
        labelAxis(2, lengths.get(2), along -> new Vector(right + 0.45, 0.2, (grids - 1) * gridStep * BACK + along));
    }

    private void labelAxis(int axis, int length, DoubleFunction<Vector> place) {
        labels.add(new Label(
                "XYZ".substring(axis, axis + 1),
                place.apply((length - 1) * pitch(axis) + CUBE / 2 + (axis == 2 ? 1.2 : 0.6)),
                true));
        for (int step = 0; step < length; step++) {
            labels.add(new Label(
                    Integer.toString(step, 36).toUpperCase(Locale.ROOT),
                    place.apply(step * pitch(axis) + CUBE / 2),
                    false));
        }
    }

    private void layRacks(List<Group> racks) {
        int perRow = racks.size() <= 5 ? racks.size() : (int) Math.ceil(Math.sqrt(racks.size() * 1.9));
        int most = Math.min(
                Math.min(MOST_BAYS_IN_RACK, Math.max(1, MOST_BAYS / racks.size())),
                racks.stream().mapToInt(rack -> rack.nodes().size()).max().orElse(1));
        int columns = most > 16 ? 2 : 1;
        double width = RACK_WIDTH / columns;
        double height = RACK_HEIGHT / Math.max(8, Math.ceil((double) most / columns));
        int rows = (racks.size() - 1) / perRow + 1;
        for (int r = 0; r < racks.size(); r++) {
            // The first racks stand at the back, so that the rows read from the top like the chart's.
            int row = r / perRow;
            double back = (rows - 1 - row) * pitch(2);
            Vector foot = new Vector(r % perRow * (RACK_WIDTH + 0.5) * pitch(0) - back * 4.6, 0, back * 11.5);
            int[] nodes = racks.get(r).nodes().stream().toArray();
            int count = Math.min(nodes.length, most);
            int levels = (count - 1) / columns + 1;
            for (int bay = 0; bay < count; bay++) {
                int shelf = levels - 1 - bay / columns;
                Vector low = foot.plus(bay % columns * width, -(shelf * pitch(1) + 1) * height, 0);
                bays.add(new Bay(
                        NodeSet.of(Arrays.copyOfRange(
                                nodes, bay * nodes.length / count, (bay + 1) * nodes.length / count)),
                        List.of(r % perRow, shelf, row),
                        low,
                        low.plus(width - 0.07, height * 0.8, RACK_DEPTH)));
            }
            String label = racks.get(r).label();
            labels.add(new Label(
                    label.contains("[") ? cluster.node(nodes[0]).name() : label,
                    foot.plus(RACK_WIDTH / 2, 0.5, -0.3),
                    false));
        }
    }

    /** Whether it is also the layout for another look. */
    public boolean suits(Look other) {
        return other.axis() == look.axis() && other.spread() == look.spread();
    }

    /** How many planes there are along the look's axis. */
    public int planes() {
        return 1
                + bays.stream()
                        .mapToInt(bay -> bay.cell().get(look.axis()))
                        .max()
                        .orElse(0);
    }

    public List<Bay> bays() {
        return Collections.unmodifiableList(bays);
    }

    List<Label> labels() {
        return labels;
    }

    int bayOf(int node) {
        return bayOfNode[node];
    }

    Orbit home() {
        return home;
    }

    /** The middle of the picture, as it is seen from home. */
    Vector centre() {
        return centre;
    }

    /** How far it reaches from its centre, along each axis as seen from somewhere. */
    Vector reach(Orbit orbit) {
        Rotation rotation = new Rotation(orbit);
        return corners.stream()
                .map(point -> rotation.apply(point.x() - centre.x(), point.y() - centre.y(), point.z() - centre.z()))
                .reduce(
                        new Vector(0, 0, 0),
                        (far, seen) -> new Vector(
                                Math.max(far.x(), Math.abs(seen.x())),
                                Math.max(far.y(), Math.abs(seen.y())),
                                Math.max(far.z(), Math.abs(seen.z()))));
    }
}
