package org.slipway.model.schedulers.slurm.settings;

import static org.slipway.model.policy.Entries.count;
import static org.slipway.model.policy.Entries.number;

import java.util.List;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Group;
import org.slipway.model.sched.Pace;

/** The catalogue's entries for the controller's own timers, whose phases no record tells. */
public final class TimerSettings {
    private static final long MOST_DRAWS = 1000;

    public static final Setting<Long> DRAW = number("timers", "Timers", Group.SLURM, 0)
            .over(count(1, MOST_DRAWS, "0 1 2 3 4 5").or("ideal", 0))
            .help(
                    "With a number, passes and priorities wait for the controller's timers, at that draw of their phases. A history with sdiag sets it.")
            .when(SlurmSettings::backfillsPeriodically);

    public static final Setting<Long> PASS_MILLIS = number("pass-length", "Milliseconds a pass", Group.SLURM, 0)
            .over(count(1, 3_600_000, "0 100 1000 10000 30000 60000").or("none", 0))
            .help(
                    "The backfill interval counts from the end of a pass. A history takes its length from the mean cycle in sdiag.")
            .when(TimerSettings::ticking);

    public static final List<Setting<?>> ALL = List.of(DRAW, PASS_MILLIS);

    // From the golden ratio and the root of two, whose multiples spread evenly however few are taken.
    private static final double BACKFILL_STEP = 0.6180339887498949;
    private static final double PRIORITY_STEP = 0.4142135623730951;

    private TimerSettings() {}

    public static boolean ticking(Policy policy) {
        return SlurmSettings.backfillsPeriodically(policy) && policy.get(DRAW) > 0;
    }

    /** The draw that comes so many after a policy's own. */
    public static Setting.Value<Long> later(Policy policy, int draws) {
        return DRAW.is((policy.get(DRAW) - 1 + draws) % MOST_DRAWS + 1);
    }

    static Pace.Timers timers(Policy policy) {
        return ticking(policy)
                ? new Pace.Timers(true, phase(policy, BACKFILL_STEP), policy.get(PASS_MILLIS))
                : Pace.Timers.IDEAL;
    }

    /** The seconds by which priorities are recalculated later than at the multiples of their period. */
    public static long priorityOffset(Policy policy) {
        return ticking(policy)
                ? (long) (phase(policy, PRIORITY_STEP) * (double) policy.get(MultifactorSettings.PERIOD))
                : 0;
    }

    private static double phase(Policy policy, double step) {
        return (double) policy.get(DRAW) * step % 1;
    }
}
