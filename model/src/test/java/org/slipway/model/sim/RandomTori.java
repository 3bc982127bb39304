package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Seeded small Blue Genes with queues: any layout, connection, geometry and fault. */
final class RandomTori {
    static final int CORES = 2048;

    private final Random random;

    private RandomTori(long seed) {
        random = new Random(seed);
    }

    static Scenario of(long seed) {
        return new RandomTori(seed).site();
    }

    private Scenario site() {
        Torus plain = new Torus(pick(
                List.of(1, 1, 4),
                List.of(2, 1, 5),
                List.of(3, 4, 1),
                List.of(2, 3, 4),
                List.of(2, 1, 3, 2),
                List.of(1, 2, 2, 4)));
        List<Block> blocks = Stream.generate(() -> random.nextInt(4) == 0
                        ? new Block(NodeSet.of(random.nextInt(plain.size())), Wiring.small(8 * random.nextInt(4), 8))
                        : new Cuboid(plain, random.nextInt(plain.size()), shape(plain)).wired(pick(0, 0, 5, 15)))
                .map(block -> block.wiring().small()
                        ? block
                        : plain.block(block.nodes(), block.wiring().meshAxes()))
                .limit(10)
                .toList();
        Torus torus = new Torus(
                plain.lengths(),
                pick(16, 64, 128, 512),
                pick(0, 0, 4),
                random.nextInt(3) > 0 ? Map.of() : Map.of(random.nextInt(plain.size()), 3 << 2 * random.nextInt(16)),
                blocks);
        Cluster cluster = Cluster.of(
                        "torus",
                        IntStream.range(0, torus.size())
                                .mapToObj(node ->
                                        Node.plain("bg" + torus.coordinates(node), new Resources(CORES, 1024, 0)))
                                .toList(),
                        List.of(),
                        Map.of())
                .withTorus(torus)
                .withNodes(
                        random.nextInt(3) > 0 ? NodeSet.EMPTY : NodeSet.of(random.nextInt(torus.size())),
                        node -> node.withState(pick(Node.State.DOWN, Node.State.DRAINED), ""));
        List<AdvanceReservation> reservations = random.nextBoolean()
                ? List.of()
                : List.of(new AdvanceReservation(
                        "r", 900, 1500, NodeSet.range(0, 1 + random.nextInt(torus.size())), true));
        Policy policy = Policy.of(Textbook.EASY)
                .with(Settings.DEPTH.is(Settings.UNLIMITED))
                .with(PlacementSettings.LAYOUT.is(
                        random.nextBoolean()
                                ? PlacementSettings.Layout.DYNAMIC
                                : pick(PlacementSettings.Layout.values())))
                .with(PlacementSettings.FIT.is(pick(PlacementSettings.Fit.values())));
        return Scenario.of(Snapshot.of(cluster, policy, 0, new TimeBase(true, 0))
                .withJobs(IntStream.range(0, 14).mapToObj(id -> job(id, torus)).toList())
                .withReservations(reservations));
    }

    private List<Integer> shape(Torus torus) {
        return torus.lengths().stream()
                .map(length -> 1 + Math.min(random.nextInt(length), random.nextInt(length + 1)))
                .toList();
    }

    private Job job(int id, Torus torus) {
        int cores = random.nextInt(3) == 0
                ? 1 + random.nextInt(CORES / 2)
                : CORES * (1 + Math.min(random.nextInt(torus.size()), random.nextInt(6)));
        List<Integer> geometry = new ArrayList<>(random.nextInt(4) == 0 ? shape(torus) : List.of());
        if (random.nextBoolean()) {
            Collections.shuffle(geometry, random);
        }
        Request request = Request.cores(geometry.isEmpty() ? cores : CORES)
                .arranged(new Arrangement(
                        geometry, random.nextBoolean(), pick(Arrangement.UNSTATED, 0, 2, (1 << torus.axes()) - 1), 0));
        long limit = 100L * (1 + random.nextInt(9));
        return new Job(
                "" + id,
                "",
                new Owner("u", ""),
                List.of(),
                0,
                Job.NO_PRIORITY,
                request,
                limit,
                1 + random.nextInt((int) limit),
                Gates.OPEN,
                null,
                null,
                0);
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
