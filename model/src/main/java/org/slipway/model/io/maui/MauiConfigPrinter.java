package org.slipway.model.io.maui;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.schedulers.maui.MauiRanges;
import org.slipway.model.schedulers.maui.MauiSettings;

/** Prints settings as lines of {@code maui.cfg}. */
record MauiConfigPrinter(Reconfiguration step) implements ConfigFile {
    /** Maui knows these two by other names than their fellows suggest. */
    private static final Map<String, String> SPELT = Map.of("SERVWEIGHT", "SERVICEWEIGHT", "SERVCAP", "SERVICEWCAP");

    @Override
    public String name() {
        return isMoab() ? "moab.cfg" : "maui.cfg";
    }

    private boolean isMoab() {
        return step.seen().scheduler() == SiteScheduler.MOAB;
    }

    @Override
    public String reload(List<String> lines) {
        return "restart the scheduler";
    }

    @Override
    public Wording setting(Setting.Value<?> value) {
        Wording wording =
                new MauiRanges().refusal(value).map(Wording::refused).orElseGet(() -> Wording.ofAny(line(value)));
        return wording.notingIf(
                isMoab() && !wording.isSilent(), "The names and ranges are Maui's. Check them against Moab's manual.");
    }

    private Optional<String> line(Setting.Value<?> value) {
        Setting<?> setting = value.setting();
        Policy policy = step.after().policy();
        if (setting.equals(MauiSettings.FORMULA)) {
            return Optional.of("NODECFG[DEFAULT] PRIORITYF='" + value.text() + "'");
        }
        // One parameter says both whether and how Maui backfills.
        if (setting.equals(Settings.BACKFILL) || setting.equals(MauiSettings.FIT)) {
            return Optional.of("BACKFILLPOLICY "
                    + (policy.get(Settings.BACKFILL)
                            ? policy.get(MauiSettings.FIT).name()
                            : "NONE"));
        }
        if (setting.equals(MauiSettings.NEGATIVE)) {
            return Optional.of("ENABLENEGJOBPRIORITY " + (policy.get(MauiSettings.NEGATIVE) ? "TRUE" : "FALSE"));
        }
        if (setting.equals(MauiSettings.SHARE_DECAY)) {
            return Optional.of("FSDECAY "
                    + BigDecimal.valueOf(policy.get(MauiSettings.SHARE_DECAY), 2)
                            .toPlainString());
        }
        return setting.aliases().stream()
                .filter(alias -> alias.dialect() == Setting.Dialect.MAUI)
                .findFirst()
                .map(alias -> SPELT.getOrDefault(alias.name(), alias.name()) + " " + value.value());
    }

    /** A plain parameter is replaced where it stands. The attributes of a credential may be spread over several lines, so those are not. */
    @Override
    public boolean put(String line, List<String> text) {
        String[] parts = line.split(" ", 2);
        Pattern present =
                Pattern.compile("(?i)(\\s*" + Pattern.quote(parts[0]) + "(?:\\[0])?\\s+)[^#]*?(\\s*(?:#.*)?)");
        if (text.stream().noneMatch(present.asMatchPredicate())) {
            return text.add(line);
        }
        if (parts[0].contains("[")) {
            return false;
        }
        text.replaceAll(old -> {
            Matcher found = present.matcher(old);
            return found.matches() ? found.group(1) + parts[1] + found.group(2) : old;
        });
        return true;
    }
}
