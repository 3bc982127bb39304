package org.slipway.model.study.tune;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.study.Metric;

/**
 * What tuning came to.
 *
 * @param settings those to change; none where the site should keep what it has
 * @param before means over futures that the search did not see
 * @param after the same with the settings changed
 * @param turnedDown what looked better, and why it is not advised
 * @param findings the doctor's findings of settings that still stand
 */
public record Tuning(
        Scenario site,
        List<Setting.Value<?>> settings,
        Gain gain,
        Map<Metric, Double> before,
        Map<Metric, Double> after,
        List<TurnedDown> turnedDown,
        List<String> findings,
        String basis,
        int runs) {
    /** Some settings that are not advised. */
    public record TurnedDown(List<Setting.Value<?>> settings, Gain gain, String cause) {}

    public List<Edit> edits() {
        return settings.stream().<Edit>map(PolicyEdit.Change::new).toList();
    }

    public String sentence() {
        Metric metric = gain.metric();
        String now = metric.format(before.getOrDefault(metric, 0.0));
        if (settings.isEmpty()) {
            return "Keep what you have. " + metric.label() + " is " + now
                    + ", and nothing that was tried improves it beyond the noise and within the guards.";
        }
        return "Set " + named(settings) + ". " + metric.label() + " then goes from " + now + " to "
                + metric.format(after.getOrDefault(metric, 0.0)) + " (" + gain.text() + ").";
    }

    /** Under the names that the site's scheduler has for them. */
    public String named(List<Setting.Value<?>> values) {
        return values.stream()
                .map(value -> Catalogue.nameUnder(site.edited().policy(), value.setting()) + " to " + value.text())
                .collect(Collectors.joining(", "));
    }
}
