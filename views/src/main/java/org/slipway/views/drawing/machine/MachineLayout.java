package org.slipway.views.drawing.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Site;

/** Where each node is in space: a torus as its grid of midplanes, any other cluster as rows of racks. */
public final class MachineLayout {
    /** The place of a midplane or a node or, in a very large cluster, of several neighbours. */
    public record Bay(NodeSet nodes, Vector low, Vector high) {}

    /** A text that hangs in space. */
    record Label(String text, Vector at, boolean strong) {}

    /** How large the machine looks from home, and how far any part of it is from its centre. */
    record Extent(Vector centre, double across, double up, double radius) {}

    /** The side of a midplane, where neighbours are 1 apart. */
    static final double CUBE = 0.62;

    private static final int MOST_BAYS_IN_RACK = 32;
    private static final double RACK_WIDTH = 2.2;
    private static final double RACK_DEPTH = 1.3;
    private static final double RACK_HEIGHT = 4.4;

    private final Cluster cluster;
    private final List<Bay> bays = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private final int[] bayOfNode;
    private final Extent extent;

    public MachineLayout(Site site) {
        cluster = site.snapshot().cluster();
        Torus torus = cluster.torus();
        if (torus == null) {
            layRacks(site.racks());
        } else {
            layTorus(torus);
        }
        bayOfNode = new int[cluster.size()];
        IntStream.range(0, bays.size()).forEach(bay -> bays.get(bay).nodes().forEach(node -> bayOfNode[node] = bay));
        extent = measure();
    }

    /** The last three axes make a grid; a fourth puts several grids side by side. */
    private void layTorus(Torus torus) {
        int x = torus.axes() - 3;
        for (int node = 0; node < cluster.size(); node++) {
            double grid =
                    x == 0 ? 0 : torus.coordinate(node, 0) * (torus.lengths().get(x) + 1.5);
            Vector low = new Vector(
                    grid + torus.coordinate(node, x),
                    -torus.coordinate(node, x + 1) - CUBE,
                    torus.coordinate(node, x + 2));
            bays.add(new Bay(NodeSet.of(node), low, low.plus(CUBE, CUBE, CUBE)));
        }
        double right = bays.get(bays.size() - 1).high().x();
        for (int axis = 0; axis < 3; axis++) {
            int length = torus.lengths().get(x + axis);
            for (int step = 0; step <= length; step++) {
                double along = step + CUBE / 2 - (step == length ? 0.25 : 0);
                Vector at = axis == 0
                        ? new Vector(along, 0.3, -0.3)
                        : axis == 1 ? new Vector(-0.35, -along, -0.1) : new Vector(right + 0.45, 0.2, along);
                labels.add(new Label(
                        step == length
                                ? "XYZ".substring(axis, axis + 1)
                                : Integer.toString(step, 36).toUpperCase(Locale.ROOT),
                        at,
                        step == length));
            }
        }
    }

    private void layRacks(List<Group> racks) {
        int perRow = racks.size() <= 5 ? racks.size() : (int) Math.ceil(Math.sqrt(racks.size() * 1.9));
        int most = Math.min(
                MOST_BAYS_IN_RACK,
                racks.stream().mapToInt(rack -> rack.nodes().size()).max().orElse(1));
        int columns = most > 16 ? 2 : 1;
        double width = RACK_WIDTH / columns;
        double height = RACK_HEIGHT / Math.max(8, Math.ceil((double) most / columns));
        int rows = (racks.size() - 1) / perRow + 1;
        for (int r = 0; r < racks.size(); r++) {
            // The first racks stand at the back, so that the rows read from the top like the chart's.
            int fromFront = rows - 1 - r / perRow;
            Vector foot = new Vector(r % perRow * (RACK_WIDTH + 0.5) - fromFront * 4.6, 0, fromFront * 11.5);
            int[] nodes = racks.get(r).nodes().stream().toArray();
            int count = Math.min(nodes.length, MOST_BAYS_IN_RACK);
            int levels = (count - 1) / columns + 1;
            for (int bay = 0; bay < count; bay++) {
                int level = levels - bay / columns;
                Vector low = foot.plus(bay % columns * width, -level * height, 0);
                bays.add(new Bay(
                        NodeSet.of(Arrays.copyOfRange(
                                nodes, bay * nodes.length / count, (bay + 1) * nodes.length / count)),
                        low,
                        low.plus(width - 0.07, height * 0.8, RACK_DEPTH)));
            }
            labels.add(new Label(cluster.node(nodes[0]).name(), foot.plus(RACK_WIDTH / 2, 0.5, -0.3), false));
        }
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

    Extent extent() {
        return extent;
    }

    private Extent measure() {
        List<Vector> points = Stream.concat(
                        bays.stream().flatMap(bay -> Stream.of(bay.low(), bay.high())),
                        labels.stream().map(Label::at))
                .toList();
        double[] middle = IntStream.range(0, 3)
                .mapToObj(axis ->
                        points.stream().mapToDouble(point -> point.along(axis)).summaryStatistics())
                .mapToDouble(range -> (range.getMin() + range.getMax()) / 2)
                .toArray();
        Turn home = new Turn(Orbit.HOME);
        List<Vector> seen = points.stream()
                .map(point -> home.apply(point.x() - middle[0], point.y() - middle[1], point.z() - middle[2]))
                .toList();
        double[] reach = IntStream.range(0, 3)
                .mapToDouble(axis -> seen.stream()
                        .mapToDouble(point -> Math.abs(point.along(axis)))
                        .max()
                        .orElseThrow())
                .toArray();
        return new Extent(
                new Vector(middle[0], middle[1], middle[2]),
                2 * reach[0],
                2 * reach[1],
                Math.hypot(reach[0], Math.hypot(reach[1], reach[2])));
    }
}
