package org.slipway.model.schedulers.slurm;

import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Reserving;
import org.slipway.model.policy.Settings;
import org.slipway.model.time.Times;

/** Slurm. */
public final class Slurm {
    public static final Preset PRESET = Preset.of(
            "slurm",
            Settings.DEPTH.is(Settings.UNLIMITED),
            Settings.WINDOW.is(Times.DAY),
            Settings.RESOLUTION.is(Times.MINUTE),
            Settings.JOBS_TESTED.is(500L),
            Settings.NODE_ORDER.is(NodeOrder.NEIGHBOURS),
            Settings.RESERVING.is(Reserving.WHOLE_NODES),
            SlurmSettings.INTERVAL.is(30L));

    private Slurm() {}
}
