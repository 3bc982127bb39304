package org.slipway.model.api;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A run to its end. */
public final class Outcome {
    private final List<JobTimes> jobs;
    private final Map<String, Double> metrics;

    Outcome(List<JobTimes> jobs, Map<String, Double> metrics) {
        this.jobs = jobs;
        this.metrics = Collections.unmodifiableMap(metrics);
    }

    /** One for each job or array task, in the input's order. */
    public List<JobTimes> jobs() {
        return jobs;
    }

    /** By the keys that {@code simulate --format json} prints. Shares are from 0 to 1, and waits in seconds. */
    public Map<String, Double> metrics() {
        return metrics;
    }
}
