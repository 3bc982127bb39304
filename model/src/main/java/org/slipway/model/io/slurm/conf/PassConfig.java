package org.slipway.model.io.slurm.conf;

import java.util.Locale;
import java.util.Set;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.Catalogue;

/** Reads the keys about passes. */
record PassConfig(ConfigReading config) {
    /** These tune the controller's locking, logging or submission checks, and move no job in the plan. */
    private static final Set<String> HARMLESS = Names.of("""
            bf_continue bf_yield_interval bf_yield_sleep bf_yield_rpc_cnt max_rpc_cnt max_script_size max_array_tasks
            max_depend_depth max_submit_line_size kill_invalid_depend nohold_on_prolog_fail enable_user_top
            disable_user_top salloc_wait_nodes sbatch_wait_nodes no_env_cache requeue_setup_env_fail
            build_queue_timeout sched_min_interval batch_sched_delay""");

    void read(boolean hasQosRules) {
        new PreemptConfig(config).read(hasQosRules);
        SlurmValues.list(config.value("SchedulerParameters")).forEach(this::schedulerParameter);
    }

    private void schedulerParameter(String parameter) {
        String[] parts = parameter.strip().split("=", 2);
        String name = parts[0].toLowerCase(Locale.ROOT);
        if (parameter.equals("bf_interval=-1")) {
            config.set(Settings.BACKFILL.is(false));
        } else if (Catalogue.find(name).isPresent()) {
            config.read("SchedulerParameters", all -> Catalogue.parse(name, parts.length > 1 ? parts[1] : "on"));
        } else if (!HARMLESS.contains(name)) {
            config.notModelled.add("SchedulerParameters", parameter);
        }
    }
}
