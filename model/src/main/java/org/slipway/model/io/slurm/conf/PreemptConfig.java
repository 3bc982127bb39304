package org.slipway.model.io.slurm.conf;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.policy.Preemption;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings;
import org.slipway.model.schedulers.slurm.settings.PreemptSettings.ByPriority;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads the keys about preemption and gang scheduling. */
record PreemptConfig(ConfigReading config) {

    /** A requeued job waits until its credential has expired, which by default takes so many seconds. */
    private static final long CREDENTIAL_LIFE = 120;

    void read(boolean hasQosRules) {
        List<String> modes = SlurmValues.list(config.value("PreemptMode").toUpperCase(Locale.ROOT));
        String type = config.value("PreemptType");
        if (modes.contains("GANG")) {
            config.set(Settings.TIME_SLICE.is(30L));
            config.read("SchedulerTimeSlice", text -> Settings.TIME_SLICE.is(Math.max(1, seconds(text, 30))));
        }
        boolean byQos = type.endsWith("qos");
        if (modes.isEmpty()
                || modes.equals(List.of("OFF"))
                || (modes.equals(List.of("GANG")) && !byQos && !type.endsWith("partition_prio"))) {
            return;
        }
        if (byQos && !hasQosRules) {
            config.notModelled.addForAll("Preemption by QOS, for want of 'sacctmgr -P show qos' (no job is preempted)");
        } else if (byQos || type.endsWith("partition_prio")) {
            config.set(Settings.PREEMPTION.is(
                    modes.contains("REQUEUE")
                            ? Preemption.REQUEUE
                            : modes.contains("CANCEL") ? Preemption.CANCEL : Preemption.SUSPEND));
            config.set(Settings.PREEMPT_BY.is(byQos ? Preemption.By.QOS : Preemption.By.PARTITION));
            details(modes);
        } else {
            config.notModelled.addForAll(
                    "PreemptType=" + type + " with PreemptMode=" + String.join(",", modes) + " (no job is preempted)");
        }
    }

    private void details(List<String> modes) {
        boolean within = modes.contains("WITHIN");
        if (within || modes.contains("PRIORITY")) {
            config.set(PreemptSettings.BY_PRIORITY.is(
                    !within ? ByPriority.ONLY : modes.contains("PRIORITY") ? ByPriority.ALWAYS : ByPriority.WITHIN));
        }
        config.read(
                "PreemptExemptTime",
                text -> PreemptSettings.EXEMPT_TIME.is(
                        ConfigReading.UNSET.test(text) || text.matches("(?i)-1|unlimited")
                                ? 0
                                : Durations.parse(text, Times.MINUTE)));
        config.set(PreemptSettings.PATIENCE.is(
                Math.max(1, seconds(config.value("KillWait"), 30) + seconds(config.value("MessageTimeout"), 10))));
        Matcher life = Pattern.compile("cred_expire=(\\d{1,4})").matcher(config.value("AuthInfo"));
        config.set(Settings.REQUEUE_DELAY.is(1 + (life.find() ? Long.parseLong(life.group(1)) : CREDENTIAL_LIFE)));
        SlurmValues.list(config.value("PreemptParameters")).forEach(this::parameter);
    }

    /** Of a value such as {@code 30 sec}. */
    static long seconds(String text, long usual) {
        Matcher number = Pattern.compile("(\\d{1,5})(?: sec)?").matcher(text);
        return number.matches() ? Long.parseLong(number.group(1)) : usual;
    }

    private void parameter(String parameter) {
        String[] parts = parameter.strip().split("=", 2);
        String name = parts[0].toLowerCase(Locale.ROOT);
        // Most were once SchedulerParameters, with a prefix.
        Optional<Setting<?>> setting = PreemptSettings.ALL.stream()
                .filter(one -> one.answersTo(name) || one.answersTo("preempt_" + name))
                .findFirst();
        if (setting.isPresent()) {
            config.read("PreemptParameters", all -> setting.get().parse(name, parts.length > 1 ? parts[1] : "on"));
        }
    }
}
