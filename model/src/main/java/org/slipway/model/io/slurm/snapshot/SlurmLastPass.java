package org.slipway.model.io.slurm.snapshot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Sdiag;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Works out when Slurm's last backfill pass began, and which jobs have changed since. */
public final class SlurmLastPass {
    private static final long MAIN_TURN = Times.MINUTE;
    private static final Pattern COUNT = Pattern.compile(":(\\d{1,15})(?=,|$)");
    private static final Pattern NO_DEVICES = Pattern.compile(" GRES=(?=\\s|$)");

    private SlurmLastPass() {}

    /** {@code reader} gives a fresh reader of jobs that tells its findings to some evidence. */
    public static LastPass read(
            Listings listings,
            Sdiag sdiag,
            Snapshot snapshot,
            Evidence evidence,
            Function<Evidence, SlurmJobs> reader) {
        long at = begin(evidence, sdiag, snapshot.policy());
        if (at == Times.NONE || at > snapshot.now()) {
            return LastPass.UNKNOWN;
        }
        SlurmJobs jobs = reader.apply(new Evidence(evidence.title, List.of(), at, new Notes()));
        try {
            listings.of(Stanza.Kind.JOB)
                    .flatMap(job -> asItWas(job, at, snapshot.now(), evidence).stream())
                    .forEach(jobs::add);
            return new LastPass(at, sdiag.cutShort(), evidence.evaluated, withRealEnds(jobs.finish(at), listings, at));
        } catch (BadInputException e) {
            // The record of a job that has ended is not needed for the plan, so a fault in one must not refuse it.
            evidence.warnings.add("What has changed since Slurm's last pass is not known: " + e.getMessage());
            return new LastPass(at, sdiag.cutShort(), evidence.evaluated, List.of());
        }
    }

    /** A pass never sees a job's run time, so that can carry when it ended. */
    private static List<Job> withRealEnds(List<Job> changed, Listings listings, long at) {
        Map<String, Long> ends = new HashMap<>();
        listings.of(Stanza.Kind.JOB)
                .filter(job -> JobPhase.of(job) == JobPhase.OVER)
                .forEach(job -> ends.put(job.text("JobId"), Math.max(at + 1, job.time("EndTime"))));
        return changed.stream()
                .map(job -> {
                    Job.Running running = job.running();
                    Long end = ends.get(job.id());
                    return running == null || end == null ? job : job.withRunTime(end - running.start());
                })
                .toList();
    }

    /**
     * The main scheduler sets {@code LastSchedEval} too, so that gives only the latest time at which the pass can have
     * begun. {@code sdiag} gives the true one, unless it was run during a later pass than the list of jobs.
     */
    private static long begin(Evidence evidence, Sdiag sdiag, Policy policy) {
        long[] evaluated = evidence.estimates.keySet().stream()
                .filter(evidence.evaluated::containsKey)
                .mapToLong(job -> evidence.evaluated.getOrDefault(job, Times.NONE))
                .toArray();
        if (evaluated.length == 0) {
            return Times.NONE;
        }
        long latest = LongStream.of(evaluated).max().orElseThrow();
        if (sdiag.began() != Times.NONE && sdiag.began() <= latest) {
            return sdiag.began();
        }
        long interval = policy.get(SlurmSettings.INTERVAL);
        // One pass, the rest after it, and a turn of the main scheduler, which goes on while backfill has nothing to
        // do.
        long longest = Math.max(policy.get(SlurmSettings.PASS_TIME), interval) + interval + MAIN_TURN;
        return LongStream.of(evaluated)
                .filter(time -> time + longest >= latest)
                .min()
                .orElseThrow();
    }

    /** Empty for a job that has not changed. What happened in the very second of the pass is taken to have followed it. */
    private static Optional<Fields> asItWas(Fields job, long at, long now, Evidence evidence) {
        JobPhase phase = JobPhase.of(job);
        if (phase == JobPhase.WAITING) {
            long eligible = Math.max(job.time("SubmitTime"), job.time("EligibleTime"));
            boolean joined = eligible >= at && eligible <= now && !evidence.estimates.containsKey(job.text("JobId"));
            return joined
                    ? Optional.of(with(job, "EligibleTime=" + TimeBase.CALENDAR.format(eligible + 1)))
                    : Optional.empty();
        }
        if (phase == JobPhase.OVER && job.time("EndTime") < at) {
            return Optional.empty();
        }
        if (job.time("StartTime") >= at || job.text("NodeList").isEmpty()) {
            return Optional.of(with(job, "JobState=PENDING"));
        }
        return phase == JobPhase.OVER ? Optional.of(stillRunning(job)) : Optional.empty();
    }

    /** Of two values of a field, the first counts. */
    private static Fields with(Fields job, String fields) {
        Stanza real = job.stanza();
        String text = real.text().replaceFirst("^\\S+", "$0 " + fields);
        return new Stanza(real.at(), text, real.origin(), real.layers()).fields();
    }

    /** Once a job has ended, Slurm prints only the total of its devices, which is taken to have been spread evenly. */
    private static Fields stillRunning(Fields job) {
        int nodes = Math.max(1, job.read("NodeList", HostList::expand).size());
        String each = COUNT.matcher(job.text("JOB_GRES"))
                .replaceAll(count -> ":" + Math.max(1, Long.parseLong(count.group(1)) / nodes));
        Stanza real = job.stanza();
        String text = NO_DEVICES.matcher(real.text()).replaceAll(Matcher.quoteReplacement(" GRES=" + each));
        return with(
                new Stanza(real.at(), text, real.origin(), real.layers()).fields(), "JobState=RUNNING EndTime=Unknown");
    }
}
