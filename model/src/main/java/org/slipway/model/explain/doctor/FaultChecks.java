package org.slipway.model.explain.doctor;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Disagreement;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.sim.fault.StateMismatch;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** Findings about a scheduler that is wrong about the machine, from its books and from what it goes on to do. */
record FaultChecks(Run run, Plan plan, Words words) {
    /** A failed start may be tried again only after an hour's deferral. */
    private static final long AHEAD = 3 * Times.HOUR;

    private static final long PROBE_STEP = 7 * Times.MINUTE;
    private static final int PROBES = 3;
    private static final long SLOW_MICROS = 1_000_000;

    /** With the run continued far enough for these checks, if there is a fault to see. */
    static FaultChecks ahead(Run run, Plan plan, RunCache runs) {
        long until = probeFrom(run, plan) + AHEAD;
        return new FaultChecks(
                run.snapshot().faults().isEmpty() || run.reached() >= until
                        ? run
                        : runs.of(run.scenario()).runUntil(until),
                plan,
                new Words(run));
    }

    private static long probeFrom(Run run, Plan plan) {
        return run.snapshot().faults().stream()
                .flatMap(fault -> fault instanceof Fault.StuckNodes stuck && stuck.end() > plan.at()
                        ? Stream.of(stuck)
                        : Stream.of())
                .mapToLong(stuck -> Math.max(plan.at(), stuck.start()))
                .min()
                .orElse(plan.at());
    }

    private Job job(int job) {
        return run.tasks().job(job);
    }

    Stream<Finding> oversized() {
        Map<Integer, StateMismatch> books = new HashMap<>();
        run.mismatches(plan)
                .forEach(mismatch ->
                        Optional.ofNullable(mismatch.real()).ifPresent(slot -> books.put(slot.job(), mismatch)));
        return plan.running().stream()
                .filter(slot -> job(slot.job()).running() != null
                        && run.snapshot().cluster().torus() == null)
                .flatMap(slot -> oversized(slot, Optional.ofNullable(books.get(slot.job()))).stream());
    }

    /** Slurm rounds a job's cores up to whole cores, sockets or nodes, so only Maui's count of them tells anything. */
    private Optional<Finding> oversized(Plan.Slot slot, Optional<StateMismatch> mismatch) {
        Job job = job(slot.job());
        Allocation held =
                mismatch.map(StateMismatch::believed).map(Booking::allocation).orElse(slot.allocation());
        long cores = held.total(Resource.CORES);
        boolean exact = MauiSettings.orders(run.snapshot().policy())
                && !job.request().need().exclusive()
                && !run.snapshot().wholeNodes();
        if (held.nodes().size() <= job.request().maxNodes()
                && cores <= (exact ? job.request().cores() : slot.allocation().total(Resource.CORES))) {
            return Optional.empty();
        }
        NodeSet extra = mismatch.map(StateMismatch::phantomNodes).orElse(NodeSet.EMPTY);
        return Optional.of(new Finding(
                Finding.Kind.OVERSIZED_ALLOCATION,
                "The scheduler has job " + job.id() + " on "
                        + Phrases.count(held.nodes().size(), "host") + " with " + Phrases.count(cores, "task")
                        + ", against "
                        + (job.request().minNodes() == job.request().maxNodes()
                                ? Phrases.count(job.request().minNodes(), "host") + " and "
                                : "")
                        + Phrases.count(job.request().cores(), "task") + " asked for."
                        + (extra.isEmpty()
                                ? ""
                                : " That keeps whole-node jobs off " + words.nodes(extra) + " for another "
                                        + Durations.brief(slot.end() - plan.at()) + "."),
                List.of(slot.job()),
                extra,
                mismatch.filter(one -> one.fault().kind() == Fault.Kind.FULL_NODE)
                                .isPresent()
                        ? Advice.RELOAD
                        : Advice.HOST_LISTS,
                mismatch.map(StateMismatch::fault).stream()
                        .flatMap(fault -> Stream.<Edit>of(
                                        new FaultEdit.Repair(fault.kind(), ""),
                                        new FaultEdit.Repair(fault.kind(), job.id()))
                                .skip(fault.kind() == Fault.Kind.CONDENSED_HOST_LIST ? 0 : 1))
                        .toList()));
    }

    /** Hosts that a job is only believed to have are reported as its allocation. */
    Stream<Finding> disagreements() {
        List<Disagreement> all = Disagreement.of(run, plan).stream()
                .filter(one -> one.mismatch().fault().kind() == Fault.Kind.FULL_NODE)
                .toList();
        return all.stream()
                .limit(1)
                .map(first -> new Finding(
                        Finding.Kind.NODE_DISAGREEMENT,
                        all.stream()
                                .limit(3)
                                .map(one -> "On " + words.nodes(one.nodes()) + " the scheduler believes that "
                                        + one.believed() + ", and the resource manager says that " + one.real() + ".")
                                .collect(Collectors.joining(" ")),
                        all.stream().map(Disagreement::job).distinct().toList(),
                        all.stream().map(Disagreement::nodes).reduce(NodeSet.EMPTY, NodeSet::union),
                        Advice.RELOAD,
                        List.of(new FaultEdit.Repair(Fault.Kind.FULL_NODE, ""))));
    }

    Stream<Finding> repeatedRefusals() {
        Map<Integer, List<Refusal>> byJob = run.refusals().stream()
                .filter(refusal -> refusal.at() >= plan.at() - AHEAD
                        && refusal.at() <= plan.at() + AHEAD
                        && (run.start(run.tasks().first(refusal.job())) == Times.NONE
                                || run.start(run.tasks().first(refusal.job())) > plan.at()))
                .collect(Collectors.groupingBy(Refusal::job, LinkedHashMap::new, Collectors.toList()));
        byJob.values()
                .removeIf(refusals ->
                        refusals.stream().map(Refusal::at).distinct().count() < 2);
        boolean torus = run.snapshot().cluster().torus() != null;
        return byJob.values().stream().limit(1).map(first -> {
            int job = first.get(0).job();
            NodeSet nodes =
                    first.stream().map(refusal -> refusal.allocation().nodes()).reduce(NodeSet.EMPTY, NodeSet::union);
            return new Finding(
                    Finding.Kind.REPEATED_FAILED_START,
                    "Job " + words.id(job) + " is started on " + words.nodes(nodes)
                            + (torus ? " and its block discarded " : " and refused ")
                            + Phrases.count(
                                    first.stream().map(Refusal::at).distinct().count(), "time") + " from "
                            + words.time(first.get(0).at(), plan.at()) + " to "
                            + words.time(first.get(first.size() - 1).at(), plan.at())
                            + ", since jobs hold more there than the scheduler knows."
                            + (byJob.size() > 1
                                    ? " The same befalls "
                                            + words.jobs(byJob.keySet().stream()
                                                    .skip(1)
                                                    .toList()) + "."
                                    : ""),
                    List.copyOf(byJob.keySet()),
                    nodes,
                    torus ? Advice.HOLD : Advice.ELSEWHERE,
                    torus
                            ? hold(job)
                            : Advice.elsewhere(
                                    run.snapshot(),
                                    byJob.keySet().stream()
                                            .filter(this::listed)
                                            .map(words::id)
                                            .toList()));
        });
    }

    private boolean listed(int job) {
        return job < run.snapshot().jobs().size();
    }

    private List<Edit> hold(int job) {
        return listed(job) ? List.of(new JobEdit.Hold(words.id(job), true)) : List.of();
    }

    Stream<Finding> shortPass() {
        List<Plan.Entry> tried = plan.waiting().stream()
                .filter(entry -> entry.reason().wantsNodes() || entry.reason() == Reason.REFUSED)
                .toList();
        return tried.size() < 2
                        || tried.get(0).reason() != Reason.REFUSED
                        || tried.stream().skip(1).anyMatch(entry -> entry.reason() != Reason.NOT_TESTED)
                ? Stream.of()
                : Stream.of(new Finding(
                        Finding.Kind.SHORT_PASS,
                        "The pass ends with the failed start of job "
                                + words.id(tried.get(0).job()) + ", so it never gets to "
                                + words.jobs(tried.stream()
                                        .skip(1)
                                        .map(Plan.Entry::job)
                                        .toList()) + ", and the machine drains.",
                        tried.stream().map(Plan.Entry::job).toList(),
                        tried.get(0).nodes(),
                        Advice.HOLD,
                        hold(tried.get(0).job())));
    }

    /** Looks at some later plans for a promise that is as far off in each. */
    Stream<Finding> recedingPromise() {
        if (run.snapshot().faults().isEmpty()) {
            return Stream.of();
        }
        List<Plan> probes = IntStream.range(0, PROBES)
                .mapToObj(probe -> run.planAt(probeFrom(run, plan) + probe * PROBE_STEP))
                .toList();
        Plan first = probes.get(0);
        return first.promises()
                .filter(slot -> probes.stream()
                        .allMatch(probe -> probe.promises()
                                .anyMatch(later -> later.task() == slot.task()
                                        && later.start() - probe.at() == slot.start() - first.at())))
                .limit(1)
                .map(slot -> {
                    NodeSet nodes = run.mismatches(first).stream()
                            .map(StateMismatch::phantomNodes)
                            .reduce(NodeSet.EMPTY, NodeSet::union)
                            .intersection(slot.allocation().nodes());
                    return new Finding(
                            Finding.Kind.RECEDING_PROMISE,
                            "From " + words.time(first.at(), plan.at()) + " on, the start of job "
                                    + words.id(slot.job()) + " is always "
                                    + Durations.brief(slot.start() - first.at()) + " away"
                                    + (nodes.isEmpty()
                                            ? ""
                                            : ", since " + words.nodes(nodes) + " is never offered sooner")
                                    + ". Any shorter job passes it.",
                            List.of(slot.job()),
                            nodes,
                            Advice.NODE_STATE,
                            List.of(new FaultEdit.Repair(Fault.Kind.SLIPPING_RESERVATION, "")));
                });
    }

    Stream<Finding> slowTests() {
        return plan.waiting().stream()
                .flatMap(entry -> run
                        .testCost(plan, entry)
                        .filter(cost -> cost.micros() >= SLOW_MICROS)
                        .map(cost -> Map.entry(entry.job(), cost))
                        .stream())
                .max(Comparator.comparingLong(slow -> slow.getValue().micros()))
                .map(slow -> {
                    List<Edit> counted =
                            listed(slow.getKey()) && slow.getValue().tests() > 1
                                    ? Advice.counted(job(slow.getKey()))
                                    : List.of();
                    return new Finding(
                            Finding.Kind.SLOW_TESTS,
                            "Job " + words.id(slow.getKey()) + " holds up the pass. " + Words.cost(slow.getValue()),
                            List.of(slow.getKey()),
                            NodeSet.EMPTY,
                            counted.isEmpty() ? Advice.UPGRADE : Advice.COUNT,
                            counted.isEmpty()
                                    ? List.of(new FaultEdit.Repair(Fault.Kind.SLOW_CONSTRAINT, ""))
                                    : counted);
                })
                .stream();
    }
}
