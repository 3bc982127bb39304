package org.slipway.model.schedulers.maui;

import java.util.List;
import java.util.Objects;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;

/** What an admin of Maui tunes. Credentials and fair share are the site's politics, and are left alone. */
public final class MauiTuning {
    private MauiTuning() {}

    public static List<Tunable> tunables(Policy policy) {
        return List.of(
                Tunable.of(Settings.DEPTH, "1", "4", "16"),
                Tunable.of(MauiSettings.FIT, "firstfit", "bestfit"),
                Tunable.of(MauiSettings.CANDIDATES, "all"),
                Tunable.of(Settings.BACKFILL, "on"),
                Tunable.of(weight(MauiSettings.Factor.XFACTOR), "0", "100", "1000"),
                Tunable.weight(weight(MauiSettings.Factor.QUEUETIME), policy),
                Tunable.weight(weight(MauiSettings.Factor.PROC), policy));
    }

    private static Setting<Long> weight(MauiSettings.Factor factor) {
        return Objects.requireNonNull(MauiSettings.WEIGHTS.get(factor));
    }
}
