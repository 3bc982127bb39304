package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Request;

/** The rules of a torus spelled out on coordinates and sets of numbers, sharing no code with the placer. */
record BlockOracle(Snapshot snapshot, Torus torus) {
    /** {@code things} has a number for each half of a node card, and a negative one for each cable. */
    record Candidate(
            List<Integer> shape, int meshAxes, int parts, Set<Integer> things, Set<Integer> passed, boolean denied) {}

    private static final Map<List<Object>, List<Candidate>> LISTED = new HashMap<>();

    private int index(int[] at) {
        return IntStream.range(0, at.length)
                .reduce(0, (sum, axis) -> sum * torus.lengths().get(axis) + at[axis]);
    }

    private static List<int[]> points(List<Integer> lengths) {
        List<int[]> points = List.of(new int[0]);
        for (int length : lengths) {
            points = points.stream()
                    .flatMap(head -> IntStream.range(0, length)
                            .mapToObj(last -> IntStream.concat(IntStream.of(head), IntStream.of(last))
                                    .toArray()))
                    .toList();
        }
        return points;
    }

    private static Stream<Integer> cards(int node, int parts) {
        return IntStream.range(0, 32).filter(part -> (parts >>> part & 1) != 0).mapToObj(part -> 32 * node + part);
    }

    Set<Integer> things(NodeSet nodes, Wiring wiring) {
        return Stream.concat(
                        nodes.stream().boxed().flatMap(node -> cards(node, wiring.parts())),
                        wiring.cables().stream().mapToObj(cable -> cable(torus.axisOf(cable), torus.startOf(cable))))
                .collect(Collectors.toSet());
    }

    private Candidate box(int[] corner, List<Integer> shape, int meshAxes, int parts) {
        Set<Integer> things = new HashSet<>();
        Set<Integer> passed = new HashSet<>();
        boolean denied = false;
        for (int[] offset : points(shape)) {
            int[] at = IntStream.range(0, corner.length)
                    .map(axis -> (corner[axis] + offset[axis]) % torus.lengths().get(axis))
                    .toArray();
            cards(index(at), parts).forEach(things::add);
            for (int axis = 0; axis < at.length; axis++) {
                int length = torus.lengths().get(axis);
                boolean mesh = (meshAxes >> axis & 1) != 0;
                if (mesh && offset[axis] + 1 < shape.get(axis)) {
                    things.add(cable(axis, index(at)));
                }
                for (int step = 0; !mesh && shape.get(axis) > 1 && step < length; step++) {
                    int[] along = at.clone();
                    along[axis] = (corner[axis] + step) % length;
                    things.add(cable(axis, index(along)));
                    if (step >= shape.get(axis)) {
                        passed.add(index(along));
                        denied |= (torus.noPassThrough() >> axis & 1) != 0;
                    }
                }
            }
        }
        int meshes = IntStream.range(0, corner.length)
                .filter(axis -> shape.get(axis) > 1)
                .map(axis -> meshAxes & 1 << axis)
                .sum();
        return new Candidate(
                shape, meshes, Integer.bitCount(parts) * points(shape).size(), things, passed, denied);
    }

    private List<Candidate> every(int meshAxes) {
        return LISTED.computeIfAbsent(List.of(torus.lengths(), torus.noPassThrough(), meshAxes), key -> list(meshAxes));
    }

    private List<Candidate> list(int meshAxes) {
        List<Candidate> all = new ArrayList<>();
        for (int[] corner : points(torus.lengths())) {
            for (int[] far : points(torus.lengths())) {
                all.add(box(corner, IntStream.of(far).mapToObj(last -> last + 1).toList(), meshAxes, -1));
            }
            for (int size = 1; size < 32; size *= 2) {
                for (int first = 0; first < 32; first += size) {
                    all.add(box(corner, Collections.nCopies(corner.length, 1), 0, (1 << size) - 1 << first));
                }
            }
        }
        return all;
    }

    private List<Candidate> defined(boolean overlapping) {
        List<Candidate> kept = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        for (Block block : torus.blocks()) {
            Set<Integer> things = things(block.nodes(), block.wiring());
            List<Integer> cards = things.stream().filter(thing -> thing >= 0).toList();
            if (overlapping || Collections.disjoint(used, cards)) {
                used.addAll(cards);
                kept.add(every(block.wiring().meshAxes()).stream()
                        .filter(one -> one.things().equals(things))
                        .findFirst()
                        .orElseThrow());
            }
        }
        kept.add(box(new int[torus.axes()], torus.lengths(), 0, -1));
        return kept;
    }

    /** Those of the smallest size that serves a request, less those that are broken. */
    List<Candidate> candidates(Request request) {
        Arrangement asked = request.arrangement();
        PlacementSettings.Layout layout = snapshot.policy().get(PlacementSettings.LAYOUT);
        List<Candidate> serving = (layout == PlacementSettings.Layout.DYNAMIC
                        ? every(Math.max(0, asked.meshAxes())).stream()
                                .filter(one -> one.parts() * 16 >= torus.smallestBlock())
                                .toList()
                        : defined(layout == PlacementSettings.Layout.OVERLAP))
                .stream()
                        .filter(one -> !one.denied() && one.parts() * RandomTori.CORES / 32 >= request.cores())
                        .filter(one -> asked.meshAxes() < 0 || (one.meshAxes() & ~asked.meshAxes()) == 0)
                        .filter(one -> covers(one.shape(), asked.geometry(), asked.rotates()))
                        .toList();
        int smallest = serving.stream().mapToInt(Candidate::parts).min().orElse(0);
        Set<Integer> broken =
                things(snapshot.cluster().all().minus(snapshot.cluster().up()), Wiring.NONE);
        torus.failedParts().forEach((node, parts) -> cards(node, parts).forEach(broken::add));
        return serving.stream()
                .filter(one -> one.parts() == smallest && Collections.disjoint(one.things(), broken))
                .filter(one -> one.passed().stream()
                        .noneMatch(node -> snapshot.cluster().node(node).state() == Node.State.DOWN
                                || (torus.axes() == 4 && torus.failedParts().containsKey(node))))
                .toList();
    }

    private static boolean covers(List<Integer> shape, List<Integer> geometry, boolean rotates) {
        return geometry.isEmpty()
                || IntStream.range(0, rotates ? geometry.size() : 1).anyMatch(first -> {
                    List<Integer> rest = new ArrayList<>(geometry);
                    return shape.get(0) >= rest.remove(first) && covers(shape.subList(1, shape.size()), rest, rotates);
                });
    }

    private static int cable(int axis, int from) {
        return -1 - axis - 4 * from;
    }
}
