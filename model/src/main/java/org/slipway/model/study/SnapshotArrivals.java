package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Copies of a snapshot's own jobs at random times, as many as keep each partition as busy as the snapshot finds it. */
final class SnapshotArrivals implements Arrivals {
    /** No scheduler packs perfectly, so under more than this a queue grows without end. */
    private static final double MOST_LOAD = 0.9;

    private static final int MOST_A_DAY = 50_000;
    private static final List<Resource> KINDS = List.of(Resource.CORES, Resource.GPUS);

    /** The jobs of a partition, and how much of its scarcest kind they keep busy. */
    private record Flow(List<Job> models, Resource kind, double busy) {}

    private final Snapshot base;
    private final WalltimeAccuracy accuracy;
    private final long percentUsed;
    private final double coresPerNode;
    private final boolean wholeNodes;
    private final List<Job> running;
    private final List<Flow> flows = new ArrayList<>();

    /** @param percentUsed the share of its limit that every job is set to use, or 0 */
    SnapshotArrivals(Snapshot base, WalltimeAccuracy accuracy, long percentUsed) {
        this.base = base;
        this.accuracy = accuracy;
        this.percentUsed = percentUsed;
        Cluster cluster = base.cluster();
        coresPerNode = (double) cluster.total(Resource.CORES, cluster.all()) / cluster.size();
        wholeNodes = base.wholeNodes();
        Run opening = Trials.until(Scenario.of(base), base.now());
        running = IntStream.range(0, opening.tasks().count())
                .filter(task -> opening.start(task) != Times.NONE)
                .mapToObj(opening.tasks()::recordOf)
                .filter(job -> job.gates().reservation().isEmpty())
                .toList();
        IntStream.range(0, base.jobs().size())
                .filter(job -> opening.barred(job) == null
                        && opening.violationWhenAlone(job).isEmpty())
                .mapToObj(base.jobs()::get)
                .filter(SnapshotArrivals::isOrdinary)
                .collect(Collectors.groupingBy(this::partition, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(models -> flows.add(flow(models)));
    }

    static boolean isOrdinary(Job job) {
        return !job.gates().held() && job.gates().reservation().isEmpty();
    }

    private String partition(Job job) {
        return Grouping.PARTITION.of(base, job);
    }

    private Flow flow(List<Job> models) {
        String name = partition(models.get(0));
        NodeSet up = base.cluster().up();
        NodeSet nodes = base.cluster()
                .partition(name)
                .map(own -> own.nodes().intersection(up))
                .orElse(up);
        List<Job> own =
                running.stream().filter(job -> partition(job).equals(name)).toList();
        Resource scarcest = Collections.max(KINDS, Comparator.comparingDouble(kind -> share(own, kind, nodes)));
        double fullest = Math.max(share(own, scarcest, nodes), share(running, scarcest, up));
        boolean asked = held(models, scarcest) > 0;
        return new Flow(models, scarcest, asked ? held(own, scarcest) * Math.min(1, MOST_LOAD / fullest) : 0);
    }

    private double share(List<Job> jobs, Resource kind, NodeSet nodes) {
        return held(jobs, kind) / Math.max(1, base.cluster().total(kind, nodes));
    }

    private double held(List<Job> jobs, Resource kind) {
        return jobs.stream().mapToDouble(job -> size(job, kind)).sum();
    }

    private double size(Job job, Resource kind) {
        Request request = job.request();
        boolean whole = wholeNodes || request.need().exclusive();
        return kind.equals(Resource.CORES)
                ? Math.max(request.cores(), whole ? request.minNodes() * coresPerNode : 0)
                : request.total(kind);
    }

    private double work(Job job, Resource kind) {
        return size(job, kind)
                * IntStream.range(0, job.taskCount())
                        .mapToLong(task -> percentUsed > 0 ? job.limit() * percentUsed / 100 : job.runTime(task))
                        .map(time -> time == Times.NONE ? job.limit() : Math.max(1, Math.min(time, job.limit())))
                        .sum();
    }

    /** Up to when the arrivals that the input lists are its load. A stray job far ahead does not stand for the days between. */
    long listedUntil() {
        List<Job> listed =
                base.jobs().stream().filter(job -> job.submit() > base.now()).toList();
        long last = listed.stream().mapToLong(Job::submit).max().orElse(base.now());
        double work =
                listed.stream().mapToDouble(job -> work(job, Resource.CORES)).sum();
        double lasts = work / Math.max(1, held(running, Resource.CORES));
        return base.now() + (long) Math.min((double) (last - base.now()), 2 * lasts);
    }

    @Override
    public List<Job> between(long from, long until, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Job> jobs = new ArrayList<>();
        for (Flow flow : flows) {
            jobs.addAll(filling(flow, from, until, random.split()));
        }
        return jobs;
    }

    /**
     * Each day gets jobs until its work is made up, since at a rate one large array would decide how busy a week is. A
     * longer future so begins as a shorter one does.
     */
    private List<Job> filling(Flow flow, long from, long until, SplittableRandom random) {
        List<Job> drawn = new ArrayList<>();
        double owed = 0;
        Job next = model(flow, random);
        for (long day = from; day < until && flow.busy() > 0; day += Times.DAY) {
            owed += flow.busy() * Times.DAY;
            for (int count = 0; 2 * owed >= work(next, flow.kind()) && count < MOST_A_DAY; count++) {
                owed -= work(next, flow.kind());
                drawn.add(next.arrivingAs(next.id(), day + 1 + random.nextLong(Times.DAY)));
                next = model(flow, random);
            }
        }
        return drawn.stream().filter(job -> job.submit() <= until).toList();
    }

    /** Of an array that is more than a day's work, one task. */
    private Job model(Flow flow, SplittableRandom random) {
        Job model = flow.models().get(random.nextInt(flow.models().size()));
        Job job = model.runTime(0) == Times.NONE ? model.withRunTime(accuracy.draw(model, 0, random)) : model;
        return work(job, flow.kind()) > flow.busy() * Times.DAY ? job.asTask(0) : job;
    }

    @Override
    public String manner() {
        return "at random, as there is no history: copies of the snapshot's own, which keep each partition as busy as it is now, up to "
                + Math.round(100 * MOST_LOAD) + "%";
    }
}
