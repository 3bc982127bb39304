package org.slipway.model.io;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.policy.Bounds;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Ranges;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;

/**
 * A setting that a site's scheduler can be given.
 *
 * @param least the lowest number that it takes, or empty for a setting that is none
 * @param others the values that it takes besides, or all of them
 * @param reload what puts a change in force
 */
public record Exportable(Setting.Value<?> present, String least, String most, List<String> others, String reload) {
    public static List<Exportable> at(Snapshot site, Observations seen) {
        return Catalogue.SETTINGS.stream()
                .flatMap(setting -> of(setting, site, seen).stream())
                .toList();
    }

    private static <T> Optional<Exportable> of(Setting<T> setting, Snapshot site, Observations seen) {
        Ranges ranges = Catalogue.exportRanges(site.policy());
        Setting.Value<T> present = site.policy().value(setting);
        List<String> ends = List.of();
        List<String> others = List.of();
        if (setting.domain() instanceof Domain.Range range) {
            Optional<Bounds> bounds = ranges.bounds(setting);
            ends = Stream.of(
                            bounds.map(Bounds::least).orElse(range.min()),
                            bounds.map(Bounds::most).orElse(range.max()))
                    .map(range::format)
                    .toList();
            others = bounds.map(one -> one.words().keySet().stream())
                    .orElse(range.words().values().stream())
                    .sorted()
                    .map(range::format)
                    .toList();
        } else if (setting.domain() instanceof Domain.Choice<?> choice) {
            others = listed(choice);
        } else if (setting.domain() instanceof Domain.Flag) {
            others = List.of("off", "on");
        }
        // Whether there are words for it shows when it is changed.
        Setting.Value<?> probe = Stream.concat(ends.stream(), others.stream())
                .<Setting.Value<?>>map(text -> setting.parse(setting.key(), text))
                .filter(value -> !value.equals(present))
                .reduce((earlier, later) -> later)
                .orElse(present);
        ConfigFile file = new StepExport(new Reconfiguration(
                        site, seen, site, site.withPolicy(site.policy().with(probe))))
                .file();
        List<String> lines = file.setting(probe).lines();
        return lines.isEmpty() && file.command(probe).lines().isEmpty()
                ? Optional.empty()
                : Optional.of(new Exportable(
                        present,
                        ends.isEmpty() ? "" : ends.get(0),
                        ends.isEmpty() ? "" : ends.get(1),
                        others,
                        lines.isEmpty() ? "run the command" : file.reload(lines)));
    }

    private static <E extends Enum<E>> List<String> listed(Domain.Choice<E> choice) {
        return choice.values().stream().map(choice::format).toList();
    }
}
