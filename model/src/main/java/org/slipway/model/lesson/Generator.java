package org.slipway.model.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.evidence.Plain;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/**
 * Makes a workload for an exercise. The same values give the same jobs.
 *
 * @param load the work that arrives, as a percentage of what the machine can do in that time; 0 has all jobs waiting at once
 * @param accuracy the mean run time, as a percentage of the limit
 */
public record Generator(int nodes, int jobs, int load, Sizes sizes, int accuracy, long seed) {
    /** Sizes are spread evenly in their logarithm, between two shares of the machine. */
    public enum Sizes {
        SMALL(0, 0.25),
        MIXED(0, 1),
        WIDE(0.25, 1);
        private final double least;
        private final double most;

        Sizes(double least, double most) {
            this.least = least;
            this.most = most;
        }
    }

    public static final Generator USUAL = new Generator(16, 40, 100, Sizes.MIXED, 60, 1);
    private static final int CORES = 32;
    private static final int USERS = 5;

    public Generator {
        within("nodes", nodes, 1, 100_000);
        within("jobs", jobs, 1, 1_000_000);
        within("load", load, 0, 1000);
        within("accuracy", accuracy, 1, 100);
    }

    private static void within(String name, int value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException(name + " must be from " + least + " to " + Phrases.count(most));
        }
    }

    public Generator withSeed(long other) {
        return new Generator(nodes, jobs, load, sizes, accuracy, other);
    }

    public Input generate() {
        // Each property has its own dice, so that changing one leaves the others as they were.
        SplittableRandom dice = new SplittableRandom(seed);
        SplittableRandom shapes = dice.split();
        SplittableRandom limits = dice.split();
        SplittableRandom arrivals = dice.split();
        double least = Math.max(1, sizes.least * nodes);
        double most = Math.max(1, sizes.most * nodes);
        int[] widths = shapes.doubles(jobs)
                .mapToInt(share -> (int) Math.round(least * Math.pow(most / least, share)))
                .toArray();
        long[] runs = shapes.doubles(jobs)
                .mapToLong(share -> Times.HOUR / 2 * Math.round(Math.pow(8, share)))
                .toArray();
        double work = IntStream.range(0, jobs)
                .mapToDouble(job -> (double) widths[job] * runs[job])
                .sum();
        double span = load == 0 ? 0 : work / nodes / (load / 100.0);
        long[] offsets = arrivals.doubles(jobs)
                .sorted()
                .mapToLong(share -> Times.floor((long) (share * span), Times.MINUTE))
                .toArray();
        List<Job> queue = new ArrayList<>();
        for (int job = 0; job < jobs; job++) {
            double used =
                    accuracy / 100.0 + (2 * limits.nextDouble() - 1) * 0.9 * Math.min(accuracy, 100 - accuracy) / 100.0;
            Owner owner = new Owner("user" + (1 + shapes.nextInt(USERS)), "");
            long submit = TimeBase.DEFAULT_NOW + offsets[job] - offsets[0];
            long limit = 5 * Times.MINUTE * Math.round(runs[job] / used / (5 * Times.MINUTE));
            Request request = Plain.request(widths[job], 0, 0, 0);
            queue.add(Job.of(Integer.toString(job + 1), "", owner, submit, request, limit, runs[job]));
        }
        String title = "generated-" + seed;
        Cluster cluster = Plain.cluster(title, "n", nodes, CORES);
        Snapshot empty = Plain.snapshot(cluster, Policy.of(Textbook.EASY), TimeBase.DEFAULT_NOW);
        return Input.of(title, empty.withJobs(queue));
    }
}
