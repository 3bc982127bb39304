package org.slipway.model.schedulers.maui;

import org.slipway.model.policy.NodeOrder;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;

/** Maui. */
public final class Maui {
    public static final Preset PRESET =
            Preset.of("maui", Settings.ORDER.is(QueueOrder.MAUI), Settings.NODE_ORDER.is(NodeOrder.TIGHTEST));

    private Maui() {}
}
