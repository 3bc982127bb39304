package org.slipway.model.io.pbs;

import java.util.List;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Reconfiguration;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.policy.Setting;
import org.slipway.model.schedulers.pbspro.FairShareSettings;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.PbsRanges;
import org.slipway.model.schedulers.pbspro.SortFormula;
import org.slipway.model.schedulers.pbspro.SortKeys;

/** Prints settings as lines of {@code sched_config}, or as commands of {@code qmgr}. */
record PbsProConfigFile(Reconfiguration step) implements ConfigFile {
    @Override
    public String name() {
        return "sched_config";
    }

    @Override
    public String reload(List<String> lines) {
        return "send pbs_sched a SIGHUP";
    }

    @Override
    public Wording setting(Setting.Value<?> value) {
        Setting<?> setting = value.setting();
        String name = Qmgr.name(setting);
        if (!isPbs()) {
            return Wording.NONE;
        }
        if (value.value() instanceof SortKeys keys) {
            return Wording.of(keys.keys().stream()
                            .map(key -> name + ": \"" + key + "\" ALL")
                            .toList())
                    .noting("Take every other line for " + name + " out of sched_config.");
        }
        if (List.of(PbsProSettings.STRICT, PbsProSettings.BY_QUEUE, FairShareSettings.ON)
                .contains(setting)) {
            return Wording.of(name + ": " + value.value() + " ALL");
        }
        if (value.value() instanceof SortFormula usage && setting.equals(FairShareSettings.USAGE)) {
            return Wording.of(name + ": \"" + usage + "\"");
        }
        if (value.value() instanceof Long seconds && setting.equals(FairShareSettings.DECAY_TIME)) {
            return Wording.of(name + ": " + DurationFormatUtils.formatDuration(seconds * 1000, "HH:mm:ss"));
        }
        return FairShareSettings.ALL.contains(setting) ? Wording.of(name + ": " + value.value()) : Wording.NONE;
    }

    @Override
    public Wording command(Setting.Value<?> value) {
        if (!isPbs()) {
            return Wording.NONE;
        }
        return new PbsRanges()
                .refusal(value)
                .map(Wording::refused)
                .orElseGet(() -> Qmgr.print(
                        value.setting(), step.before().policy(), step.after().policy()));
    }

    /** A value that was rehearsed under another scheduler's rules says nothing of PBS. */
    private boolean isPbs() {
        return PbsProSettings.inForce(step.after().policy());
    }
}
