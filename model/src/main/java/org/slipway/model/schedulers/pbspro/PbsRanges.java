package org.slipway.model.schedulers.pbspro;

import java.util.Optional;
import org.slipway.model.policy.Bounds;
import org.slipway.model.policy.Entries;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;

/** What PBS takes. Where a setting is not here, it takes all that Slipway does. */
public record PbsRanges() implements Ranges {
    @Override
    public String scheduler() {
        return "PBS";
    }

    @Override
    public Optional<Bounds> bounds(Setting<?> setting) {
        return Optional.of(Bounds.of(0, Entries.MOST_JOBS)).filter(any -> setting.equals(Settings.DEPTH));
    }
}
