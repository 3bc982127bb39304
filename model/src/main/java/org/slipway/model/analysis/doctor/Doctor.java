package org.slipway.model.analysis.doctor;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.analysis.Words;
import org.slipway.model.engine.Plan;
import org.slipway.model.engine.Run;

/** Looks over a run's plan at one instant. */
public final class Doctor {
    private Doctor() {}

    public static List<Finding> examine(Run run, Plan plan) {
        JobChecks jobs = new JobChecks(run, plan, new Words(run));
        PolicyChecks policy = new PolicyChecks(run, plan, new Words(run));
        NodeChecks nodes = new NodeChecks(run, plan, new Words(run));
        return Stream.of(
                        jobs.neverRun(),
                        policy.shortWindow(),
                        policy.deepQueue(),
                        nodes.idleBehind(),
                        policy.maximumLimits(),
                        nodes.strandedGpus(),
                        jobs.starvedOfLicences(),
                        jobs.nearMisses())
                .flatMap(findings -> findings)
                .toList();
    }
}
