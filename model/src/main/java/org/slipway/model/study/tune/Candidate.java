package org.slipway.model.study.tune;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;

/** A policy to try, as the settings in which it differs from the site's, in the catalogue's order. */
record Candidate(List<Setting.Value<?>> changes) {
    static final Candidate UNCHANGED = new Candidate(List.of());

    Candidate with(List<Setting.Value<?>> values, Policy site) {
        Map<Setting<?>, Setting.Value<?>> latest = new HashMap<>();
        Stream.concat(changes.stream(), values.stream()).forEach(value -> latest.put(value.setting(), value));
        return new Candidate(Catalogue.SETTINGS.stream()
                .flatMap(setting -> Stream.<Setting.Value<?>>ofNullable(latest.get(setting)))
                .filter(value -> !value.equals(site.value(value.setting())))
                .toList());
    }

    Candidate without(Setting.Value<?> change) {
        return new Candidate(changes.stream().filter(one -> !one.equals(change)).toList());
    }

    Scenario on(Scenario site) {
        return site.withAll(changes.stream().<Edit>map(PolicyEdit.Change::new).toList());
    }
}
