package org.slipway.model.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** The two Blue Gene samples. The machines have their real shapes; the blocks, the faults and the jobs are invented. */
final class BlueGenes {
    private static final long BEGIN = SampleMaker.NOW - 12 * Times.HOUR;

    private final SampleMaker maker;

    BlueGenes(long seed) {
        maker = new SampleMaker(seed);
    }

    /** The static blocks come first: eight and four midplanes each, then smaller ones. The rest overlap them. */
    Snapshot intrepid() {
        Torus plain = new Torus(List.of(5, 4, 4));
        List<Block> blocks = new ArrayList<>();
        tile(blocks, plain, 0, 16, List.of(1, 4, 4));
        tile(blocks, plain, 16, 48, List.of(1, 2, 4));
        tile(blocks, plain, 48, 68, List.of(1, 1, 4));
        tile(blocks, plain, 68, 72, List.of(1, 1, 2));
        tile(blocks, plain, 72, 78, List.of(1, 1, 1));
        IntStream.of(0, 16).forEach(first -> blocks.add(new Block(NodeSet.of(78), Wiring.small(first, 16))));
        IntStream.of(0, 8, 16, 24).forEach(first -> blocks.add(new Block(NodeSet.of(79), Wiring.small(first, 8))));
        tile(blocks, plain, 0, 64, List.of(2, 4, 4));
        tile(blocks, plain, 16, 64, List.of(1, 4, 4));
        tile(blocks, plain, 48, 64, List.of(1, 2, 4));
        tile(blocks, plain, 16, 48, List.of(1, 1, 4));
        tile(blocks, plain, 48, 68, List.of(1, 1, 2));
        tile(blocks, plain, 56, 72, List.of(1, 1, 1));
        return sample("intrepid", "bgp[000x433]", 2048, new Torus(plain.lengths(), 64, 0, Map.of(), blocks), 480);
    }

    Snapshot mira() {
        return sample(
                "mira",
                "bgq[0000x1233]",
                8192,
                new Torus(List.of(2, 3, 4, 4), 128, 0, Map.of(83, 0b1111 << 12), List.of()),
                400);
    }

    /** Boxes of one shape over the midplanes from one number up to another. */
    private static void tile(List<Block> blocks, Torus torus, int from, int to, List<Integer> shape) {
        IntStream.range(from, to)
                .filter(corner ->
                        IntStream.range(0, 3).allMatch(axis -> torus.coordinate(corner, axis) % shape.get(axis) == 0))
                .forEach(corner -> blocks.add(new Cuboid(torus, corner, shape).wired(0)));
    }

    private Snapshot sample(String name, String midplanes, int cores, Torus torus, int secondsBetween) {
        Cluster cluster = Cluster.of(
                        name,
                        SampleMaker.nodes(midplanes, cores, cores / (torus.axes() == 3 ? 2 : 1), 0),
                        List.of(Partition.plain("prod", NodeSet.range(0, torus.size()))),
                        Map.of())
                .withTorus(torus);
        List<Job> jobs = new ArrayList<>();
        for (long time = BEGIN;
                time < SampleMaker.NOW + Times.DAY;
                time += (long) (-Math.log(1 - maker.random.nextDouble()) * secondsBetween)) {
            int computeNodes =
                    maker.pick(128, 128, 256, 512, 512, 512, 1024, 1024, 2048, 2048, 2048, 4096, 4096, 4096, 8192);
            int count = Math.max(1, computeNodes / Wiring.MIDPLANE_NODES);
            Request request = Request.of(computeNodes * cores / Wiring.MIDPLANE_NODES, count, count, NodeNeed.ANY);
            Arrangement asked = torus.axes() == 3 || count < 4
                    ? Arrangement.ANY
                    : maker.pick(
                            Arrangement.ANY,
                            Arrangement.ANY,
                            new Arrangement(List.of(), true, 0b1111, 0),
                            new Arrangement(List.of(1, 1, count / 4, 4), true, Arrangement.UNSTATED, 0));
            jobs.add(maker.job(
                    Integer.toString(32_100 + jobs.size()),
                    maker.pick("qcd", "flash", "nek", "cesm", "namd", "gtc"),
                    "prod",
                    time,
                    request.arranged(asked),
                    (count < 8 ? maker.pick(1, 2, 3, 6) : maker.pick(3, 4, 6, 8)) * Times.HOUR,
                    1));
        }
        Policy policy = Policy.of(Textbook.EASY)
                .with(Settings.DEPTH.is(5L))
                .with(Settings.WINDOW.is(Times.DAY))
                .with(Settings.SHARE_NODES.is(false));
        return SampleMaker.freeze(
                Snapshot.of(cluster, policy, BEGIN, TimeBase.CALENDAR).withJobs(jobs));
    }
}
