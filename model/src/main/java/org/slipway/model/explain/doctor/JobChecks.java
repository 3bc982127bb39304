package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Dependency;

/** Findings about particular jobs. */
record JobChecks(Run run, Plan plan, Words words) implements Checks {

    /** A job that is in doubt is never said to wait for ever, since its owner might cancel it. */
    Stream<Finding> neverRun(IntFunction<String> doubts) {
        Map<Reason, List<Integer>> certain = new EnumMap<>(Reason.class);
        Map<Reason, List<Integer>> doubtful = new EnumMap<>(Reason.class);
        for (int job = 0; job < run.snapshot().jobs().size(); job++) {
            Reason reason = job(job).running() != null || job(job).gates().held() ? null : forGood(job);
            if (reason != null) {
                (doubts.apply(job).isEmpty() ? certain : doubtful)
                        .computeIfAbsent(reason, key -> new ArrayList<>())
                        .add(job);
            }
        }
        return Stream.concat(
                certain.entrySet().stream().map(group -> neverRun(group.getKey(), group.getValue())),
                doubtful.entrySet().stream().map(group -> unplanned(group.getKey(), group.getValue())));
    }

    private Finding unplanned(Reason reason, List<Integer> jobs) {
        String evidence =
                "As far as Slipway models the site, " + words.jobs(jobs) + " cannot run. " + cause(reason, jobs);
        return new Finding(Kind.UNPLANNED, evidence, jobs, NodeSet.EMPTY, Advice.ASK_FIRST, List.of());
    }

    private String cause(Reason reason, List<Integer> jobs) {
        String first = Why.of(run, plan, jobs.get(0))
                .filter(why -> why.diagnosis().reason() == reason)
                .map(Why::sentence)
                .orElse(words.sentence(reason));
        return (jobs.size() > 1 ? "Take job " + words.id(jobs.get(0)) + ". " : "") + first;
    }

    private @Nullable Reason forGood(int job) {
        Reason barred = run.barred(job);
        Dependency dependency = job(job).gates().dependency();
        Predicate<Dependency.Condition> impossible = condition -> condition.kind() == Dependency.Kind.IMPOSSIBLE;
        if (barred != null && barred != Reason.NODES_DOWN) {
            return barred;
        }
        if (dependency.anyOf()
                ? dependency.conditions().stream().allMatch(impossible)
                : dependency.conditions().stream().anyMatch(impossible)) {
            return Reason.DEPENDENCY;
        }
        if (job(job).gates().licences().keySet().stream()
                .anyMatch(licence -> needs(job, licence) > licences().getOrDefault(licence, Integer.MAX_VALUE))) {
            return Reason.LICENCES;
        }
        return run.violationWhenAlone(job).map(LimitViolation::reason).orElse(null);
    }

    private Finding neverRun(Reason reason, List<Integer> jobs) {
        String evidence = Phrases.capitalised(words.jobs(jobs)) + " will wait for ever. " + cause(reason, jobs);
        boolean tooLong = reason == Reason.PARTITION_LIMIT;
        String advice = tooLong
                ? "Cut the time limit to what the " + words.partition() + " allows."
                : "Change the request or what refuses it, or cancel the job.";
        List<Edit> remedy = tooLong ? jobs.stream().map(this::cutLimit).toList() : List.of();
        return new Finding(Kind.NEVER_RUNS, evidence, jobs, NodeSet.EMPTY, advice, remedy);
    }

    private Edit cutLimit(int job) {
        long most = partitions(job).stream().mapToLong(Partition::maxTime).max().orElseThrow();
        return new JobEdit.SetLimit(words.id(job), most);
    }

    private Map<String, Integer> licences() {
        return run.snapshot().cluster().licences();
    }

    Stream<Finding> starvedOfLicences() {
        return licences().entrySet().stream()
                .flatMap(stock -> waiting(Reason.LICENCES::equals).stream()
                        .flatMap(job -> starved(job, stock.getKey(), stock.getValue()).stream())
                        .limit(1));
    }

    private int needs(int job, String licence) {
        return job(job).gates().licences().getOrDefault(licence, 0);
    }

    /** What is free when there is first enough for a taker of so many, as the running jobs end. */
    private int freeForTaker(String licence, int free, int taken) {
        Map<Long, Integer> returns = plan.running().stream()
                .collect(Collectors.toMap(
                        Plan.Slot::end, slot -> needs(slot.job(), licence), Integer::sum, TreeMap::new));
        int then = free;
        for (int returned : returns.values()) {
            then += then < taken ? returned : 0;
        }
        return then;
    }

    /** Smaller takers have started since the job began to wait, have a promise behind it, or will be served before enough are free for it. */
    private Optional<Finding> starved(int job, String licence, int stock) {
        int needed = needs(job, licence);
        int used = plan.running().stream()
                .mapToInt(slot -> needs(slot.job(), licence))
                .sum();
        if (needed > stock || needed <= stock - used) {
            return Optional.empty();
        }
        Stream<Plan.Slot> since =
                plan.running().stream().filter(slot -> job(slot.job()).submit() > job(job).submit());
        Map<Integer, Boolean> servedFirst = new HashMap<>();
        boolean planned = Settings.plansLicences(policy());
        Predicate<Plan.Entry> passes = other -> !planned
                && other.reason() == Reason.LICENCES
                && servedFirst.computeIfAbsent(
                        needs(other.job(), licence), taken -> freeForTaker(licence, stock - used, taken) < needed);
        Stream<Plan.Entry> behind = plan.waiting().stream()
                .dropWhile(other -> other.job() != job)
                .filter(other -> !other.slots().isEmpty() || passes.test(other));
        List<Integer> takers = Stream.concat(since.map(Plan.Slot::job), behind.map(Plan.Entry::job))
                .filter(other -> needs(other, licence) > 0 && needs(other, licence) < needed)
                .distinct()
                .toList();
        if (takers.size() < 2) {
            return Optional.empty();
        }
        boolean unplanned = Settings.PLAN_LICENCES.applies().test(policy()) && !planned;
        String evidence = "Job " + words.id(job) + " needs " + Phrases.count(needed, licence + " licence")
                + " at once, and none is kept for it, while " + words.jobs(takers)
                + " came after it and get them in smaller numbers.";
        List<Integer> jobs = Stream.concat(Stream.of(job), takers.stream()).toList();
        String advice = planned
                ? "Backfill plans licences, but finds no start for this job. Limit how many the others may hold, or reserve some for it."
                : "Let backfill plan licences as it plans nodes.";
        List<Edit> remedy = unplanned ? List.of(new PolicyEdit.Change(Settings.PLAN_LICENCES.is(true))) : List.of();
        return Optional.of(new Finding(Kind.LICENCE_STARVED, evidence, jobs, NodeSet.EMPTY, advice, remedy));
    }
}
