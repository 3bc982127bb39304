package org.slipway.model.explain.doctor;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slipway.model.explain.Words;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.Times;

/** Makes a finding's remedy as "Try it" does, at the snapshot's time, and looks again at the same instant. */
record RemedyTrial(Run run, Plan plan, List<Finding> found) {
    /** A later instant means playing the run again for each remedy, which is not done for more tasks than this. */
    private static final int MOST_REPLAYED = 20_000;

    static Finding ofLogged(Finding finding) {
        return finding.remedy().isEmpty()
                ? finding
                : finding.tried(finding.jobs(), "The evidence is in the logs, which no edit changes.");
    }

    Finding of(Finding finding) {
        if (finding.remedy().isEmpty()) {
            return finding;
        }
        if (plan.at() > run.begin() && run.tasks().count() > MOST_REPLAYED) {
            return finding.tried(
                    finding.jobs(), "The remedy was not tried, since that means playing the whole run again.");
        }
        Scenario remedied;
        try {
            remedied = run.scenario().withAll(finding.remedy());
        } catch (BadInputException e) {
            // It names a job that only a later edit brings, for example.
            return finding.advising(finding.advice());
        }
        // A cache of its own, so that trials push no scenario of the user's out of theirs.
        RunCache runs = new RunCache();
        Run after = runs.of(remedied).runUntil(plan.at());
        Plan then = after.planAt(plan.at());
        Words words = new Words(run);
        Set<String> named = Doctor.examine(after, then, List.of(), runs).stream()
                .filter(again -> again.kind() == finding.kind())
                .flatMap(again -> again.jobs().stream())
                .map(new Words(after)::id)
                .collect(Collectors.toCollection(HashSet::new));
        if (finding.kind() == Finding.Kind.NEAR_MISS) {
            // Only the first is given the hole. The others no longer miss it narrowly, but they gain nothing.
            finding.jobs().stream()
                    .filter(job -> !job.equals(finding.jobs().get(0)) || start(then, job) >= start(plan, job))
                    .map(words::id)
                    .forEach(named::add);
        }
        List<Integer> left = finding.jobs().stream()
                .filter(job -> named.contains(words.id(job)))
                .toList();
        found.stream()
                .filter(other -> other.kind() == finding.kind() || other.kind() == Finding.Kind.UNPLANNED)
                .forEach(other -> other.jobs().forEach(job -> named.remove(words.id(job))));
        return finding.tried(left, outcome(finding.jobs().size(), left, named.size(), words));
    }

    private static long start(Plan plan, int job) {
        return plan.entry(job)
                .map(Plan.Entry::start)
                .filter(start -> start != Times.NONE)
                .orElse(Times.FOREVER);
    }

    private static String outcome(int listed, List<Integer> left, int others, Words words) {
        String own = left.isEmpty()
                ? "The remedy clears this for "
                        + (listed == 1 ? "the job." : "all " + Phrases.count(listed, "job") + ".")
                : "With the remedy, this is left for "
                        + (listed == 1 ? "" : Phrases.count(left.size()) + " of " + Phrases.count(listed) + ": ")
                        + words.jobs(left) + ".";
        return own + (others > 0 ? " The same is then found for " + Phrases.count(others, "other job") + "." : "");
    }
}
