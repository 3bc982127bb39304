package org.slipway.model.policy;

import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.percent;

import java.util.List;
import org.slipway.model.policy.Setting.Group;

/** The catalogue's entries on what jobs ask for. */
public final class WorkloadSettings {
    public static final Setting<Long> SCALE = number("load-scale", "Scale the load", Group.WORKLOAD, 100)
            .over(percent(10, 400, "50 60 70 80 90 100 110 120 130 150 200"))
            .help(
                    "Copies or leaves out an even share of the jobs that have not started, and scales the continuing load.");
    public static final Setting<Long> SLACK = number("limit-slack", "Slack in limits", Group.WORKLOAD, 100)
            .over(percent(0, 1000, "0 10 25 50 75 100 150 200 400"))
            .help(
                    "Scales the gap between a waiting job's run time, where that is known, and its limit. At 0% the limits are exact.")
            .when(policy -> policy.get(Settings.USAGE) == 0);
    public static final Setting<Long> DEFAULT_MEMORY = number("default-memory", "Default MB per core", Group.NODES, 0)
            .over(count(1, 1 << 24, "0 500 1000 2000 4000 8000 16000").or("none", 0))
            .help(
                    "The memory of jobs that ask for none. Waiting jobs that have exactly the site's default, or all of a node's where it has none, are taken to be such.")
            .slurm("DefMemPerCPU");

    /** These say what the jobs are, and so cannot change as a run goes on. */
    public static final List<Setting<?>> OF_WHOLE_RUN =
            List.of(SCALE, SLACK, DEFAULT_MEMORY, Settings.LOAD, Settings.HORIZON, Settings.SEED);

    private WorkloadSettings() {}
}
