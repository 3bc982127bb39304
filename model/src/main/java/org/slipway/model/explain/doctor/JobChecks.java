package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Job;

/** Findings about particular jobs. */
record JobChecks(Run run, Plan plan, Words words) implements Checks {
    /** A job only just misses a window if it would fit with this share of its limit. */
    private static final double NEARLY = 0.8;

    Stream<Finding> neverRun() {
        Map<Reason, List<Integer>> byReason = new EnumMap<>(Reason.class);
        for (int job = 0; job < run.snapshot().jobs().size(); job++) {
            Reason reason = job(job).running() != null || job(job).gates().held() ? null : forGood(job);
            if (reason != null) {
                byReason.computeIfAbsent(reason, key -> new ArrayList<>()).add(job);
            }
        }
        return byReason.entrySet().stream().map(group -> neverRun(group.getKey(), group.getValue()));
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
        String first = Why.of(run, plan, jobs.get(0))
                .filter(why -> why.diagnosis().reason() == reason)
                .map(Why::sentence)
                .orElse(reason.sentence());
        String evidence = Phrases.capitalised(words.jobs(jobs)) + " will wait for ever. "
                + (jobs.size() > 1 ? "Take job " + words.id(jobs.get(0)) + ". " : "") + first;
        boolean tooLong = reason == Reason.PARTITION_LIMIT;
        String advice = tooLong
                ? "Cut the time limit to what the partition allows."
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

    /** Smaller takers are those that have started since the job began to wait, or that stand behind it with a promise. */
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
        Stream<Plan.Entry> behind = plan.waiting().stream().dropWhile(other -> other.job() != job);
        List<Integer> takers = Stream.concat(since, behind.flatMap(other -> other.slots().stream()))
                .map(Plan.Slot::job)
                .filter(other -> needs(other, licence) > 0 && needs(other, licence) < needed)
                .distinct()
                .toList();
        if (takers.size() < 2) {
            return Optional.empty();
        }
        boolean unplanned = Settings.PLAN_LICENCES.applies().test(policy()) && !policy().get(Settings.PLAN_LICENCES);
        String evidence = "Job " + words.id(job) + " needs " + Phrases.count(needed, licence + " licence")
                + " at once, and none is kept for it, while " + words.jobs(takers)
                + " came after it and get them in smaller numbers.";
        List<Integer> jobs = Stream.concat(Stream.of(job), takers.stream()).toList();
        String advice = "Let backfill plan licences as it plans nodes.";
        List<Edit> remedy = unplanned ? List.of(new PolicyEdit.Change(Settings.PLAN_LICENCES.is(true))) : List.of();
        return Optional.of(new Finding(Kind.LICENCE_STARVED, evidence, jobs, NodeSet.EMPTY, advice, remedy));
    }

    Optional<Finding> nearMisses() {
        return run.reservationsAt(plan.at()).stream()
                .filter(one -> one.maintenance() && one.start() > plan.at())
                .min(Comparator.comparingLong(AdvanceReservation::start))
                .flatMap(this::nearMisses);
    }

    private Optional<Finding> nearMisses(AdvanceReservation window) {
        Map<Integer, Long> shorter = new LinkedHashMap<>();
        for (Plan.Entry entry : plan.waiting()) {
            Job job = job(entry.job());
            long limit = Times.ceiling((long) (NEARLY * job.shortestLimit()), Times.MINUTE);
            if (entry.reason().wantsNodes()
                    && (entry.slots().isEmpty() || entry.start() >= window.end())
                    && plan.at() + limit <= window.start()
                    && listed(entry.job())
                    && mayUse(entry.job(), window.nodes())) {
                shorter.put(entry.job(), limit);
            }
        }
        Map<Integer, Long> starts = shorter.isEmpty() ? Map.of() : ShorterLimitProbe.starts(run, plan.at(), shorter);

        shorter.replaceAll((job, limit) -> {
            long room = Times.floor(window.start() - starts.getOrDefault(job, window.start()), Times.MINUTE);
            return room >= limit && room < job(job).shortestLimit() ? room : 0;
        });
        shorter.values().removeIf(limit -> limit == 0);
        List<Integer> jobs = List.copyOf(shorter.keySet());
        return shorter.entrySet().stream().findFirst().map(first -> {
            Job job = job(first.getKey());
            String evidence = Phrases.capitalised(words.jobs(jobs)) + " cannot end before " + window.name()
                    + " begins at " + time(window.start())
                    + ", but would with at most a fifth off the limit. Job " + job.id() + " asks for "
                    + Durations.brief(job.shortestLimit()) + ", and there is room for "
                    + Durations.brief(first.getValue()) + ".";
            String advice = "Ask whether job " + job.id() + " can do with less, or has a --time-min to give.";
            Edit cut = new JobEdit.SetLimit(job.id(), first.getValue());
            return new Finding(Kind.NEAR_MISS, evidence, jobs, NodeSet.EMPTY, advice, List.of(cut));
        });
    }
}
