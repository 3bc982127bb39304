package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Site;

/** Where each node is in space: a torus as its grid of midplanes, any other cluster as rows of racks. */
public final class MachineLayout {
    /** The shape of the picture that it is laid out for. */
    public enum Room {
        TALL(1.1),
        USUAL(1.9),
        WIDE(3.8);

        /** A row has the root of so many times the number of racks. */
        private final double breadth;

        Room(double breadth) {
            this.breadth = breadth;
        }
    }

    /** A rack's name, and the foot of its front. */
    record Label(String text, Vector at) {}

    /** The side of a midplane, where neighbours are 1 apart. */
    static final double CUBE = 0.62;

    /** Each grid stands so much further back as it is to the right, which makes them level as seen from home. */
    private static final double BACK = 0.7;

    private static final int MOST_BAYS = 2560;
    private static final int MOST_BAYS_IN_RACK = 48;
    private static final double RACK_WIDTH = 2.2;
    private static final double RACK_DEPTH = 1.3;
    private static final double RACK_HEIGHT = 4.4;
    /** From home, a row then hides neither the one behind it nor its names. */
    private static final double AISLE = 12.5;

    private final Cluster cluster;
    private final Look look;
    private final List<Bay> bays = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private final List<Box> bodies = new ArrayList<>();
    private final List<Cage> cages = new ArrayList<>();
    private final Room room;
    private final int[] bayOfNode;
    private final List<Vector> corners;
    private final Orbit home;
    private final Vector centre;

    public MachineLayout(Site site, Look look) {
        this(site, look, Room.USUAL);
    }

    /** Of the look, only the axis and the spread count. */
    public MachineLayout(Site site, Look look, Room room) {
        this.room = room;
        this.look = look;
        cluster = site.cluster();
        Torus torus = cluster.torus();
        if (torus == null) {
            layRacks(site.racks(), axisNames(site));
        } else {
            layTorus(torus, axisNames(site));
        }
        bayOfNode = new int[cluster.size()];
        IntStream.range(0, bays.size()).forEach(bay -> bays.get(bay).nodes().forEach(node -> bayOfNode[node] = bay));
        corners = cages.stream().flatMap(cage -> cage.box().corners().stream()).toList();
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

    /** The last three axes make a grid; a fourth puts several grids side by side or, in a tall picture, one under another. */
    private void layTorus(Torus torus, List<String> names) {
        int first = torus.axes() - 3;
        List<Integer> lengths = torus.lengths().subList(first, torus.axes());
        Vector size = new Vector(lengths.get(0) * pitch(0), lengths.get(1) * pitch(1), lengths.get(2) * pitch(2));
        // As much as a grid and its labels take up, seen from home.
        double across = 0.67 * size.x() + 0.47 * size.z() + 1.3;
        Vector step = room == Room.TALL
                ? new Vector(0, size.y() + 0.2 * size.x() + 0.3 * size.z() + 1.3, 0)
                : new Vector(across, 0, across * BACK);
        int grids = first == 0 ? 1 : torus.lengths().get(0);
        for (int node = 0; node < cluster.size(); node++) {
            int grid = first == 0 ? 0 : torus.coordinate(node, 0);
            List<Integer> cell = List.of(
                    torus.coordinate(node, first),
                    torus.coordinate(node, first + 1),
                    torus.coordinate(node, first + 2));
            Vector low = new Vector(cell.get(0) * pitch(0), -cell.get(1) * pitch(1) - CUBE, cell.get(2) * pitch(2))
                    .plus(grid * step.x(), grid * step.y(), grid * step.z());
            bays.add(new Bay(NodeSet.of(node), cell, low, low.plus(CUBE, CUBE, CUBE)));
        }
        double margin = (1 - CUBE) / 2;
        for (int grid = 0; grid < grids; grid++) {
            int number = grid;
            List<Bay> own = bays.stream()
                    .filter(bay -> first == 0 || torus.coordinate(bay.nodes().first(), 0) == number)
                    .toList();
            Box box = Box.around(own).grown(margin, margin, margin);
            bodies.add(box);
            cages.add(new Cage(
                    box,
                    first == 0 ? "" : "A = " + grid,
                    names,
                    IntStream.range(0, 3).mapToObj(axis -> ticks(own, axis, 36)).toList()));
        }
    }

    /** One for each plane along an axis, numbered as a slice is. */
    private static List<Cage.Tick> ticks(List<Bay> some, int axis, int radix) {
        Map<Integer, DoubleSummaryStatistics> planes = some.stream()
                .collect(Collectors.groupingBy(
                        bay -> bay.cell().get(axis),
                        TreeMap::new,
                        Collectors.summarizingDouble(bay -> bay.centre().along(axis))));
        return planes.entrySet().stream()
                .map(plane -> new Cage.Tick(
                        Integer.toString(plane.getKey(), radix).toUpperCase(Locale.ROOT),
                        (plane.getValue().getMin() + plane.getValue().getMax()) / 2))
                .toList();
    }

    private void layRacks(List<Group> racks, List<String> names) {
        int perRow = racks.size() <= (room == Room.TALL ? 3 : 5)
                ? racks.size()
                : (int) Math.ceil(Math.sqrt(racks.size() * room.breadth));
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
            Vector foot = new Vector(r % perRow * (RACK_WIDTH + 0.5) * pitch(0), 0, back * AISLE);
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
                    label.contains("[") ? cluster.node(nodes[0]).name() : label, foot.plus(RACK_WIDTH / 2, 0, 0)));
            bodies.add(Box.around(bays.subList(bays.size() - count, bays.size())));
        }
        // The names of the front row lie on the floor, and shelves are too close together to number.
        Box all = Box.around(bays);
        Box box = new Box(
                all.low().plus(-0.4, 0, -2.2),
                new Vector(all.high().x() + 0.4, 0, all.high().z() + 0.4));
        cages.add(new Cage(box, "", names, List.of(ticks(bays, 0, 10), List.of(), ticks(bays, 2, 10))));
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

    /** What no label may cover. */
    List<Box> bodies() {
        return bodies;
    }

    List<Cage> cages() {
        return cages;
    }

    int bayOf(int node) {
        return bayOfNode[node];
    }

    IntStream baysOf(NodeSet nodes) {
        BitSet found = new BitSet();
        nodes.forEach(node -> found.set(bayOfNode[node]));
        return found.stream();
    }

    Orbit home() {
        return home;
    }

    /** The middle of the picture, as it is seen from home. */
    Vector centre() {
        return centre;
    }

    /** The corners of its cages as they are seen from somewhere, measured from its centre. */
    List<Vector> outline(Orbit orbit) {
        Rotation rotation = new Rotation(orbit);
        return corners.stream()
                .map(point -> rotation.apply(point.x() - centre.x(), point.y() - centre.y(), point.z() - centre.z()))
                .toList();
    }
}
