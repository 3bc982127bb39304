package org.slipway.model.io.slurm.commands;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;
import org.slipway.model.schedulers.slurm.settings.SelectSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;

/** Prints the keys of {@code slurm.conf} that hold a list, such as {@code SchedulerParameters}, with the site's other items kept. */
record ParameterLists(Reconfiguration step, SlurmRanges ranges) {
    private static final String SCHEDULER = "SchedulerParameters";
    private static final String PREEMPT = "PreemptParameters";
    private static final String SELECT = "SelectTypeParameters";
    private static final String OLD_PREFIX = "preempt_";
    private static final long MICROS = 1_000_000;

    /** Where a setting stands. */
    private record Item(String key, String name) {}

    /** Empty for a setting that is in no list. */
    Optional<Wording> line(Setting<?> setting) {
        return item(setting).map(item -> {
            // Slurm still heeds the old name, which would switch on what the new list leaves out.
            boolean moved = item.key().equals(PREEMPT) && present(SCHEDULER).containsKey(OLD_PREFIX + item.name());
            Wording wording = moved ? line(item.key()).and(line(SCHEDULER)) : line(item.key());
            Policy policy = step.after().policy();
            boolean caps =
                    setting.equals(SlurmSettings.TESTS_PER_USER) || setting.equals(SlurmSettings.TESTS_PER_ASSOCIATION);
            return wording.notingIf(
                            caps
                                    && policy.get(SlurmSettings.TESTS_PER_USER) > 0
                                    && policy.get(SlurmSettings.TESTS_PER_ASSOCIATION) > 0,
                            "Slurm ignores bf_max_job_user beside bf_max_job_assoc.")
                    .notingIf(
                            (setting.equals(SlurmSettings.TESTS_PER_PARTITION) || setting.equals(Settings.JOBS_TESTED))
                                    && policy.get(SlurmSettings.TESTS_PER_PARTITION)
                                            >= policy.get(Settings.JOBS_TESTED),
                            "Slurm logs an error for bf_max_job_part >= bf_max_job_test, though it keeps both.");
        });
    }

    boolean stopsBackfill() {
        return present(SCHEDULER).getOrDefault("bf_interval", "").endsWith("=-1");
    }

    private Optional<Item> item(Setting<?> setting) {
        if (setting.equals(PassSettings.MAIN_GAP)) {
            return Optional.of(new Item(SCHEDULER, "sched_min_interval"));
        }
        return ConfPrinter.alias(setting).map(Setting.Alias::name).flatMap(name -> {
            if (setting.equals(SelectSettings.LEAST_LOADED) || setting.equals(SelectSettings.TOPOLOGY_OPTIONAL)) {
                return Optional.of(
                        new Item(setting.equals(SelectSettings.LEAST_LOADED) ? SELECT : "TopologyParam", name));
            }
            if (PreemptSettings.ALL.contains(setting) && ranges.version() != SlurmVersion.V22_05) {
                return Optional.of(new Item(PREEMPT, StringUtils.removeStart(name, OLD_PREFIX)));
            }
            return Optional.of(new Item(SCHEDULER, name)).filter(any -> Character.isLowerCase(name.charAt(0)));
        });
    }

    /** The site's items, by their names in lower case. */
    private Map<String, String> present(String key) {
        Map<String, String> byName = new LinkedHashMap<>();
        String list = key.equals(SCHEDULER) ? step.seen().parameters() : step.configured(key);
        SlurmValues.list(list)
                .forEach(one -> byName.put(one.split("=", 2)[0].strip().toLowerCase(Locale.ROOT), one));
        return byName;
    }

    private Wording line(String key) {
        Map<String, String> items = present(key);
        boolean unknown = items.isEmpty() && step.seen().configuration().isEmpty();
        if (key.equals(SELECT) && items.isEmpty()) {
            // A flag alone would leave Slurm without a unit to count in.
            items.put("", step.site().policy().get(Settings.TRACK_MEMORY) ? "CR_Core_Memory" : "CR_Core");
        }
        if (key.equals(SCHEDULER) && stopsBackfill() && step.after().policy().get(Settings.BACKFILL)) {
            items.remove("bf_interval");
        }
        for (Setting<?> setting : Catalogue.SETTINGS) {
            Setting.Value<?> value = step.after().policy().value(setting);
            if (step.differs(setting) && ranges.refusal(value).isEmpty()) {
                item(setting).ifPresent(item -> put(items, key, item, value));
            }
        }
        items.values().removeIf(String::isEmpty);
        // Slurm reads an empty value only in quotes.
        return Wording.of(key + "=" + (items.isEmpty() ? "\"\"" : String.join(",", items.values())))
                .notingIf(
                        unknown && step.site().policy().preset().equals(Slurm.PRESET),
                        "The input does not have the site's " + key + ". Keep the other items of that line.");
    }

    private void put(Map<String, String> items, String key, Item item, Setting.Value<?> value) {
        if (item.key().equals(key)) {
            items.put(item.name().toLowerCase(Locale.ROOT), written(item.name(), value));
        } else if (item.key().equals(PREEMPT) && key.equals(SCHEDULER)) {
            items.remove(OLD_PREFIX + item.name());
        }
    }

    /** Empty for a value that is given by leaving the item out. */
    private String written(String name, Setting.Value<?> value) {
        if (value.value() instanceof Boolean on) {
            return on ? name : "";
        }
        if (value.setting().equals(PassSettings.MAIN_GAP)) {
            return name + "=" + MICROS * (Long) value.value();
        }
        long scale = ConfPrinter.alias(value.setting()).orElseThrow().scale();
        String text = value.value() == PartOrder.OWN ? "" : ConfPrinter.text(value, scale, ranges);
        return text.isEmpty() ? "" : name + "=" + text;
    }
}
