package org.slipway.model.io.slurm.conf;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.PassSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;

/** Reads the keys about passes. */
record PassConfig(ConfigReading config) {
    /** These tune the controller's locking, logging, steps or submission checks, and move no job in the plan. */
    private static final Set<String> HARMLESS = Names.of("""
            bf_continue bf_yield_interval bf_yield_sleep bf_yield_rpc_cnt max_rpc_cnt max_rpc_count max_script_size
            max_array_tasks max_depend_depth max_submit_line_size kill_invalid_depend nohold_on_prolog_fail
            enable_user_top disable_user_top salloc_wait_nodes sbatch_wait_nodes no_env_cache requeue_setup_env_fail
            build_queue_timeout max_sched_time defer_batch default_gbytes enable_hetjob_steps disable_hetjob_steps
            disable_hetero_steps ignore_prefer_validation ignore_constraint_validation allow_zero_lic disable_job_shrink
            permit_job_expansion enable_job_state_cache no_backup_scheduling step_retry_count step_retry_time
            whole_hetjob whole_pack jobs_per_user_per_hour bb_array_stage_cnt correspond_after_task_cnt
            bf_ignore_newly_avail_nodes requeue_on_resume_failure enable_hetero_steps inventory_interval
            assoc_limit_continue""");

    /**
     * What these do shows in the records of jobs and nodes, as the wait that {@code max_switch_wait} has cut does, or
     * hangs on another key that is answered for.
     */
    private static final Set<String> READ_ELSEWHERE =
            Names.of("max_switch_wait ignore_numa spec_cores_first delay_boot bf_topopt_iterations");

    private static final Map<String, String> OLD_NAMES =
            Names.pairs("max_job_bf=bf_max_job_test interval=bf_interval requeue_delay=requeue-delay");
    private static final long USUAL_BATCH_DELAY = 3;
    private static final long MICROS = 1_000_000;

    void read(boolean hasQosRules) {
        new PreemptConfig(config).read(hasQosRules);
        List<String> parameters = SlurmValues.list(config.value("SchedulerParameters"));
        // Slurm looks for this word anywhere, so defer_batch has the same effect on a job's end.
        if (parameters.stream().anyMatch(one -> one.strip().matches("(?i)defer(_batch)?"))) {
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
        } else if (Catalogue.find(name).isPresent()) {
            config.read("SchedulerParameters", all -> Catalogue.parse(name, value));
        } else if (name.equals("bf_topopt_enable")) {
            config.notModelled.addForAll("bf_topopt_enable (backfill takes the first nodes that it finds)");
        } else if (!HARMLESS.contains(name) && !READ_ELSEWHERE.contains(name)) {
            config.notModelled.add("SchedulerParameters", parameter);
        }
    }
}
