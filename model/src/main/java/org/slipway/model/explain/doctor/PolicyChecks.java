package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Findings about settings that do not suit the queue. */
record PolicyChecks(Run run, Plan plan, Words words) implements Checks {
    private static final int FEWEST_JOBS = 10;
    private static final double NEARLY_ALL = 0.8;

    private Ranges ranges() {
        return Catalogue.exportRanges(run.scenario().base().policy());
    }

    /** Those that are running, or waiting for nodes. */
    private Stream<Integer> active() {
        Stream<Integer> waiting = plan.waiting().stream()
                .filter(entry -> entry.reason().wantsNodes() || !entry.slots().isEmpty())
                .map(Plan.Entry::job);
        return Stream.concat(plan.running().stream().map(Plan.Slot::job), waiting)
                .distinct();
    }

    Optional<Finding> shortWindow() {
        long window = policy().get(Settings.WINDOW);
        int longest =
                active().max(Comparator.comparingLong(job -> job(job).limit())).orElse(-1);
        if (longest < 0 || !policy().get(Settings.BACKFILL) || job(longest).limit() <= window) {
            return Optional.empty();
        }
        List<Integer> beyond = waiting(Reason.BEYOND_WINDOW::equals);
        long limit = job(longest).limit();
        String evidence =
                "The window is " + Durations.brief(window) + ", and job " + words.id(longest) + " may run for "
                        + Durations.brief(limit) + ". A job that waits for its nodes gets no promise, and can starve"
                        + (beyond.isEmpty() ? "." : "; " + words.jobs(beyond, "is", "are") + " beyond the window now.");
        List<Integer> jobs =
                Stream.concat(beyond.stream(), Stream.of(longest)).distinct().toList();
        Setting.Value<Long> wider =
                ranges().atLeast(Settings.WINDOW, Math.min(Times.YEAR, Times.ceiling(limit, Times.HOUR)));
        String advice = wider.value() >= limit
                ? "Make the window at least as long as the longest limit."
                : "The window can be at most " + wider.text() + ", so also give the partitions a MaxTime within that.";
        List<Edit> remedy = wider.value() > window ? List.of(new PolicyEdit.Change(wider)) : List.of();
        return Optional.of(new Finding(Kind.SHORT_WINDOW, evidence, jobs, NodeSet.EMPTY, advice, remedy));
    }

    Optional<Finding> deepQueue() {
        List<Integer> untested = waiting(Reason.NOT_TESTED::equals);
        if (untested.isEmpty()) {
            return Optional.empty();
        }
        long perArray = policy().get(Settings.ARRAY_PROMISES) + 1;
        LongStream turns = plan.waiting().stream()
                .mapToLong(entry -> Math.min(entry.tasks(), perArray)
                        * Math.max(1, job(entry.job()).partitions().size()));
        long tests = Times.ceiling(turns.sum(), 100);
        List<Setting.Value<?>> raised = new ArrayList<>();
        if (policy().get(Settings.JOBS_TESTED) < tests) {
            raised.add(ranges().atLeast(Settings.JOBS_TESTED, tests));
        }
        if (SlurmSettings.usesSlurmTable(policy())) {
            // Each promise can cut the table twice.
            long slices = policy().get(SlurmSettings.TABLE_SIZE);
            if ((slices > 0 ? slices : Math.max(tests, policy().get(Settings.JOBS_TESTED))) < 2 * tests) {
                raised.add(ranges().atLeast(SlurmSettings.TABLE_SIZE, 2 * tests));
            }
            Stream.of(
                            SlurmSettings.TESTS_PER_USER,
                            SlurmSettings.TESTS_PER_PARTITION,
                            SlurmSettings.TESTS_PER_USER_PARTITION,
                            SlurmSettings.TESTS_PER_ASSOCIATION,
                            SlurmSettings.STARTS)
                    .filter(cap -> policy().get(cap) > 0)
                    .forEach(cap -> raised.add(cap.is(0L)));
            long seconds = tests * policy().get(SlurmSettings.TEST_COST) / 1_000_000 + 1;
            long allowed = policy().get(SlurmSettings.PASS_TIME);
            if (seconds > (allowed > 0 ? allowed : Math.max(1, policy().get(SlurmSettings.INTERVAL)))) {
                raised.add(ranges().atLeast(SlurmSettings.PASS_TIME, Math.min(Times.DAY, seconds)));
            }
        }
        String evidence = Phrases.count(untested.size()) + " of "
                + Phrases.count(plan.waiting().size(), "waiting job") + (untested.size() == 1 ? " is" : " are")
                + " never tested, from job " + words.id(untested.get(0))
                + " on. Such a job is neither promised nor backfilled, however well it would fit.";
        String advice = "Let the pass reach the end of the queue. That costs the controller time.";
        List<Edit> remedy = raised.stream()
                .filter(value -> !value.equals(policy().value(value.setting())))
                .<Edit>map(PolicyEdit.Change::new)
                .toList();
        return Optional.of(new Finding(Kind.DEEP_QUEUE, evidence, untested, NodeSet.EMPTY, advice, remedy));
    }

    /** Without strict ordering PBS keeps nothing for a blocked job. That is a finding once later jobs have passed one. */
    Optional<Finding> noTopJobs() {
        if (!words.ofPbs() || policy().get(PbsProSettings.STRICT)) {
            return Optional.empty();
        }
        List<Integer> passed = waiting(Reason::wantsNodes).stream()
                .filter(job -> !overtakers(job).isEmpty())
                .toList();
        return passed.stream().findFirst().map(first -> {
            String evidence = "With strict_ordering off there are no top jobs, whatever backfill_depth is. "
                    + Phrases.capitalised(words.jobs(passed, "has", "have"))
                    + " been passed by smaller and later ones, and can starve. Job " + words.id(first)
                    + " needs " + words.size(job(first).request()) + ", and was passed by "
                    + words.jobs(overtakers(first)) + ".";
            List<Edit> remedy = List.of(new PolicyEdit.Change(PbsProSettings.STRICT.is(true)));
            return new Finding(
                    Kind.NO_TOP_JOBS,
                    evidence,
                    passed,
                    NodeSet.EMPTY,
                    "Set strict_ordering in sched_config, so that vnodes are kept for the first blocked jobs.",
                    remedy);
        });
    }

    private List<Integer> overtakers(int waiting) {
        Job own = job(waiting);
        return plan.underWay()
                .filter(slot -> job(slot.job()).submit() > own.submit()
                        && job(slot.job()).request().cores() < own.request().cores())
                .filter(slot -> mayUse(waiting, slot.nodes()))
                .map(Plan.Slot::job)
                .distinct()
                .toList();
    }

    Stream<Finding> maximumLimits() {
        Map<Partition, List<Integer>> groups = active().filter(
                        job -> !partitions(job).isEmpty())
                .collect(Collectors.groupingBy(job -> partitions(job).get(0), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream().flatMap(group -> maximumLimits(group.getKey(), group.getValue()));
    }

    private Stream<Finding> maximumLimits(Partition partition, List<Integer> jobs) {
        long most = Math.min(partition.maxTime(), Times.YEAR);
        List<Integer> atMost =
                jobs.stream().filter(job -> job(job).limit() >= most).toList();
        if (jobs.size() < FEWEST_JOBS || atMost.size() < NEARLY_ALL * jobs.size()) {
            return Stream.of();
        }
        String evidence = Phrases.count(atMost.size()) + " of " + Phrases.count(jobs.size(), "job") + " in "
                + words.partition() + " "
                + partition.name()
                + (most == Times.YEAR ? " have no time limit" : " ask for its maximum, " + Durations.brief(most))
                + ". Backfill then has no short job to put in a hole, and every estimate is a worst case.";
        String advice = "Give the "
                + (words.ofPbs() ? "queue a short resources_default.walltime" : "partition a short DefaultTime")
                + ", so that users state a limit of their own.";
        return Stream.of(new Finding(Kind.MAXIMUM_LIMITS, evidence, atMost, NodeSet.EMPTY, advice, List.of()));
    }
}
