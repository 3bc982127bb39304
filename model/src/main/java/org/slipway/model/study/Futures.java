package org.slipway.model.study;

import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.sim.ContinuingLoad;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Draws ways in which a snapshot's future may turn out. A seed gives a job the same run time in every scenario. */
public final class Futures {
    /** The continuing load, in per cent, where neither a history nor the scenario gives arrivals. */
    private static final long USUAL_LOAD = 50;

    private static final long SHAKE = 10 * Times.MINUTE;
    private static final int MOST_STRETCHES = 8;

    private final Snapshot base;
    private final boolean replays;
    private final List<Job> past;
    private final WalltimeAccuracy accuracy;
    /** By job id. One user's jobs with one limit tend to be a batch that ends early or late together, so they share a draw. */
    private final Map<String, String> batches = new HashMap<>();

    /** How long ago each stretch of the history began that can stand for the days to come. */
    private final List<Long> stretches;

    public Futures(Snapshot base, Past history) {
        this.base = base;
        replays = base.replays();
        past = history.jobs().stream().filter(job -> job.submit() <= base.now()).toList();
        accuracy = new WalltimeAccuracy(past);
        base.jobs().stream()
                .filter(job -> !replays && !job.owner().user().isEmpty())
                .forEach(job -> batches.put(job.id(), job.owner().user() + job.limit()));
        stretches = stretches(7 * Times.DAY).isEmpty() ? stretches(Times.DAY) : stretches(7 * Times.DAY);
    }

    private List<Long> stretches(long period) {
        LongSummaryStatistics submits = past.stream().mapToLong(Job::submit).summaryStatistics();
        return LongStream.iterate(period, ago -> base.now() - ago >= submits.getMin(), ago -> ago + period)
                .filter(ago -> base.now() - ago + Times.DAY / 2 <= submits.getMax())
                .limit(MOST_STRETCHES)
                .boxed()
                .toList();
    }

    /** Completes "In 20 runs, …". */
    public String basis(Scenario scenario) {
        if (replays) {
            return "each job arrives up to " + Durations.brief(shake(scenario)) + " later than recorded"
                    + (Timings.vary(scenario) ? ", and the controller's timers fire at other times" : "");
        }
        String copies = "copies of the snapshot's jobs arrive as a load of " + load(scenario) + "%";
        return lengths() + ", and " + (stretches.isEmpty() ? copies : "jobs arrive as on earlier days of the history");
    }

    String lengths() {
        long least = Math.round(100 * WalltimeAccuracy.LEAST_SHARE);
        return past.isEmpty()
                ? "jobs use from " + least + "% to 100% of their limits (there is no history)"
                : "run times are drawn from like jobs among " + Phrases.count(past.size()) + " earlier ones";
    }

    WalltimeAccuracy accuracy() {
        return accuracy;
    }

    private static long load(Scenario scenario) {
        long set = scenario.edited().policy().get(Settings.LOAD);
        return set > 0 ? set : USUAL_LOAD;
    }

    /** The scenario's own jobs keep their numbers. */
    public Scenario draw(Scenario scenario, int seed) {
        Snapshot edited = scenario.edited();
        if (replays) {
            long shake = shake(scenario);
            return Timings.retimed(scenario, seed + 1)
                    .realised(Stream.concat(
                                    edited.jobs().stream(), ContinuingLoad.arrivals(base, edited.policy()).stream())
                            .map(job -> job.submittedAt(
                                    job.submit() + dice(seed, job).nextLong(shake)))
                            .toList());
        }
        Policy policy = edited.policy();
        Policy loaded = policy.with(Settings.LOAD.is(load(scenario))).with(Settings.SEED.is((long) seed));
        Stream<Job> arrivals = stretches.isEmpty()
                ? ContinuingLoad.arrivals(base, loaded).stream().map(job -> timed(job, seed))
                : again(edited, stretches.get(seed % stretches.size()), policy.get(Settings.HORIZON)).stream();
        return scenario.realised(Stream.concat(edited.jobs().stream().map(job -> timed(job, seed)), arrivals)
                .toList());
    }

    /** A history that is timed to the second may be only minutes long, and its load must stay as it was. */
    private long shake(Scenario scenario) {
        if (!TimerSettings.ticking(scenario.base().policy())) {
            return SHAKE;
        }
        long span = base.jobs().stream().mapToLong(Job::submit).reduce(base.now(), Math::max) - base.now();
        return Math.max(2, Math.min(SHAKE, span / 100));
    }

    Job timed(Job job, int seed) {
        Job.Running running = job.running();
        return job.withRunTime(accuracy.draw(job, running == null ? 0 : base.now() - running.start(), dice(seed, job)));
    }

    private List<Job> again(Snapshot edited, long ago, long span) {
        long until = base.now() + span;
        List<Job> jobs = past.stream()
                .filter(job -> job.submit() + ago > base.now() && job.submit() + ago <= until)
                .map(job -> job.arrivingAs("again-" + job.id(), job.submit() + ago))
                .toList();
        // As a scenario of their own, they take on the scaled load and limits.
        return Scenario.of(edited.withJobs(jobs)).edited().jobs();
    }

    SplittableRandom dice(int seed, Job job) {
        return new SplittableRandom(
                ((long) seed << 32) + batches.getOrDefault(job.id(), job.id()).hashCode());
    }
}
