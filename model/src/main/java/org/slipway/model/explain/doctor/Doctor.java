package org.slipway.model.explain.doctor;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.explain.Words;
import org.slipway.model.scenario.Event;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;

/** Looks over a run's plan at one instant, and over the scheduler's logs. */
public final class Doctor {
    private Doctor() {}

    public static List<Finding> examine(Run run, Plan plan, List<Event> events) {
        return examine(run, plan, events, new RunCache());
    }

    /** A fault may show only later, and then the run is taken further in {@code runs}. */
    public static List<Finding> examine(Run run, Plan plan, List<Event> events, RunCache runs) {
        JobChecks jobs = new JobChecks(run, plan, new Words(run));
        PolicyChecks policy = new PolicyChecks(run, plan, new Words(run));
        NodeChecks nodes = new NodeChecks(run, plan, new Words(run));
        List<Finding> faults = faults(FaultChecks.ahead(run, plan, runs), new LogChecks(run.snapshot(), events));
        // No setting gets a pass further that a fault has cut short.
        boolean cutShort = plan.waiting().stream().anyMatch(entry -> entry.reason() == Reason.REFUSED)
                && run.snapshot().cluster().torus() != null;
        return Stream.of(
                        faults.stream(),
                        jobs.neverRun(),
                        policy.shortWindow(),
                        cutShort ? Stream.<Finding>of() : policy.deepQueue(),
                        nodes.idleBehind(),
                        policy.maximumLimits(),
                        nodes.strandedGpus(),
                        jobs.starvedOfLicences(),
                        jobs.nearMisses())
                .flatMap(findings -> findings)
                .toList();
    }

    private static List<Finding> faults(FaultChecks seen, LogChecks logged) {
        return Stream.of(
                        seen.oversized(),
                        both(seen.disagreements(), logged.disagreements()),
                        both(seen.repeatedRefusals(), logged.repeatedRefusals()),
                        both(seen.recedingPromise(), logged.recedingPromise()),
                        both(seen.shortPass(), logged.shortPass()),
                        both(seen.slowTests(), logged.slowTests()),
                        logged.contradictions())
                .flatMap(findings -> findings)
                .toList();
    }

    /** What the plan and the log both show is one finding, with the evidence of each. */
    private static Stream<Finding> both(Stream<Finding> seen, Stream<Finding> logged) {
        return Stream.concat(seen, logged)
                .reduce((one, other) -> new Finding(
                        one.kind(),
                        one.evidence() + " " + other.evidence(),
                        Stream.concat(one.jobs().stream(), other.jobs().stream())
                                .distinct()
                                .toList(),
                        one.nodes().union(other.nodes()),
                        one.advice(),
                        one.remedy()))
                .stream();
    }
}
