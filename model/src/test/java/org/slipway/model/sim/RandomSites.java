package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Throttle;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.Maui;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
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

    /** A troubled site with a random share of every scheduler's own rules, and of the faults, switched on as well. */
    public static Scenario eccentric(long seed) {
        RandomSites sites = new RandomSites(~seed);
        Snapshot site = sites.pick(of(seed), troubled(seed), troubled(seed)).base();
        Policy policy = sites.withSome(
                site.policy(),
                "backfill-order=bestfit",
                "backfill-candidates=3",
                "backfill-interval=" + sites.pick("0", "45"),
                "main-depth=2",
                "reserve=" + sites.pick("whole-nodes", "resources"),
                "keep-promises=" + sites.pick("on", "off", "off"),
                "node-order=" + sites.pick("smallest", "tightest", "formula"),
                "least-age=300",
                "starts-per-pass=2",
                "promises-per-partition=2",
                "one-promise=on",
                "magnetic-promises=on",
                "table-size=6",
                "track-memory=off",
                "maui-shares=on",
                "maui-fsuser-weight=50",
                "defer-time=" + sites.pick("never", "200"));
        site = site.withPolicy(policy);
        site = sites.random.nextInt(3) == 0 ? sites.throttled(site) : site;
        site = sites.random.nextInt(4) == 0 ? sites.withMagnet(site) : site;
        return Scenario.of(sites.random.nextInt(4) == 0 ? sites.faulty(site) : site);
    }

    private Snapshot throttled(Snapshot site) {
        Credential everyUser = new Credential(
                Credential.Kind.USER,
                Credential.DEFAULT,
                0,
                new Credential.Target(40, 0),
                0,
                List.of(
                        Throttle.parse(Throttle.Kind.MAXJOB, pick("1,3", "2", "9")),
                        Throttle.parse(pick(Throttle.Kind.MAXIJOB, Throttle.Kind.MAXPROC), pick("4,30", "50"))));
        Accounting known = site.accounting();
        return site.withAccounting(new Accounting(known.associations(), known.qualities(), List.of(everyUser)));
    }

    private Snapshot withMagnet(Snapshot site) {
        List<AdvanceReservation> reservations = new ArrayList<>(site.reservations());
        reservations.add(new AdvanceReservation(
                "magnet",
                pick(0, 400),
                2500,
                NodeSet.of(site.cluster().size() - 1),
                false,
                AdvanceReservation.Repeat.NEVER,
                new AdvanceReservation.Terms(
                        Set.of(AdvanceReservation.Flag.MAGNETIC), List.of("u"), List.of(), List.of()),
                Times.NONE));
        return site.withReservations(reservations);
    }

    private Snapshot faulty(Snapshot site) {
        Allocation first = Allocation.whole(NodeSet.of(0), site.cluster());
        Job running = new Job(
                "old",
                "",
                new Owner("u", "root", "normal"),
                List.of(),
                0,
                Job.NO_PRIORITY,
                Request.cores(first.on(0).cores()),
                1500,
                Times.NONE,
                Gates.OPEN,
                null,
                new Job.Running(0, 1500, first, false),
                0);
        Fault fault = pick(
                new Fault.StuckNodes(NodeSet.of(1), 100, 2000, 600),
                new Fault.SlowTests(20_000_000),
                Fault.WrongBooks.of(running, Allocation.whole(NodeSet.of(1), site.cluster())));
        return site.withJobs(
                        Stream.concat(site.jobs().stream(), Stream.of(running)).toList())
                .withFaults(List.of(fault));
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
                                true,
                                "",
                                Yielding.USUAL,
                                Sharing.PLAIN));
        Cluster cluster = Cluster.of("random", nodes, partitions, Map.of("solver", 3))
                .withTorus(kind == 2 ? new Torus(List.of(2, 2, 3)) : null)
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
        return Scenario.of(Snapshot.of(cluster, policy(), 0, new TimeBase(true, 0))
                .withJobs(jobs)
                .withReservations(reservations)
                .withAccounting(pool || random.nextBoolean() ? Accounting.NONE : accounting()));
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
                NodeLayout.of(1, gpus > 0 ? "a100" : "", 0),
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
                anyCount && random.nextInt(3) == 0,
                Arrangement.ANY);
    }

    private Policy policy() {
        return withSome(
                Policy.of(pick(Textbook.FCFS, Textbook.EASY, Textbook.CONSERVATIVE, Slurm.PRESET, Maui.PRESET)),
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
                "slurm-version=" + pick("22.05", "26.05"));
    }

    private Policy withSome(Policy before, String... settings) {
        Policy policy = before;
        for (String setting : settings) {
            policy = random.nextInt(4) == 0
                    ? policy.with(Catalogue.parse(setting.split("=")[0], setting.split("=")[1]))
                    : policy;
        }
        return policy;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
