package org.slipway.model.explain.doctor;

import java.util.List;
import java.util.Optional;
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

    /** A fault may show only later, and then the run is taken further in {@code runs}. */
    public static List<Finding> examine(Run run, Plan plan, List<Event> events, RunCache runs) {
        Words words = new Words(run);
        JobChecks jobs = new JobChecks(run, plan, words);
        PolicyChecks policy = new PolicyChecks(run, plan, words);
        NodeChecks nodes = new NodeChecks(run, plan, words);
        FaultChecks seen = FaultChecks.ahead(run, plan, runs);
        LogChecks logged = new LogChecks(run.snapshot(), events);
        // No setting gets a pass further that a fault has cut short.
        boolean cutShort =
                words.onTorus() && !jobs.waiting(Reason.REFUSED::equals).isEmpty();
        return Stream.of(
                        seen.oversized(),
                        both(seen.disagreements(), logged.disagreements()),
                        both(seen.repeatedRefusals(), logged.repeatedRefusals()),
                        both(seen.recedingPromise(), logged.recedingPromise()),
                        both(seen.shortPass(), logged.shortPass()),
                        both(seen.slowTests(), logged.slowTests()),
                        logged.contradictions().stream(),
                        jobs.neverRun(),
                        policy.shortWindow().stream(),
                        cutShort ? Stream.<Finding>of() : policy.deepQueue().stream(),
                        nodes.idleBehind(),
                        policy.maximumLimits(),
                        nodes.strandedGpus().stream(),
                        nodes.scatteredParts().stream(),
                        jobs.starvedOfLicences(),
                        jobs.nearMisses().stream())
                .flatMap(findings -> findings)
                .toList();
    }

    /** What the plan and the log both show is one finding, with the evidence of each. */
    private static Stream<Finding> both(Optional<Finding> seen, Optional<Finding> logged) {
        return Stream.concat(seen.stream(), logged.stream()).reduce(Finding::plus).stream();
    }
}
