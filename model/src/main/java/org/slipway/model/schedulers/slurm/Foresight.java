package org.slipway.model.schedulers.slurm;

import java.util.List;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** How far ahead an advance reservation can change what Slurm does: by its backfill window, and then the longest job. */
public final class Foresight {
    private Foresight() {}

    /** Before this time a run would be the same with one more plain reservation from {@code start}. Where that is not sure, it is the run's beginning. */
    public static long unawareUntil(Scenario scenario, List<Job> jobs, long start) {
        Snapshot site = scenario.edited();
        Policy policy = site.actingPolicy();
        long longest = jobs.stream().mapToLong(Job::limit).max().orElse(0);
        long window = policy.get(Settings.WINDOW);
        if (scenario.periods().size() > 1 || !staysInWindow(site, policy) || Math.max(longest, window) >= Times.YEAR) {
            return site.now();
        }
        // An attempt is made as late as the table's rounded end, or the end of another reservation.
        long latestAttempt = start - longest - 2 * Math.max(policy.get(Settings.RESOLUTION), Times.MINUTE);
        boolean othersOver = site.occurrences().stream().allMatch(one -> one.fixed() && one.end() < latestAttempt);
        return othersOver ? latestAttempt - window : site.now();
    }

    /** Limits, licences and turns on shared cores can each carry a search further. */
    private static boolean staysInWindow(Snapshot site, Policy policy) {
        return SlurmSettings.usesSlurmTable(policy)
                && policy.get(Settings.WINDOW) != Settings.UNLIMITED
                && !policy.get(PassSettings.LIMITS_STOP)
                && !Settings.plansLicences(policy)
                && policy.get(Settings.TIME_SLICE) == 0
                && site.cluster().torus() == null
                && site.faults().isEmpty();
    }
}
