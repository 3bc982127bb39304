package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;

/**
 * One step by which a scenario changes a site's configuration.
 *
 * @param site as it was observed, with {@code seen}
 * @param before as earlier steps have left it
 */
public record Reconfiguration(Snapshot site, Observations seen, Snapshot before, Snapshot after) {
    /** The values that this step sets. */
    public List<Setting.Value<?>> changed() {
        return Catalogue.SETTINGS.stream()
                .filter(setting ->
                        !after.policy().get(setting).equals(before.policy().get(setting)))
                .<Setting.Value<?>>map(after.policy()::value)
                .toList();
    }

    /** Whether this step or an earlier one has given a setting another value than the site's. */
    public boolean differs(Setting<?> setting) {
        return !after.policy().get(setting).equals(site.policy().get(setting));
    }

    /** The site's own value for a key of its configuration; empty if that is not set or not known. */
    public String configured(String key) {
        return seen.configuration().entrySet().stream()
                .filter(line -> line.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("");
    }
}
