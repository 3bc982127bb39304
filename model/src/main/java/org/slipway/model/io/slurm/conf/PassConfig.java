package org.slipway.model.io.slurm.conf;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;

/** Reads the keys about passes. */
record PassConfig(ConfigReading config) {
    private static final Map<String, String> OLD_NAMES =
            Names.pairs("max_job_bf=bf_max_job_test interval=bf_interval requeue_delay=requeue-delay");
    private static final long USUAL_BATCH_DELAY = 3;
    private static final long MICROS = 1_000_000;

    void read(boolean hasQosRules) {
        new PreemptConfig(config).read(hasQosRules);
        List<String> parameters = SlurmValues.list(config.value("SchedulerParameters"));
        // Slurm looks for this word anywhere, so defer_batch has the same effect on a job's end.
        if (parameters.stream().anyMatch(one -> one.strip().matches("(?i)defer|defer_batch"))) {
            config.set(PassSettings.DEFER.is(true));
            config.set(PassSettings.BATCH_DELAY.is(USUAL_BATCH_DELAY));
        }
        parameters.forEach(this::schedulerParameter);
        config.set(PassSettings.ENFORCE_PARTITION.is(
                config.value("EnforcePartLimits").matches("(?i)all|any|yes|true|1")));
        long wait = PreemptConfig.seconds(config.value("CompleteWait"), 0);
        config.set(PassSettings.COMPLETE_WAIT.is(wait));
        if (wait > 0) {
            config.notModelled.add(
                    "The time that jobs take to complete, for which CompleteWait stops all starts (it is taken to be none; set completing-time)");
        }
    }

    private void schedulerParameter(String parameter) {
        String[] parts = parameter.strip().split("=", 2);
        String given = parts[0].toLowerCase(Locale.ROOT);
        String name = OLD_NAMES.getOrDefault(given, given);
        String value = parts.length > 1 ? parts[1] : "on";
        if (name.equals("bf_interval") && value.equals("-1")) {
            config.set(Settings.BACKFILL.is(false));
        } else if (name.equals("sched_interval") && value.matches("-1|0")) {
            config.set(SlurmSettings.MAIN_INTERVAL.is(value.equals("0") ? 1L : 0L));
        } else if (name.equals("sched_min_interval")) {
            config.read("SchedulerParameters", all -> PassSettings.MAIN_GAP.is(SlurmValues.count(value) / MICROS));
        } else if (ParameterFields.SCHEDULER.models(given)
                && Catalogue.find(name).isPresent()) {
            config.read("SchedulerParameters", all -> Catalogue.parse(name, value));
        }
    }

    /** With the delays that are too short to show in a plan, but add up over a history. */
    Policy timed(Policy policy) {
        Policy timed = policy.with(TimerSettings.DRAW.is(1L));
        // With no epilog to run, a node reports an end in its reply, and that only queues a call of the scheduler.
        if (!config.has("Epilog") && !config.has("Epilog[0]")) {
            timed = timed.with(PassSettings.DEFER.is(true));
        }
        return config.value("SchedulerParameters").toLowerCase(Locale.ROOT).contains("batch_sched_delay=")
                ? timed
                : timed.with(PassSettings.BATCH_DELAY.is(USUAL_BATCH_DELAY));
    }
}
