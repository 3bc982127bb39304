package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.Durations;

/**
 * How the plan of the unedited snapshot compares with what the scheduler itself expected at its last pass.
 *
 * @param compared the waiting jobs that either of them gives a start, but for those that the last pass did not see
 * @param close those of them whose starts are within five minutes
 * @param unlike the jobs that differ in any way, in queue order, since one early difference moves every job behind it
 * @param age how many seconds before the capture the last pass began, or 0 if that is not known
 * @param cause the likeliest one of the first disagreement, or empty
 * @param caveat empty for a release that Slipway has been compared with
 */
public record Agreement(
        SiteScheduler scheduler,
        int compared,
        int close,
        List<Difference> unlike,
        long age,
        String cause,
        String caveat) {
    /** Empty where the input carries no estimates. */
    public static Optional<Agreement> of(Input input, RunCache runs) {
        if (input.observations().estimates().isEmpty()) {
            return Optional.empty();
        }
        Run run = runs.of(Scenario.of(input.snapshot())).run();
        return of(input, run, run.planAt(run.begin()));
    }

    /** The same, for a caller that already has that plan. */
    public static Optional<Agreement> of(Input input, Run run, Plan baseline) {
        return input.observations().estimates().isEmpty()
                ? Optional.empty()
                : Optional.of(new EstimateCheck(input, run, baseline).agreement(caveat(input)));
    }

    private static String caveat(Input input) {
        SiteScheduler scheduler = input.observations().scheduler();
        if (scheduler == SiteScheduler.PBS_PRO) {
            return input.observations().version().startsWith(PbsPro.TESTED_VERSION)
                    ? ""
                    : "this PBS is planned by the rules of OpenPBS " + PbsPro.TESTED_VERSION
                            + ", the only one that has been tested";
        }
        if (scheduler != SiteScheduler.SLURM) {
            return scheduler
                    .standIn(input.snapshot().policy())
                    .orElse("the rules of " + scheduler.label() + " have been tested only against its simulation mode");
        }
        String version = input.observations().version();
        if (SlurmVersion.tested(version)) {
            return "";
        }
        return (version.isEmpty() ? "this Slurm's version is unknown" : "Slurm " + version + " has not been tested")
                + ", and is planned by the rules of "
                + input.snapshot().policy().get(SlurmSettings.SLURM_VERSION);
    }

    /** The caveat in a few words, for a badge. */
    public String briefCaveat() {
        return scheduler == SiteScheduler.SLURM || scheduler == SiteScheduler.PBS_PRO
                ? "version not tested"
                : scheduler.modelled() ? "tested in simulation" : "planned by other rules";
    }

    public List<Difference> of(Difference.Kind kind) {
        return unlike.stream().filter(one -> one.kind() == kind).toList();
    }

    /** The jobs with another start. */
    public List<Difference> differences() {
        return of(Difference.Kind.START);
    }

    /** The jobs with another start or other nodes. */
    public List<Difference> disagreements() {
        return unlike.stream().filter(one -> !one.kind().stale()).toList();
    }

    public List<Difference> stale() {
        return unlike.stream().filter(one -> one.kind().stale()).toList();
    }

    public int agreeing() {
        return compared - differences().size();
    }

    /** Rounded down, so that only all is 100. */
    public int percentClose() {
        return compared == 0 ? 100 : (int) (100L * close / compared);
    }

    public String summary() {
        int otherNodes = of(Difference.Kind.NODES).size();
        int outdated = stale().size() - of(Difference.Kind.NOT_REACHED).size();
        return "agrees with " + scheduler.label() + " on " + agreeing() + " of " + compared + " starts"
                + (agreeing() == compared ? "" : ", " + percentClose() + "% within five minutes")
                + (otherNodes == 0 || agreeing() < compared ? "" : ", " + otherNodes + " on other nodes")
                + (outdated == 0 ? "" : "; " + Phrases.count(outdated, "stale estimate"));
    }

    /** Why some estimates are stale, and how they were counted; empty if none is. */
    public String staleness() {
        List<String> sentences = new ArrayList<>();
        if (scheduler == SiteScheduler.PBS_PRO) {
            return stale().isEmpty()
                    ? ""
                    : "PBS keeps the estimate of a job that is no longer a top job. Not counted: "
                            + Phrases.count(stale().size(), "estimate") + " of that kind.";
        }
        int overtaken = of(Difference.Kind.OVERTAKEN).size();
        int unseen = stale().size() - overtaken;
        if (!stale().isEmpty()) {
            sentences.add(scheduler.label() + "'s last pass began "
                    + (age == 0 ? "in the second of" : Durations.brief(age) + " before") + " the capture.");
        }
        if (overtaken > 0) {
            sentences.add("Counted as agreeing: " + Phrases.count(overtaken, "start")
                    + " that agreed then, and that later events have moved.");
        }
        if (unseen > 0) {
            sentences.add("Not counted: " + Phrases.count(unseen, "job") + " that this pass did not look at.");
        }
        return String.join(" ", sentences);
    }
}
