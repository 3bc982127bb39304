package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Findings about settings that do not suit the queue. */
record PolicyChecks(Run run, Plan plan, Words words) {
    private static final int FEWEST_JOBS = 10;
    private static final double NEARLY_ALL = 0.8;

    private Policy policy() {
        return run.snapshot().policy();
    }

    private Job job(int job) {
        return run.tasks().job(job);
    }

    private List<Integer> skipped(Reason reason) {
        return plan.waiting().stream()
                .filter(entry -> entry.reason() == reason)
                .map(Plan.Entry::job)
                .toList();
    }

    /** Those that are running, or waiting for nodes. */
    private Stream<Integer> active() {
        return Stream.concat(
                        plan.running().stream().map(Plan.Slot::job),
                        plan.waiting().stream()
                                .filter(entry -> entry.reason().wantsNodes()
                                        || !entry.slots().isEmpty())
                                .map(Plan.Entry::job))
                .distinct();
    }

    Stream<Finding> shortWindow() {
        long window = policy().get(Settings.WINDOW);
        List<Integer> beyond = skipped(Reason.BEYOND_WINDOW);
        return active()
                .max(Comparator.comparingLong(job -> job(job).limit()))
                .filter(job -> policy().get(Settings.BACKFILL) && job(job).limit() > window)
                .map(longest -> new Finding(
                        Finding.Kind.SHORT_WINDOW,
                        "The window is " + Durations.brief(window) + ", and job " + words.id(longest) + " may run for "
                                + Durations.brief(job(longest).limit())
                                + ". A job that waits for its nodes gets no promise, and can starve"
                                + (beyond.isEmpty()
                                        ? "."
                                        : "; " + words.jobs(beyond) + (beyond.size() == 1 ? " is" : " are")
                                                + " beyond the window now."),
                        Stream.concat(beyond.stream(), Stream.of(longest))
                                .distinct()
                                .toList(),
                        NodeSet.EMPTY,
                        "Make the window at least as long as the longest limit.",
                        List.of(new PolicyEdit.Change(Settings.WINDOW.is(
                                Math.min(Times.YEAR, Times.ceiling(job(longest).limit(), Times.HOUR)))))))
                .stream();
    }

    Stream<Finding> deepQueue() {
        List<Integer> untested = skipped(Reason.NOT_TESTED);
        if (untested.isEmpty()) {
            return Stream.of();
        }
        long tests = Times.ceiling(
                plan.waiting().stream()
                        .mapToLong(entry -> Math.min(entry.tasks(), policy().get(Settings.ARRAY_PROMISES) + 1)
                                * Math.max(1, job(entry.job()).partitions().size()))
                        .sum(),
                100);
        List<Setting.Value<?>> raised = new ArrayList<>();
        if (policy().get(Settings.JOBS_TESTED) < tests) {
            raised.add(Settings.JOBS_TESTED.is(tests));
        }
        if (SlurmSettings.usesSlurmTable(policy())) {
            // Each promise can cut the table twice.
            long slices = policy().get(SlurmSettings.TABLE_SIZE) > 0
                    ? policy().get(SlurmSettings.TABLE_SIZE)
                    : Math.max(tests, policy().get(Settings.JOBS_TESTED));
            if (slices < 2 * tests) {
                raised.add(SlurmSettings.TABLE_SIZE.is(2 * tests));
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
            if (seconds
                    > (policy().get(SlurmSettings.PASS_TIME) > 0
                            ? policy().get(SlurmSettings.PASS_TIME)
                            : Math.max(1, policy().get(SlurmSettings.INTERVAL)))) {
                raised.add(SlurmSettings.PASS_TIME.is(Math.min(Times.DAY, seconds)));
            }
        }
        return Stream.of(new Finding(
                Finding.Kind.DEEP_QUEUE,
                Phrases.count(untested.size()) + " of "
                        + Phrases.count(plan.waiting().size(), "waiting job") + (untested.size() == 1 ? " is" : " are")
                        + " never tested, from job " + words.id(untested.get(0))
                        + " on. Such a job is neither promised nor backfilled, however well it would fit.",
                untested,
                NodeSet.EMPTY,
                "Let the pass reach the end of the queue. That costs the controller time.",
                raised.stream().<Edit>map(PolicyEdit.Change::new).toList()));
    }

    Stream<Finding> maximumLimits() {
        Map<Partition, List<Integer>> byPartition = new LinkedHashMap<>();
        active().forEach(job -> run.snapshot().partitionsOf(job(job)).stream()
                .limit(1)
                .forEach(partition -> byPartition
                        .computeIfAbsent(partition, key -> new ArrayList<>())
                        .add(job)));
        return byPartition.entrySet().stream().flatMap(group -> {
            long most = Math.min(group.getKey().maxTime(), Times.YEAR);
            List<Integer> atMost = group.getValue().stream()
                    .filter(job -> job(job).limit() >= most)
                    .toList();
            return group.getValue().size() < FEWEST_JOBS
                            || atMost.size() < NEARLY_ALL * group.getValue().size()
                    ? Stream.of()
                    : Stream.of(new Finding(
                            Finding.Kind.MAXIMUM_LIMITS,
                            Phrases.count(atMost.size()) + " of "
                                    + Phrases.count(group.getValue().size(), "job") + " in partition "
                                    + group.getKey().name()
                                    + (most == Times.YEAR
                                            ? " have no time limit"
                                            : " ask for its maximum, " + Durations.brief(most))
                                    + ". Backfill then has no short job to put in a hole, and every estimate is a worst case.",
                            atMost,
                            NodeSet.EMPTY,
                            "Give the partition a short DefaultTime, so that users state a limit of their own.",
                            List.of()));
        });
    }
}
