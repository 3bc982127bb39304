package org.slipway.model.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** How much of their time limits users' jobs have used. */
final class WalltimeAccuracy {
    /** With no history, a job uses from this share of its limit to all of it. */
    static final double LEAST_SHARE = 0.05;

    private static final int RECENT_ALIKE = 12;
    private static final int RECENT_OF_ALL = 1000;

    /** How often a draw passes over the closest kin, since users do change their ways. */
    private static final double SURPRISE = 0.2;

    private final Map<List<Object>, List<Double>> shares = new HashMap<>();

    WalltimeAccuracy(List<Job> past) {
        for (Job job : past) {
            if (job.runTime() != Times.NONE) {
                kin(job).forEach(key -> shares.computeIfAbsent(key, any -> new ArrayList<>())
                        .add(Math.min(1, (double) job.runTime() / job.limit())));
            }
        }
    }

    /** From the closest kin to every job. */
    private static List<List<Object>> kin(Job job) {
        List<Object> all =
                List.of(job.owner().user(), job.limit(), job.request().cores());
        return List.of(all, all.subList(0, 2), all.subList(0, 1), List.of());
    }

    /** A run time that is longer than what the job has run for already. */
    long draw(Job job, long elapsed, SplittableRandom random) {
        double rank = random.nextDouble();
        for (List<Object> key : kin(job)) {
            List<Double> all = shares.getOrDefault(key, List.of());
            int oldest = Math.max(0, all.size() - (key.isEmpty() ? RECENT_OF_ALL : RECENT_ALIKE));
            List<Double> possible = all.subList(oldest, all.size()).stream()
                    .filter(share -> share * job.limit() > elapsed)
                    .sorted()
                    .toList();
            if (!possible.isEmpty() && (key.isEmpty() || random.nextDouble() >= SURPRISE)) {
                return (long) Math.ceil(possible.get((int) (rank * possible.size())) * job.limit());
            }
        }
        double least = Math.min((double) job.limit(), Math.max((double) elapsed, LEAST_SHARE * job.limit()));
        return (long) Math.ceil(least + rank * (job.limit() - least));
    }
}
