package org.slipway.model.schedulers.textbook;

import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;

/** The three schedulers of the literature. */
public final class Textbook {
    public static final Preset FCFS =
            Preset.of("fcfs", Settings.BACKFILL.is(false), Settings.ORDER.is(QueueOrder.ARRIVAL));
    public static final Preset EASY = Preset.of("easy", Settings.DEPTH.is(1L));
    public static final Preset CONSERVATIVE =
            Preset.of("conservative", Settings.DEPTH.is(Settings.UNLIMITED), Settings.KEEP_PROMISES.is(true));

    private Textbook() {}
}
