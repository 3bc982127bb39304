package org.slipway.model.explain.doctor;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Disagreement;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Findings about a scheduler that is wrong about the machine, from its books and from what it goes on to do. */
record FaultChecks(Run run, Plan plan, Words words) implements Checks {
    /** A failed start may be tried again only after an hour's deferral. */
    private static final long AHEAD = 3 * Times.HOUR;

    private static final long PROBE_STEP = 7 * Times.MINUTE;
    private static final int PROBES = 3;
    private static final long SLOW_MICROS = 1_000_000;

    /** With the run continued far enough for these checks, if there is a fault to see. */
    static FaultChecks ahead(Run run, Plan plan, RunCache runs) {
        long until = probeFrom(run, plan) + AHEAD;
        boolean enough = run.snapshot().faults().isEmpty() || run.reached() >= until;
        return new FaultChecks(enough ? run : runs.of(run.scenario()).runUntil(until), plan, new Words(run));
    }

    private static long probeFrom(Run run, Plan plan) {
        return run.snapshot().faults().stream()
                .flatMap(fault -> fault instanceof Fault.StuckNodes stuck ? Stream.of(stuck) : Stream.of())
                .filter(stuck -> stuck.end() > plan.at())
                .mapToLong(stuck -> Math.max(plan.at(), stuck.start()))
                .min()
                .orElse(plan.at());
    }

    Stream<Finding> oversized() {
        Map<Integer, StateMismatch> books = new HashMap<>();
        for (StateMismatch mismatch : run.mismatches(plan)) {
            Optional.ofNullable(mismatch.real()).ifPresent(slot -> books.put(slot.job(), mismatch));
        }
        return plan.running().stream()
                .filter(slot -> job(slot.job()).running() != null && !words.onTorus())
                .flatMap(slot -> oversized(slot, Optional.ofNullable(books.get(slot.job()))).stream());
    }

    /** Slurm rounds a job's cores up to whole cores, sockets or nodes, so only Maui's count of them tells anything. */
    private Optional<Finding> oversized(Plan.Slot slot, Optional<StateMismatch> mismatch) {
        String id = words.id(slot.job());
        Request request = job(slot.job()).request();
        Allocation held =
                mismatch.map(StateMismatch::believed).map(Booking::allocation).orElse(slot.allocation());
        int hosts = held.nodes().size();
        long cores = held.total(Resource.CORES);
        boolean exact = MauiSettings.orders(policy())
                && !request.need().exclusive()
                && !run.snapshot().wholeNodes();
        long due = exact ? request.cores() : slot.allocation().total(Resource.CORES);
        if (hosts <= request.maxNodes() && cores <= due) {
            return Optional.empty();
        }
        String evidence = "The scheduler has job " + id + " on " + Phrases.count(hosts, "host") + " with "
                + Phrases.count(cores, "task") + ", against "
                + (request.minNodes() == request.maxNodes() ? Phrases.count(request.minNodes(), "host") + " and " : "")
                + Phrases.count(request.cores(), "task") + " asked for.";
        NodeSet extra = mismatch.map(StateMismatch::phantomNodes).orElse(NodeSet.EMPTY);
        if (!extra.isEmpty()) {
            evidence += " That keeps whole-node jobs off " + words.nodes(extra) + " for another "
                    + Durations.brief(slot.end() - plan.at()) + ".";
        }
        Fault.Kind kind = mismatch.map(one -> one.fault().kind()).orElse(null);
        List<Edit> remedy = kind == null
                ? List.of()
                : kind == Fault.Kind.CONDENSED_HOST_LIST
                        ? List.of(new FaultEdit.Repair(kind, ""), new FaultEdit.Repair(kind, id))
                        : List.of(new FaultEdit.Repair(kind, id));
        String advice = kind == Fault.Kind.FULL_NODE ? Advice.RELOAD : Advice.HOST_LISTS;
        return Optional.of(
                new Finding(Kind.OVERSIZED_ALLOCATION, evidence, List.of(slot.job()), extra, advice, remedy));
    }

    private static List<Edit> repair(Fault.Kind kind) {
        return List.of(new FaultEdit.Repair(kind, ""));
    }

    /** Hosts that a job is only believed to have are reported as its allocation. */
    Optional<Finding> disagreements() {
        List<Disagreement> all = Disagreement.of(run, plan).stream()
                .filter(one -> one.mismatch().fault().kind() == Fault.Kind.FULL_NODE)
                .toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        String evidence = all.stream()
                .limit(3)
                .map(one -> "On " + words.nodes(one.nodes()) + " the scheduler believes that " + one.believed()
                        + ", and the resource manager says that " + one.real() + ".")
                .collect(Collectors.joining(" "));
        List<Integer> jobs = all.stream().map(Disagreement::job).distinct().toList();
        NodeSet nodes = NodeSet.unionOf(all.stream().map(Disagreement::nodes));
        return Optional.of(new Finding(
                Kind.NODE_DISAGREEMENT, evidence, jobs, nodes, Advice.RELOAD, repair(Fault.Kind.FULL_NODE)));
    }

    Optional<Finding> repeatedRefusals() {
        Map<Integer, List<Refusal>> byJob = run.refusals().stream()
                .filter(refusal -> Math.abs(refusal.at() - plan.at()) <= AHEAD && yetToStart(refusal.job()))
                .collect(Collectors.groupingBy(Refusal::job, LinkedHashMap::new, Collectors.toList()));
        byJob.values().removeIf(refusals -> times(refusals) < 2);
        List<Integer> jobs = List.copyOf(byJob.keySet());
        return byJob.values().stream().findFirst().map(first -> {
            NodeSet nodes =
                    NodeSet.unionOf(first.stream().map(one -> one.allocation().nodes()));
            String evidence = "Job " + words.id(jobs.get(0)) + " is started on " + words.nodes(nodes)
                    + (words.onTorus() ? " and its block discarded " : " and refused ")
                    + Phrases.count(times(first), "time") + " from "
                    + time(first.get(0).at()) + " to "
                    + time(first.get(first.size() - 1).at())
                    + ", since jobs hold more there than the scheduler knows."
                    + (jobs.size() > 1 ? " The same befalls " + words.jobs(jobs.subList(1, jobs.size())) + "." : "");
            List<String> ids = jobs.stream().filter(this::listed).map(words::id).toList();
            List<Edit> remedy = words.onTorus() ? hold(jobs.get(0)) : Advice.elsewhere(run.snapshot(), ids);
            String advice = words.onTorus() ? Advice.HOLD : Advice.ELSEWHERE;
            return new Finding(Kind.REPEATED_FAILED_START, evidence, jobs, nodes, advice, remedy);
        });
    }

    private boolean yetToStart(int job) {
        long start = run.start(run.tasks().first(job));
        return start == Times.NONE || start > plan.at();
    }

    private static long times(List<Refusal> refusals) {
        return refusals.stream().map(Refusal::at).distinct().count();
    }

    Optional<Finding> shortPass() {
        List<Integer> tried = waiting(reason -> reason.wantsNodes() || reason == Reason.REFUSED);
        if (tried.size() < 2) {
            return Optional.empty();
        }
        List<Integer> rest = tried.subList(1, tried.size());
        String evidence = "The pass ends with the failed start of job " + words.id(tried.get(0))
                + ", so it never gets to " + words.jobs(rest) + ", and the machine drains.";
        return plan.entry(tried.get(0))
                .filter(first -> first.reason() == Reason.REFUSED && rest.equals(waiting(Reason.NOT_TESTED::equals)))
                .map(first ->
                        new Finding(Kind.SHORT_PASS, evidence, tried, first.nodes(), Advice.HOLD, hold(first.job())));
    }

    /** Looks at some later plans for a promise that is as far off in each. */
    Optional<Finding> recedingPromise() {
        if (run.snapshot().faults().isEmpty()) {
            return Optional.empty();
        }
        List<Plan> probes = IntStream.range(0, PROBES)
                .mapToObj(probe -> run.planAt(probeFrom(run, plan) + probe * PROBE_STEP))
                .toList();
        Plan first = probes.get(0);
        Predicate<Plan.Slot> recedes = slot -> probes.stream()
                .allMatch(probe -> probe.promises()
                        .anyMatch(later -> later.task() == slot.task()
                                && later.start() - probe.at() == slot.start() - first.at()));
        return first.promises().filter(recedes).findFirst().map(slot -> {
            NodeSet phantom = NodeSet.unionOf(run.mismatches(first).stream().map(StateMismatch::phantomNodes));
            NodeSet nodes = phantom.intersection(slot.nodes());
            String evidence = "From " + time(first.at()) + " on, the start of job "
                    + words.id(slot.job()) + " is always " + Durations.brief(slot.start() - first.at()) + " away"
                    + (nodes.isEmpty() ? "" : ", since " + words.nodes(nodes) + " is never offered sooner")
                    + ". Any shorter job passes it.";
            List<Edit> remedy = repair(Fault.Kind.SLIPPING_RESERVATION);
            return new Finding(Kind.RECEDING_PROMISE, evidence, List.of(slot.job()), nodes, Advice.NODE_STATE, remedy);
        });
    }

    Optional<Finding> slowTests() {
        return plan.waiting().stream()
                .flatMap(entry -> run.testCost(plan, entry).map(cost -> Map.entry(entry.job(), cost)).stream())
                .max(Comparator.comparingLong(slow -> slow.getValue().micros()))
                .filter(slow -> slow.getValue().micros() >= SLOW_MICROS)
                .map(slow -> slowTests(slow.getKey(), slow.getValue()));
    }

    private Finding slowTests(int job, TestCost cost) {
        String evidence = "Job " + words.id(job) + " holds up the pass. " + Words.cost(cost);
        List<Edit> counted = listed(job) && cost.tests() > 1 ? Advice.counted(job(job)) : List.of();
        List<Edit> remedy = counted.isEmpty() ? repair(Fault.Kind.SLOW_CONSTRAINT) : counted;
        String advice = counted.isEmpty() ? Advice.UPGRADE : Advice.COUNT;
        return new Finding(Kind.SLOW_TESTS, evidence, List.of(job), NodeSet.EMPTY, advice, remedy);
    }
}
