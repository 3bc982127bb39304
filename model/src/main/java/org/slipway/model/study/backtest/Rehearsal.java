package org.slipway.model.study.backtest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.sim.Probe;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** A partition's queue as it stood at an instant, to be run under EASY backfill with expected run times. The last job is the one in question. */
record Rehearsal(int processors, List<Job> jobs) {
    /** A larger machine is scaled down to this, since a run's set-up grows with it. */
    private static final int MOST_PROCESSORS = 256;

    private static final int MOST_WAITING = 200;
    private static final Policy EASY = Policy.of(Textbook.EASY);
    private static final Rehearsal AT_ONCE = new Rehearsal(0, List.of());

    static Rehearsal of(Observer seen, Visit visit) {
        Kin partition = seen.kin(Kin.By.PARTITION, visit);
        long capacity = seen.capacity(visit);
        if (partition.runningCores + partition.waitingCores + visit.cores() <= capacity) {
            return AT_ONCE;
        }
        double scale = Math.min(1, (double) MOST_PROCESSORS / capacity);
        int processors = (int) Math.round(capacity * scale);
        List<Job> jobs = new ArrayList<>();
        // Running jobs head the queue, and so start at once. Their sizes are rounded as a running total.
        long cores = 0;
        for (Visit running : partition.running) {
            int size = (int) (Math.round((cores + running.cores()) * scale) - Math.round(cores * scale));
            cores += running.cores();
            long rest = seen.expectedRest(running);
            if (size > 0) {
                jobs.add(job(jobs.size(), size, Math.max(rest, running.start() + running.limit() - seen.now()), rest));
            }
        }
        Stream<Visit> ahead = partition.waiting.stream()
                .takeWhile(other -> !other.equals(visit))
                .limit(MOST_WAITING);
        Stream.concat(ahead, Stream.of(visit)).forEach(waiting -> {
            int size = (int) Math.max(1, Math.min(processors, Math.round(waiting.cores() * scale)));
            jobs.add(job(jobs.size(), size, waiting.limit(), seen.expectedRun(waiting)));
        });
        return new Rehearsal(processors, jobs);
    }

    private static Job job(int number, int size, long limit, long runTime) {
        return Job.of(Integer.toString(number), "", Owner.UNKNOWN, 0, Request.cores(size), limit, runTime);
    }

    /** The seconds until the last job starts. */
    long waited(Map<Integer, Cluster> pools) {
        if (jobs.isEmpty()) {
            return 0;
        }
        Cluster pool = pools.computeIfAbsent(
                processors,
                size -> Cluster.of(
                        "",
                        IntStream.range(0, size)
                                .mapToObj(node -> Node.plain("p" + node, new Resources(1, 0, 0)))
                                .toList()));
        Probe run = new Probe(
                Scenario.of(Snapshot.of(pool, EASY, 0, TimeBase.CALENDAR).withJobs(jobs)));
        int last = jobs.size() - 1;
        boolean going = true;
        while (going && run.start(last) == Times.NONE) {
            going = run.stepBy(Times.FOREVER);
        }
        return Math.max(0, run.start(last));
    }
}
