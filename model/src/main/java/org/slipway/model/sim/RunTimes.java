package org.slipway.model.sim;

import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** How long tasks really run. Only the event loop asks; a pass plans with time limits. */
final class RunTimes {
    private final long percentUsed;
    private final long overrun;

    RunTimes(Policy policy) {
        percentUsed = policy.get(Settings.USAGE);
        overrun = policy.get(Settings.OVERRUN);
    }

    /** When a task ends whose limit, or reservation, ends at {@code limitEnd}. Only a limit can be overrun. */
    long end(Job job, int position, long start, long limitEnd) {
        long runTime = percentUsed > 0 ? job.limit() * percentUsed / 100 : job.runTime(position);
        return runTime == Times.NONE
                ? limitEnd
                : Math.min(start + Math.max(1, runTime), limitEnd + (limitEnd - start == job.limit() ? overrun : 0));
    }

    /** When a task ends that is running now. One that has outlived its share uses that share of the rest. */
    long endOfRunning(Job job, int position, long start, long limitEnd, long now) {
        long end = end(job, position, start, limitEnd);
        return end > now ? end : now + Math.max(1, (limitEnd - now) * percentUsed / 100);
    }
}
