package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.Times;

/**
 * How the plan of the unedited snapshot compares with the starts that the scheduler itself expected.
 *
 * @param compared the waiting jobs that either of them gives a start
 * @param differences in queue order, since one early difference moves every job behind it
 * @param caveat empty for a release that Slipway has been compared with
 */
public record Agreement(int compared, List<Difference> differences, String caveat) {

    /** A start is {@link Times#NONE} where there is none. The place in the queue counts from 1. */
    public record Difference(int job, String id, int place, long theirs, long ours, Reason reason) {}

    /** Empty where the input carries no estimates. */
    public static Optional<Agreement> of(Input input, RunCache runs) {
        if (input.observations().estimates().isEmpty()) {
            return Optional.empty();
        }
        Run run = runs.of(Scenario.of(input.snapshot())).run();
        return of(input, run.planAt(run.begin()));
    }

    /** The same, for a caller that already has that plan. */
    public static Optional<Agreement> of(Input input, Plan baseline) {
        Map<String, Long> estimates = input.observations().estimates();
        List<Difference> differences = new ArrayList<>();
        int compared = 0;
        for (int place = 0; place < baseline.waiting().size(); place++) {
            Plan.Entry entry = baseline.waiting().get(place);
            String id = input.snapshot().jobs().get(entry.job()).id();
            long theirs = estimates.getOrDefault(id, Times.NONE);
            compared += theirs != Times.NONE || entry.start() != Times.NONE ? 1 : 0;
            if (theirs != entry.start()) {
                differences.add(new Difference(entry.job(), id, place + 1, theirs, entry.start(), entry.reason()));
            }
        }
        Agreement agreement = new Agreement(compared, List.copyOf(differences), caveat(input));
        return estimates.isEmpty() ? Optional.empty() : Optional.of(agreement);
    }

    private static String caveat(Input input) {
        String version = input.observations().version();
        if (SlurmVersion.tested(version)) {
            return "";
        }
        return (version.isEmpty() ? "this Slurm's version is unknown" : "Slurm " + version + " has not been tested")
                + ", and is planned by the rules of "
                + input.snapshot().policy().get(SlurmSettings.SLURM_VERSION);
    }

    public int agreeing() {
        return compared - differences.size();
    }

    public String summary() {
        return String.format(Locale.ROOT, "agrees with Slurm on %d of %d starts", agreeing(), compared);
    }
}
