package org.slipway.model.schedulers.slurm.settings;

import java.util.List;
import java.util.Optional;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;
import org.slipway.model.time.Durations;

/** What an admin of Slurm tunes, and what that costs the controller. Fair share and QOS are the site's politics, and are left alone. */
public final class SlurmTuning {
    /** Microseconds a test, where no {@code sdiag} says. */
    public static final long ASSUMED_TEST_COST = 10_000;

    /** A week on a grid of minutes. */
    private static final long MOST_SLOTS = 7 * 24 * 60;

    private SlurmTuning() {}

    /** From the one that most often matters. */
    public static List<Tunable> tunables(Policy policy) {
        return List.of(
                Tunable.of(Settings.WINDOW, "1d", "3d", "7d"),
                Tunable.of(Settings.JOBS_TESTED, "500", "3000"),
                Tunable.of(Settings.RESOLUTION, "1m", "10m"),
                Tunable.of(SlurmSettings.INTERVAL, "30s", "2m"),
                Tunable.of(SlurmSettings.TESTS_PER_USER, "unlimited", "20"),
                Tunable.of(SlurmSettings.PROMISES_PER_PARTITION, "unlimited", "20"),
                Tunable.of(SlurmSettings.LEAST_AGE, "any", "1h"),
                Tunable.of(SlurmSettings.MAIN_DEPTH, "100", "1000"),
                Tunable.weight(MultifactorSettings.AGE_WEIGHT, policy),
                Tunable.weight(MultifactorSettings.SIZE_WEIGHT, policy),
                Tunable.of(Settings.BACKFILL, "on"));
    }

    /** Why a pass over so many waiting jobs would cost too much under a policy, if it would and the site's own costs less. */
    public static Optional<String> tooCostly(Policy site, Policy policy, long waiting) {
        if (!SlurmSettings.backfillsPeriodically(policy) || !SlurmSettings.backfillsPeriodically(site)) {
            return Optional.empty();
        }
        if (busyShare(policy, waiting) > Math.max(1, busyShare(site, waiting))) {
            return Optional.of(
                    "a backfill pass would take about " + Durations.brief(Math.round(seconds(policy, waiting)))
                            + ", and has " + Durations.brief(allowed(policy)));
        }
        if (slots(policy) > Math.max(MOST_SLOTS, slots(site))) {
            return Optional.of("the backfill table could be cut into " + Phrases.count(slots(policy))
                    + " slots; a longer window needs a coarser resolution");
        }
        return Optional.empty();
    }

    private static double busyShare(Policy policy, long waiting) {
        return seconds(policy, waiting) / allowed(policy);
    }

    private static double seconds(Policy policy, long waiting) {
        long measured = policy.get(SlurmSettings.TEST_COST);
        return Math.min(waiting, policy.get(Settings.JOBS_TESTED))
                * ((measured > 0 ? measured : ASSUMED_TEST_COST) / 1e6);
    }

    private static long allowed(Policy policy) {
        long set = policy.get(SlurmSettings.PASS_TIME);
        return set > 0 ? set : policy.get(SlurmSettings.INTERVAL);
    }

    private static long slots(Policy policy) {
        return policy.get(Settings.WINDOW) / policy.get(Settings.RESOLUTION);
    }
}
