package org.slipway.model.samples;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/**
 * Writes the generated samples into the folder that it is given. Each is a seeded stream of jobs, run through the
 * engine for a while so that the machine is as fragmented as a real one, and then frozen.
 */
public final class SampleMaker {
    static final long NOW = TimeBase.CALENDAR.parse("2026-03-03T10:00:00");
    private static final long HOUR = Times.HOUR;
    private static final int CAMPUS_TASKS = 20_000;
    private static final List<String> FIELDS =
            List.of("climate", "chem", "astro", "bio", "materials", "vision", "fluids", "neuro", "genome", "fusion");

    final Random random;
    private final List<Job> jobs = new ArrayList<>();

    SampleMaker(long seed) {
        random = new Random(seed);
    }

    public static void main(String[] args) {
        Stream.of(new SampleMaker(7).campus(), new BlueGenes(292).intrepid(), new BlueGenes(10).mira())
                .forEach(sample -> NativeWriter.save(
                        Input.of(sample.cluster().name(), sample),
                        Path.of(args[0], sample.cluster().name(), "snapshot.json")));
    }

    private Snapshot campus() {
        List<Node> nodes = Stream.of(
                        nodes("cpu[001-256]", 64, 256, 0, "milan"),
                        nodes("cpu[257-416]", 64, 384, 0, "genoa"),
                        nodes("mem[01-20]", 64, 2048, 0, "genoa"),
                        nodes("gpu[01-64]", 48, 512, 4, "milan"))
                .flatMap(List::stream)
                .toList();
        Cluster cluster = Cluster.of(
                        "campus",
                        nodes,
                        List.of(
                                Partition.plain("cpu", NodeSet.range(0, 416)),
                                Partition.plain("bigmem", NodeSet.range(416, 436)),
                                Partition.plain("gpu", NodeSet.range(436, 500))),
                        Map.of())
                .withNodes(NodeSet.of(37, 38, 201, 470), node -> node.withState(Node.State.DRAINED, "memory errors"));
        int id = 481_200;
        for (long time = NOW - 14 * HOUR;
                time < NOW + 34 * HOUR;
                time += (long) (-Math.log(1 - random.nextDouble()) * (time < NOW ? 85 : 150))) {
            jobs.add(campusJob(Integer.toString(id++), time));
        }
        Policy policy = Policy.of(Slurm.PRESET)
                .with(Settings.WINDOW.is(2 * Times.DAY))
                .with(Settings.RESOLUTION.is(5 * Times.MINUTE))
                .with(SlurmSettings.INTERVAL.is(5 * Times.MINUTE))
                .with(Settings.ARRAY_PROMISES.is(5L))
                .with(MultifactorSettings.AGE_WEIGHT.is(10_000L))
                .with(MultifactorSettings.SIZE_WEIGHT.is(5000L));
        List<AdvanceReservation> maintenance =
                List.of(new AdvanceReservation("firmware", NOW + 22 * HOUR, NOW + 26 * HOUR, cluster.all(), true));
        Snapshot frozen = freeze(Snapshot.of(cluster, policy, NOW - 14 * HOUR, TimeBase.CALENDAR)
                .withJobs(jobs)
                .withReservations(maintenance));
        List<Job> all = new ArrayList<>(frozen.jobs());
        for (int missing = CAMPUS_TASKS - all.stream().mapToInt(Job::taskCount).sum(); missing > 0; missing -= 1000) {
            all.add(job(
                    Integer.toString(id++),
                    "sweep",
                    "cpu",
                    NOW + random.nextInt(30) * HOUR + 600,
                    shared(2, 2, 0),
                    HOUR,
                    Math.min(missing, 1000)));
        }
        return frozen.withJobs(all);
    }

    private Job campusJob(String id, long time) {
        int kind = random.nextInt(100);
        if (kind < 20) {
            return job(
                    id,
                    pick("wrf", "lammps", "openfoam", "gromacs", "vasp"),
                    "cpu",
                    time,
                    whole(pick(2, 2, 4, 4, 4, 8, 8, 8, 16, 16, 32, 64), 64),
                    pick(2, 4, 4, 6, 8, 8, 12) * HOUR,
                    1);
        }
        if (kind < 56) {
            return job(
                    id,
                    pick("gaussian", "assembly", "matlab", "orca", "mcmc"),
                    "cpu",
                    time,
                    shared(pick(4, 8, 16, 16, 32), pick(2, 3, 4), 0),
                    pick(1, 2, 4, 8, 12, 16) * HOUR,
                    1);
        }
        if (kind < 63) {
            return job(
                    id,
                    pick("blast", "dock", "bootstrap", "align"),
                    "cpu",
                    time,
                    shared(pick(4, 8, 8, 16), pick(2, 3), 0),
                    pick(1, 1, 2, 3) * HOUR,
                    pick(50, 100, 200, 200, 400, 500));
        }
        if (kind < 70) {
            return job(
                    id,
                    pick("spades", "graph"),
                    "bigmem",
                    time,
                    shared(pick(16, 32, 64), pick(20, 30), 0),
                    pick(4, 8, 12, 16) * HOUR,
                    1);
        }
        int gpus = pick(1, 1, 2, 4, 4);
        return job(
                id,
                pick("train", "finetune", "relion", "alphafold"),
                "gpu",
                time,
                shared(10 * gpus, 8, gpus),
                pick(2, 4, 8, 12, 16) * HOUR,
                kind < 74 && gpus == 1 ? pick(20, 40) : 1);
    }

    static List<Node> nodes(String names, int cores, int gigabytes, int gpus, String... features) {
        return HostList.expand(names).stream()
                .map(name -> new Node(
                        name,
                        new Resources(cores, gigabytes * 1024L, gpus),
                        NodeLayout.of(1, gpus > 0 ? "a100" : "", 0),
                        List.of(features),
                        1,
                        Node.State.UP,
                        ""))
                .toList();
    }

    private static Request whole(int nodes, int coresEach) {
        return Request.of(nodes * coresEach, nodes, nodes, new NodeNeed(1, Integer.MAX_VALUE, 1, 0, 0, 0, "", true));
    }

    private static Request shared(int cores, int gigabytesPerCore, int gpus) {
        return Request.of(
                cores, 1, 1, new NodeNeed(1, Integer.MAX_VALUE, 1, 0, gigabytesPerCore * 1024L, gpus, "", false));
    }

    Job job(String id, String name, String partition, long submit, Request request, long limit, int tasks) {
        int user = Math.min(random.nextInt(30), random.nextInt(30));
        String field = FIELDS.get(user % FIELDS.size());
        long runTime = Times.ceiling((long) (limit * Math.min(1, 0.25 + 0.85 * random.nextDouble())), Times.MINUTE);
        List<Long> runTimes = Stream.generate(() ->
                        Math.min(limit, (long) (runTime * (0.7 + 0.4 * random.nextDouble()))))
                .limit(7)
                .toList();
        return new Job(
                id,
                name,
                new Owner(field + (user / FIELDS.size() + 1), field),
                List.of(partition),
                submit,
                Job.NO_PRIORITY,
                request,
                limit,
                tasks > 1 ? Times.NONE : runTime,
                Gates.OPEN,
                tasks > 1 ? new JobArray(id, NodeSet.range(1, tasks + 1), 0, runTimes) : null,
                null,
                0);
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** The state just before the sample's time. As in Slurm, an array task that has started is a record of its own. */
    static Snapshot freeze(Snapshot earlier) {
        Run run = new Simulator(Scenario.of(earlier)).runUntil(NOW - 1);
        List<Job> frozen = new ArrayList<>();
        for (int index = 0; index < earlier.jobs().size(); index++) {
            Job job = earlier.jobs().get(index);
            JobArray array = job.array();
            int started = 0;
            for (int task = run.tasks().first(index);
                    started < job.taskCount() && run.start(task) != Times.NONE;
                    task++, started++) {
                if (run.end(task) > NOW) {
                    frozen.add(part(
                                    job,
                                    job.taskId(started),
                                    job.runTime(started),
                                    array == null
                                            ? null
                                            : new JobArray(job.id(), NodeSet.of(started + 1), 0, List.of()))
                            .withRunning(new Job.Running(
                                    run.start(task),
                                    run.start(task) + job.limit(),
                                    run.allocation(task),
                                    run.backfilled(task))));
                }
            }
            if (started < job.taskCount()) {
                frozen.add(part(
                        job,
                        job.id(),
                        job.runTime(),
                        array == null
                                ? null
                                : new JobArray(
                                        job.id(),
                                        NodeSet.range(started + 1, job.taskCount() + 1),
                                        0,
                                        array.runTimes())));
            }
        }
        return Snapshot.of(earlier.cluster(), earlier.policy(), NOW, TimeBase.CALENDAR)
                .withJobs(frozen)
                .withReservations(earlier.reservations());
    }

    private static Job part(Job job, String id, long runTime, JobArray array) {
        return new Job(
                id,
                job.name(),
                job.owner(),
                job.partitions(),
                job.submit(),
                job.priority(),
                job.request(),
                job.limit(),
                runTime,
                job.gates(),
                array,
                null,
                0);
    }
}
