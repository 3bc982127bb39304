package org.slipway.model.policy;

import java.util.List;
import org.slipway.model.time.Times;

/** A named set of values for how the scheduler plans. Weights, node sharing and the workload are left as they are. */
public enum Preset {
    FCFS,
    EASY,
    CONSERVATIVE,
    SLURM,
    MAUI;

    /** What every preset sets, to its fallback unless the preset says otherwise. */
    public static final List<Setting<?>> SETTINGS = List.of(
            Settings.BACKFILL,
            Settings.WINDOW,
            Settings.DEPTH,
            Settings.RESOLUTION,
            Settings.JOBS_TESTED,
            Settings.ORDER,
            Settings.NODE_ORDER,
            Settings.KEEP_PROMISES,
            Settings.RESERVING,
            Settings.INTERVAL,
            Settings.MAIN_DEPTH,
            Settings.ARRAY_PROMISES,
            Settings.TABLE_SIZE,
            MauiSettings.FIT,
            MauiSettings.CANDIDATES);

    private static final Domain.Choice<Preset> NAMES = new Domain.Choice<>(Preset.class);

    List<Setting.Value<?>> differences() {
        return switch (this) {
            case FCFS -> List.of(Settings.BACKFILL.is(false), Settings.ORDER.is(QueueOrder.ARRIVAL));
            case EASY -> List.of();
            case MAUI -> List.of(Settings.ORDER.is(QueueOrder.MAUI), Settings.NODE_ORDER.is(NodeOrder.TIGHTEST));
            case CONSERVATIVE -> List.of(Settings.DEPTH.is(Settings.UNLIMITED), Settings.KEEP_PROMISES.is(true));
            case SLURM ->
                List.of(
                        Settings.DEPTH.is(Settings.UNLIMITED),
                        Settings.WINDOW.is(Times.DAY),
                        Settings.RESOLUTION.is(Times.MINUTE),
                        Settings.JOBS_TESTED.is(500L),
                        Settings.NODE_ORDER.is(NodeOrder.NEIGHBOURS),
                        Settings.RESERVING.is(Reserving.WHOLE_NODES),
                        Settings.INTERVAL.is(30L));
        };
    }

    public String key() {
        return NAMES.format(this);
    }

    public static Preset parse(String key) {
        return NAMES.parse(key);
    }
}
