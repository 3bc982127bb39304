package org.slipway.model.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.MauiRanges;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.textbook.Textbook;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({
        "bf_window, 2880, backfill-window=2d",
        "backfill-window, 2880, backfill-window=48m",
        "BF_WINDOW, 1-12, backfill-window=1d12h",
        "bf_resolution, 10:30, resolution=10m30s",
        "RESERVATIONDEPTH, 4, reservation-depth=4",
        "limit-used, 50%, limit-used=50%",
        "jobs-tested, Unlimited, jobs-tested=unlimited",
        "PriorityFavorSmall, YES, favour-small=on",
        "queue-order, shortest, queue-order=shortest"
    })
    void readsEachNameInItsOwnUnit(String name, String text, String value) {
        assertThat(Catalogue.parse(name, text)).hasToString(value);
    }

    @ParameterizedTest
    @CsvSource({
        "nonsense, 1, no setting",
        "resolution, 0, from 1s to 1d",
        "limit-used, 101, or recorded",
        "reservation-depth, -1, or unlimited",
        "queue-order, random, one of priority"
    })
    void saysWhatItWouldAccept(String name, String text, String message) {
        assertThatThrownBy(() -> Catalogue.parse(name, text))
                .hasMessageContaining(name)
                .hasMessageContaining(message);
    }

    @Test
    void everyPresetValueAndSliderStopReadsBackAsWritten() {
        for (Setting<?> setting : Catalogue.SETTINGS) {
            for (Preset preset : Catalogue.PRESETS) {
                Setting.Value<?> value = Policy.of(preset).value(setting);
                assertThat(Catalogue.parse(setting.key(), value.text())).isEqualTo(value);
            }
            if (setting.domain() instanceof Domain.Range range) {
                assertThat(range.stops())
                        .isSorted()
                        .allSatisfy(stop ->
                                assertThat(range.parse(range.format(stop))).isEqualTo(stop));
            }
        }
    }

    @Test
    void theSnapshotsOwnPresetBringsBackTheSitesValues() {
        Scenario site = Fixtures.scenario(
                "'policy': {'preset': 'slurm', 'bf_window': 4320, 'age-weight': 7}, 'nodes': [{'names': 'a'}]");
        assertThat(Fixtures.with(site, "easy").edited().policy().get(Settings.WINDOW))
                .isEqualTo(Settings.UNLIMITED);
        assertThat(Fixtures.with(site, "easy").edited().policy().get(MultifactorSettings.AGE_WEIGHT))
                .isEqualTo(7);
        assertThat(Fixtures.with(site, "easy", "slurm").edited()).isEqualTo(site.base());
    }

    @Test
    void theManualListsTheCatalogue() throws IOException {
        Path manual = Path.of("../docs/settings.md");
        String text = Files.readString(manual);
        String expected = text.substring(0, text.indexOf("## The catalogue")) + "## The catalogue\n"
                + Stream.of(Setting.Group.values()).map(SettingsTest::table).collect(Collectors.joining());
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(manual, expected);
        }
        assertThat(manual).as("run the tests with -Ddocs.update=true").hasContent(expected);
    }

    private static String table(Setting.Group group) {
        return "\n### " + group.label()
                + "\n\n| Key | Also | Values | Its scheduler takes | Default | Meaning |\n| --- | --- | --- | --- | --- | --- |\n"
                + Catalogue.SETTINGS.stream()
                        .filter(setting -> setting.group() == group)
                        .map(setting -> {
                            String fallback =
                                    Policy.of(Textbook.EASY).value(setting).text();
                            String defaults = fallback
                                    + Catalogue.PRESETS.stream()
                                            .filter(preset -> !Policy.of(preset)
                                                    .value(setting)
                                                    .text()
                                                    .equals(fallback))
                                            .map(preset -> "; `" + preset.key() + "`: "
                                                    + Policy.of(preset)
                                                            .value(setting)
                                                            .text())
                                            .collect(Collectors.joining());
                            String aliases = setting.aliases().stream()
                                    .map(alias -> "`" + alias.name() + "`" + (alias.scale() == 60 ? " (minutes)" : ""))
                                    .collect(Collectors.joining(", "));
                            return String.join(
                                            " | ",
                                            "| `" + setting.key() + "`",
                                            aliases,
                                            setting.domain().describe(),
                                            taken(setting),
                                            defaults,
                                            setting.help())
                                    + " |\n";
                        })
                        .collect(Collectors.joining());
    }

    private static String taken(Setting<?> setting) {
        return Stream.of(new SlurmRanges(SlurmVersion.V26_05), new MauiRanges())
                .flatMap(ranges ->
                        ranges.bounds(setting).stream().map(bounds -> bounds.describe((Domain.Range) setting.domain())))
                .map(text -> text.equals(setting.domain().describe()) ? "the same" : text)
                .collect(Collectors.joining());
    }
}
