package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;

/** Looks over a run's plan at one instant, and over the scheduler's logs. */
public final class Doctor {
    private Doctor() {}

    /** The findings for an admin: each says what in its evidence is not modelled, and what came of trying its remedy. */
    public static List<Finding> advise(Input input, Run run, Plan plan, RunCache runs) {
        Doubts doubts = new Doubts(input, run, plan);
        List<Finding> seen =
                ofPlan(run, plan, runs, doubts::of).map(doubts::weighed).toList();
        RemedyTrial trial = new RemedyTrial(run, plan, seen);
        return merged(
                seen.stream().map(trial::of),
                ofLogs(run, input.observations().events()).map(RemedyTrial::ofLogged));
    }

    /** The bare findings. A fault may show only later, and then the run is taken further in {@code runs}. */
    public static List<Finding> examine(Run run, Plan plan, List<Event> events, RunCache runs) {
        return merged(ofPlan(run, plan, runs, job -> ""), ofLogs(run, events));
    }

    /** Only the findings that blame a setting. */
    public static List<Finding> ofSettings(Run run, Plan plan) {
        PolicyChecks policy = new PolicyChecks(run, plan, new Words(run));
        return Stream.of(policy.shortWindow(), policy.deepQueue())
                .flatMap(Optional::stream)
                .toList();
    }

    private static Stream<Finding> ofPlan(Run run, Plan plan, RunCache runs, IntFunction<String> doubts) {
        Words words = new Words(run);
        JobChecks jobs = new JobChecks(run, plan, words);
        PolicyChecks policy = new PolicyChecks(run, plan, words);
        NodeChecks nodes = new NodeChecks(run, plan, words);
        GpuChecks gpus = new GpuChecks(run, plan, words);
        ReservationChecks reservations = new ReservationChecks(run, plan, words);
        FaultChecks seen = FaultChecks.ahead(run, plan, runs);
        // No setting gets a pass further that a fault has cut short.
        boolean cutShort =
                words.onTorus() && !jobs.waiting(Reason.REFUSED::equals).isEmpty();
        return Stream.of(
                        seen.oversized(),
                        seen.disagreements().stream(),
                        seen.repeatedRefusals().stream(),
                        seen.recedingPromise().stream(),
                        seen.shortPass().stream(),
                        seen.slowTests().stream(),
                        jobs.neverRun(doubts),
                        policy.shortWindow().stream(),
                        cutShort ? Stream.<Finding>of() : policy.deepQueue().stream(),
                        policy.noTopJobs().stream(),
                        nodes.idleBehind(),
                        policy.maximumLimits(),
                        gpus.withoutMemory().stream(),
                        gpus.withoutCores().stream(),
                        gpus.scatteredParts().stream(),
                        jobs.starvedOfLicences(),
                        reservations.nearMisses().stream(),
                        reservations.brokenPromises(),
                        nodes.brokenSegments().stream())
                .flatMap(findings -> findings);
    }

    private static Stream<Finding> ofLogs(Run run, List<Event> events) {
        LogChecks logged = new LogChecks(run.snapshot(), events);
        return Stream.of(
                        logged.disagreements(),
                        logged.repeatedRefusals(),
                        logged.recedingPromise(),
                        logged.shortPass(),
                        logged.slowTests(),
                        logged.contradictions())
                .flatMap(Optional::stream);
    }

    /** The scheduler's own faults come first. What the plan and the log both show is one finding, with the evidence of each. */
    private static List<Finding> merged(Stream<Finding> seen, Stream<Finding> logged) {
        List<Finding> all = seen.collect(Collectors.toCollection(ArrayList::new));
        logged.forEach(finding -> {
            int same = all.stream().map(Finding::kind).toList().indexOf(finding.kind());
            if (same < 0) {
                all.add(finding);
            } else {
                all.set(same, all.get(same).plus(finding));
            }
        });
        Stream<Finding> faults =
                all.stream().filter(finding -> finding.kind().isFault()).sorted(Comparator.comparing(Finding::kind));
        return Stream.concat(
                        faults, all.stream().filter(finding -> !finding.kind().isFault()))
                .toList();
    }
}
