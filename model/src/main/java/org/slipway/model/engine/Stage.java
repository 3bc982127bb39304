package org.slipway.model.engine;

import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.SlurmSettings;

/**
 * One use of the pass's loop.
 *
 * @param backfills whether a blocked job is given a promise and passed; otherwise it closes its partition
 * @param tests how many jobs it tries
 * @param depth how many promises it makes
 */
record Stage(boolean backfills, long tests, long depth) {

    /** The whole queue, with no job passing a blocked one. */
    static final Stage IN_ORDER = new Stage(false, Settings.UNLIMITED, 0);

    /** The stage that makes the plan. */
    static Stage planning(Policy policy) {
        return policy.get(Settings.BACKFILL)
                ? new Stage(true, policy.get(Settings.JOBS_TESTED), policy.get(Settings.DEPTH))
                : IN_ORDER;
    }

    /** The stage that runs at each event, which is another one only where backfill waits for its interval. */
    static Stage onEvent(Policy policy) {
        return SlurmSettings.backfillsPeriodically(policy)
                ? new Stage(false, policy.get(SlurmSettings.MAIN_DEPTH), 0)
                : planning(policy);
    }
}
