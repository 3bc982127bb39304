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
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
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
record JobChecks(Run run, Plan plan, Words words) {
    /** A job only just misses a window if it would fit with this share of its limit. */
    private static final double NEARLY = 0.8;

    private Job job(int job) {
        return run.tasks().job(job);
    }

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
        if (job(job).gates().licences().entrySet().stream()
                .anyMatch(licence -> licence.getValue()
                        > run.snapshot().cluster().licences().getOrDefault(licence.getKey(), Integer.MAX_VALUE))) {
            return Reason.LICENCES;
        }
        return run.violationWhenAlone(job).map(LimitViolation::reason).orElse(null);
    }

    private Finding neverRun(Reason reason, List<Integer> jobs) {
        String first = Why.of(run, plan, jobs.get(0))
                .filter(why -> why.turn().reason() == reason)
                .map(Why::sentence)
                .orElse(reason.sentence());
        boolean tooLong = reason == Reason.PARTITION_LIMIT;
        return new Finding(
                Finding.Kind.NEVER_RUNS,
                Phrases.capitalised(words.jobs(jobs)) + " will wait for ever. "
                        + (jobs.size() > 1 ? "Take job " + words.id(jobs.get(0)) + ". " : "") + first,
                jobs,
                NodeSet.EMPTY,
                tooLong
                        ? "Cut the time limit to what the partition allows."
                        : "Change the request or what refuses it, or cancel the job.",
                !tooLong
                        ? List.of()
                        : jobs.stream()
                                .<Edit>map(job -> new JobEdit.SetLimit(
                                        words.id(job),
                                        run.snapshot().partitionsOf(job(job)).stream()
                                                .mapToLong(Partition::maxTime)
                                                .max()
                                                .orElseThrow()))
                                .toList());
    }

    Stream<Finding> starvedOfLicences() {
        return run.snapshot().cluster().licences().keySet().stream()
                .flatMap(licence -> plan.waiting().stream()
                        .filter(entry -> entry.reason() == Reason.LICENCES
                                && needs(entry.job(), licence)
                                        <= run.snapshot().cluster().licences().getOrDefault(licence, 0))
                        .flatMap(entry -> starved(entry, licence).stream())
                        .limit(1));
    }

    private int needs(int job, String licence) {
        return job(job).gates().licences().getOrDefault(licence, 0);
    }

    /** Smaller takers are those that have started since the job began to wait, or that stand behind it with a promise. */
    private Optional<Finding> starved(Plan.Entry entry, String licence) {
        Job starved = job(entry.job());
        int needed = needs(entry.job(), licence);
        int free = run.snapshot().cluster().licences().getOrDefault(licence, 0)
                - plan.running().stream()
                        .mapToInt(slot -> needs(slot.job(), licence))
                        .sum();
        List<Integer> takers = Stream.concat(
                        plan.running().stream().filter(slot -> job(slot.job()).submit() > starved.submit()),
                        plan.waiting().stream()
                                .dropWhile(other -> other.job() != entry.job())
                                .flatMap(other -> other.slots().stream()))
                .map(Plan.Slot::job)
                .filter(other -> needs(other, licence) > 0 && needs(other, licence) < needed)
                .distinct()
                .toList();
        if (takers.size() < 2 || needed <= free) {
            return Optional.empty();
        }
        Policy policy = run.snapshot().policy();
        return Optional.of(new Finding(
                Finding.Kind.LICENCE_STARVED,
                "Job " + starved.id() + " needs " + Phrases.count(needed, licence + " licence")
                        + " at once, and none is kept for it, while " + words.jobs(takers)
                        + " came after it and get them in smaller numbers.",
                Stream.concat(Stream.of(entry.job()), takers.stream()).toList(),
                NodeSet.EMPTY,
                "Let backfill plan licences as it plans nodes.",
                Settings.PLAN_LICENCES.applies().test(policy) && !policy.get(Settings.PLAN_LICENCES)
                        ? List.of(new PolicyEdit.Change(Settings.PLAN_LICENCES.is(true)))
                        : List.of()));
    }

    Stream<Finding> nearMisses() {
        return AdvanceReservation.seenAt(plan.at(), run.begin(), run.snapshot().occurrences()).stream()
                .filter(one -> one.maintenance() && one.start() > plan.at())
                .min(Comparator.comparingLong(AdvanceReservation::start))
                .flatMap(this::nearMisses)
                .stream();
    }

    private Optional<Finding> nearMisses(AdvanceReservation window) {
        Map<Integer, Long> shorter = new LinkedHashMap<>();
        for (Plan.Entry entry : plan.waiting()) {
            Job job = job(entry.job());
            long limit = Times.ceiling((long) (NEARLY * job.shortestLimit()), Times.MINUTE);
            if (entry.reason().wantsNodes()
                    && (entry.slots().isEmpty() || entry.start() >= window.end())
                    && plan.at() + limit <= window.start()
                    && entry.job() < run.snapshot().jobs().size()
                    && run.snapshot().partitionsOf(job).stream()
                            .anyMatch(partition -> partition.nodes().intersects(window.nodes()))) {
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
        return shorter.entrySet().stream()
                .findFirst()
                .map(first -> new Finding(
                        Finding.Kind.NEAR_MISS,
                        Phrases.capitalised(words.jobs(jobs)) + " cannot end before " + window.name() + " begins at "
                                + words.time(window.start(), plan.at())
                                + ", but would with at most a fifth off the limit. Job " + words.id(first.getKey())
                                + " asks for "
                                + Durations.brief(job(first.getKey()).shortestLimit()) + ", and there is room for "
                                + Durations.brief(first.getValue()) + ".",
                        jobs,
                        NodeSet.EMPTY,
                        "Ask whether job " + words.id(first.getKey())
                                + " can do with less, or has a --time-min to give.",
                        List.of(new JobEdit.SetLimit(words.id(first.getKey()), first.getValue()))));
    }
}
