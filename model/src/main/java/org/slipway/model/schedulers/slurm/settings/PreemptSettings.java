package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.choice;
import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.flag;
import static org.slipway.model.policy.Entries.number;
import static org.slipway.model.policy.Entries.seconds;
import static org.slipway.model.time.Times.DAY;
import static org.slipway.model.time.Times.YEAR;

import java.util.List;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.policy.Settings;

/** The catalogue's entries for the details of preemption. */
public final class PreemptSettings {
    /** Which running jobs a job of equal standing may preempt, if its priority is higher. */
    public enum ByPriority {
        OFF,
        /** Also those of its own QOS. */
        WITHIN,
        /** Only those that it may preempt anyway. */
        ONLY,
        /** Both. */
        ALWAYS
    }

    public static final Setting<Long> EXEMPT_TIME = number(
                    "preempt-exempt-time", "Safe from preemption for", Group.SLURM, 0)
            .over(seconds(1, YEAR, "0 1m 10m 30m 1h 2h 6h 1d").or("none", 0))
            .help("How long a job runs before it can be requeued or cancelled, unless a QOS says otherwise.")
            .when(Settings::preempts);

    public static final Setting<Long> EXEMPT_PRIORITY = number(
                    "preempt-exempt-priority", "Safe above priority", Group.SLURM, Settings.UNLIMITED)
            .over(count(0, 0xFFFF_FFFFL, "0 100 1000 10000 100000 unlimited").or("unlimited", Settings.UNLIMITED))
            .help("A running job with a higher priority than this is never preempted.")
            .slurm("min_exempt_priority")
            .when(Settings::preempts);

    public static final Setting<ByPriority> BY_PRIORITY = choice(
                    "preempt-by-priority", "Preempt by priority", Group.SLURM, ByPriority.OFF)
            .help(
                    "Whether a job also preempts those of lower priority within its own QOS, only ever those of lower priority, or both.")
            .when(Settings::preempts);

    public static final Setting<Boolean> YOUNGEST_FIRST = flag(
                    "preempt-youngest", "Preempt youngest first", Group.SLURM, false)
            .help("On, the jobs that started last go first. Off, the lowest tier or QOS, and in it the fewest nodes.")
            .slurm("preempt_youngest_first")
            .when(Settings::preempts);

    public static final Setting<Boolean> STRICT_ORDER = flag(
                    "preempt-strictly", "Preempt in strict order", Group.SLURM, false)
            .help("On, victims keep their order even where another would preempt fewer.")
            .slurm("preempt_strict_order")
            .when(Settings::preempts);

    public static final Setting<Long> REORDERS = number("preempt-reorders", "Tries for fewer victims", Group.SLURM, 1)
            .over(count(0, 1000, "0 1 2 5 10"))
            .help("How many more times the victims are reordered, so that fewer must go.")
            .slurm("preempt_reorder_count")
            .when(Settings::preempts);

    public static final Setting<Boolean> RECLAIM_LICENCES = flag(
                    "reclaim-licences", "Preempt for licences", Group.SLURM, false)
            .help("Lets a job preempt others for their licences, and not only for their nodes.")
            .slurm("reclaim_licenses")
            .when(Settings::preempts);

    public static final Setting<Long> PATIENCE = number("preempt-again", "Preempt again after", Group.SLURM, 40)
            .over(seconds(1, DAY, "10s 40s 2m 5m"))
            .help("How long a job that waits for its victims leaves others alone: KillWait plus MessageTimeout.")
            .when(Settings::preempts);

    public static final List<Setting<?>> ALL = List.of(
            EXEMPT_TIME,
            EXEMPT_PRIORITY,
            BY_PRIORITY,
            YOUNGEST_FIRST,
            STRICT_ORDER,
            REORDERS,
            RECLAIM_LICENCES,
            PATIENCE,
            Settings.REQUEUE_DELAY,
            Settings.TIME_SLICE);

    private PreemptSettings() {}
}
