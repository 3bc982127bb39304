package org.slipway.model.schedulers.slurm.settings;

import java.util.List;
import org.slipway.model.policy.Setting;

/** The catalogue's entries for how Slurm gives out nodes and their parts. */
public final class SelectSettings {
    public static final List<Setting<?>> ALL = List.of();

    private SelectSettings() {}
}
