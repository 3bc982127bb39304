package org.slipway.model.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Arrivals that keep a snapshot's queue from draining: copies of its own jobs, at seeded random times. */
public final class ContinuingLoad {
    private ContinuingLoad() {}

    /** They are drawn from the unedited snapshot, so that every what-if faces the same jobs. */
    public static List<Job> arrivals(Snapshot base, Policy policy) {
        long percent = policy.get(Settings.LOAD) * policy.get(WorkloadSettings.SCALE) / 100;
        if (percent == 0) {
            return List.of();
        }
        List<Job> models = base.jobs().stream()
                .filter(job -> !job.gates().held() && job.gates().reservation().isEmpty())
                .toList();
        if (models.isEmpty()) {
            return List.of();
        }
        Cluster cluster = base.cluster();
        double coresPerNode = (double) cluster.total(Resource.CORES, cluster.all()) / cluster.size();

        double meanWork = models.stream()
                .mapToDouble(job -> coreSeconds(job, base.wholeNodes(), coresPerNode))
                .average()
                .orElseThrow();
        double meanGap = meanWork / (Math.max(1, cluster.total(Resource.CORES, cluster.up())) * percent / 100.0);
        long horizon = policy.get(Settings.HORIZON);
        if (horizon / meanGap > Tasks.MOST / 10.0) {
            throw new BadInputException("a continuing load of " + percent + "% for " + Durations.brief(horizon)
                    + " would add millions of jobs; lower the load or shorten the horizon");
        }
        // Random and StrictMath are specified to the bit, so a seed gives the same jobs on every JVM.
        Random random = new Random(policy.get(Settings.SEED) * 0x9E3779B97F4A7C15L);
        List<Job> arrivals = new ArrayList<>();
        double after = 1;
        while (true) {
            after -= meanGap * StrictMath.log(1 - random.nextDouble());
            if (after >= horizon) {
                return arrivals;
            }
            arrivals.add(models.get(random.nextInt(models.size()))
                    .arrivingAs("load-" + (arrivals.size() + 1), base.now() + (long) after));
        }
    }

    private static double coreSeconds(Job job, boolean wholeNodes, double coresPerNode) {
        Request request = job.request();
        double cores = Math.max(
                request.cores(), wholeNodes || request.need().exclusive() ? request.minNodes() * coresPerNode : 0);
        return cores
                * IntStream.range(0, job.taskCount())
                        .mapToLong(job::runTime)
                        .map(time -> time == Times.NONE ? job.limit() : Math.max(1, Math.min(time, job.limit())))
                        .sum();
    }
}
