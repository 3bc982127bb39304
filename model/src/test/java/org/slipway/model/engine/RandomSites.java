package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Resources;
import org.slipway.model.cluster.Torus;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.NodeNeed;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Seeded clusters with queues and policies, small enough to check by brute force. */
public final class RandomSites {
    private final Random random;

    private RandomSites(long seed) {
        random = new Random(seed);
    }

    /** A quarter are pools of processors, an eighth are tori, and the rest have unlike nodes. */
    public static Scenario of(long seed) {
        return new RandomSites(seed).site();
    }

    /** The same site with surprises: an outage, a reservation that is announced late, and jobs that overrun. */
    public static Scenario troubled(long seed) {
        RandomSites sites = new RandomSites(seed);
        Snapshot calm = sites.site().base();
        Random random = sites.random;
        long start = 1 + random.nextInt(3000);
        NodeSet node = NodeSet.of(random.nextInt(calm.cluster().size()));
        List<AdvanceReservation> reservations = new ArrayList<>(calm.reservations());
        reservations.add(new AdvanceReservation(
                "late",
                start + 2500,
                start + 3000,
                node,
                true,
                AdvanceReservation.Repeat.NEVER,
                AdvanceReservation.Terms.PLAIN,
                start + 200));
        return Scenario.of(calm.withOutages(
                        random.nextInt(4) == 0
                                ? List.of()
                                : List.of(new Outage(
                                        node,
                                        start,
                                        start + 1 + random.nextInt(3000),
                                        sites.pick(Outage.Kind.values()))))
                .withReservations(random.nextBoolean() ? reservations : calm.reservations())
                .withJobs(calm.jobs().stream()
                        .map(job -> random.nextInt(4) == 0 ? job.withLimit(Math.max(30, job.limit() / 2)) : job)
                        .toList())
                .withPolicy(calm.policy().with(Settings.OVERRUN.is(300L))));
    }

    private Scenario site() {
        int kind = random.nextInt(8);
        boolean pool = kind < 2;
        int size = kind == 2 ? 12 : 3 + random.nextInt(10);
        List<Node> nodes = IntStream.range(0, size)
                .mapToObj(i -> kind <= 2 ? Node.plain("n" + i, new Resources(pool ? 1 : 8, 16_000, 0)) : node("n" + i))
                .toList();
        List<Partition> partitions = pool
                ? List.of()
                : List.of(
                        Partition.plain("all", NodeSet.range(0, size)),
                        new Partition(
                                "low",
                                NodeSet.range(0, size / 2 + 1),
                                1 + random.nextInt(2),
                                2,
                                Times.FOREVER,
                                Integer.MAX_VALUE,
                                true));
        Cluster cluster = new Cluster(
                        "random",
                        nodes,
                        partitions,
                        kind == 2 ? new Torus(List.of(2, 2, 3)) : null,
                        Map.of("solver", 3))
                .withNodes(
                        random.nextBoolean() ? NodeSet.of(random.nextInt(size)) : NodeSet.EMPTY,
                        node -> node.withState(Node.State.DRAINED, ""));
        List<AdvanceReservation> reservations = IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> {
                    long start = 3000L * i + random.nextInt(2000);
                    return new AdvanceReservation(
                            "r" + i,
                            start,
                            start + 100 + random.nextInt(900),
                            random.nextBoolean() ? cluster.all() : NodeSet.range(0, 1 + random.nextInt(size)),
                            false);
                })
                .toList();
        List<Job> jobs = IntStream.range(0, 10 + random.nextInt(30))
                .mapToObj(i -> job(i, pool, size, !reservations.isEmpty()))
                .toList();
        return Scenario.of(new Snapshot(
                cluster,
                jobs,
                reservations,
                policy(),
                0,
                new TimeBase(true, 0),
                pool || random.nextBoolean() ? Accounting.NONE : accounting()));
    }

    private Accounting accounting() {
        return new Accounting(
                List.of(
                        new Accounting.Association(
                                "root",
                                "",
                                "",
                                1,
                                900,
                                0,
                                List.of(new Limit(Limit.Scope.GROUP, Limit.Measure.JOBS, 6))),
                        new Accounting.Association(
                                "root",
                                "u",
                                "",
                                3,
                                800,
                                0,
                                List.of(new Limit(Limit.Scope.GROUP, Limit.Measure.CORES, 40))),
                        new Accounting.Association("root", "v", "", 1, 100, 2, List.of())),
                List.of(new Accounting.Qos("normal", 5, List.of(new Limit(Limit.Scope.USER, Limit.Measure.NODES, 6)))));
    }

    private Node node(String name) {
        int gpus = pick(0, 0, 4);
        return new Node(
                name,
                new Resources(pick(4, 8, 8), pick(8000, 16_000), gpus),
                gpus > 0 ? "a100" : "",
                List.of(pick("intel", "amd")),
                pick(1, 1, 5),
                Node.State.UP,
                "");
    }

    private Job job(int index, boolean pool, int size, boolean reserved) {
        String id = Integer.toString(index);
        long limit = 60 + random.nextInt(2000);
        Gates gates = random.nextInt(5) > 0
                ? Gates.OPEN
                : new Gates(
                        random.nextInt(8) == 0,
                        pick(Times.NONE, 700L),
                        index == 0 ? Dependency.NONE : Dependency.parse(pick("", "afterok:0", "after:" + (index - 1))),
                        pick(Map.of(), Map.of("solver", 2)),
                        reserved && !pool ? pick("", "r0") : "");
        return new Job(
                id,
                "",
                new Owner(pick("u", "v"), "root", "normal"),
                pool ? List.of() : pick(List.of("all"), List.of("all"), List.of("low"), List.of("low", "all")),
                Math.max(0, random.nextInt(5000) - 2000),
                Job.NO_PRIORITY,
                pool ? Request.cores(1 + random.nextInt(size)) : request(size),
                limit,
                random.nextBoolean() ? Times.NONE : 1 + random.nextInt((int) limit),
                gates,
                random.nextInt(8) > 0 ? null : JobArray.parse(id, pick("1-6", "1-5%2"), List.of()),
                null,
                pick(0, 0, 0, 60));
    }

    private Request request(int size) {
        int nodes = pick(1, 1, 1, 2, 3, 1 + random.nextInt(size));
        int perNode = pick(1, 1, 2);
        int cores = nodes * perNode * (1 + random.nextInt(3));
        boolean anyCount = random.nextInt(4) == 0;
        NodeNeed need = new NodeNeed(
                perNode,
                Integer.MAX_VALUE,
                perNode,
                pick(0, 0, 6000),
                pick(0, 0, 1500),
                pick(0, 0, 0, 1, 3),
                "",
                random.nextInt(5) == 0);
        return new Request(
                cores,
                anyCount ? 1 : nodes,
                anyCount ? cores : nodes,
                need,
                Constraint.parse(pick("", "", "", "intel", "[intel|amd]", nodes > 1 ? "intel*1" : "")),
                random.nextInt(10) == 0 ? NodeSet.of(random.nextInt(size)) : NodeSet.EMPTY,
                random.nextInt(10) == 0 ? NodeSet.of(random.nextInt(size)) : NodeSet.EMPTY,
                anyCount && random.nextInt(3) == 0);
    }

    private Policy policy() {
        Policy policy = Policy.of(pick(Preset.values()));
        for (String setting : List.of(
                pick("reservation-depth=0", "reservation-depth=3"),
                "backfill-window=20m",
                "resolution=120",
                "jobs-tested=5",
                "size-weight=1000",
                "age-weight=100000",
                "limit-used=60",
                "share-nodes=off",
                "array-promises=2",
                "fair-share-weight=5000",
                "tests-per-user=4",
                "reserve-running=on",
                "busy-nodes=on",
                "plan-licences=on",
                "preemption=" + pick("requeue", "cancel"),
                "node-order=" + pick("last", "fullest", "emptiest", "neighbours"),
                "queue-order=" + pick("shortest", "largest"),
                "slurm-version=" + pick("22.05", "26.05"))) {
            policy = random.nextInt(4) == 0
                    ? policy.with(Settings.parse(setting.split("=")[0], setting.split("=")[1]))
                    : policy;
        }
        return policy;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
