package org.slipway.model.sched;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.workload.Job;

/** The licences that running tasks hold. One that the cluster does not list is taken to be unlimited. */
final class LicencePool {
    private final Map<String, Integer> totals;
    private final Map<String, Integer> inUse = new HashMap<>();

    LicencePool(Map<String, Integer> totals) {
        this.totals = totals;
    }

    int free(String name) {
        return totals.getOrDefault(name, Integer.MAX_VALUE) - inUse.getOrDefault(name, 0);
    }

    /** The first licence of which too few are free for a job, or null. */
    @Nullable
    String lacking(Job job) {
        for (Map.Entry<String, Integer> licence : job.gates().licences().entrySet()) {
            if (licence.getValue() > free(licence.getKey())) {
                return licence.getKey();
            }
        }
        return null;
    }

    /** A task of a job takes its licences with a sign of 1, and gives them back with -1. */
    void count(Job job, int sign) {
        if (!job.gates().licences().isEmpty()) {
            job.gates().licences().forEach((name, each) -> inUse.merge(name, sign * each, Integer::sum));
        }
    }
}
