package org.slipway.model.io.slurm.fields;

import java.util.List;
import java.util.Map;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;
import org.slipway.model.io.text.Names;

/** The words of the configuration's lists of parameters and flags. */
public final class ParameterFields {
    public static final FieldTable SCHEDULER = list("SchedulerParameters")
            .modelled("""
                    assoc_limit_stop batch_sched_delay bf_allow_magnetic_slot bf_busy_nodes bf_hetjob_immediate
                    bf_hetjob_prio bf_interval bf_job_part_count_reserve bf_licenses bf_max_job_array_resv
                    bf_max_job_assoc bf_max_job_part bf_max_job_start bf_max_job_test bf_max_job_user
                    bf_max_job_user_part bf_max_time bf_min_age_reserve bf_min_prio_reserve bf_node_space_size
                    bf_one_resv_per_job bf_resolution bf_running_job_reserve bf_window bf_window_linear
                    default_queue_depth defer defer_batch interval max_job_bf max_switch_wait pack_serial_at_end
                    partition_job_depth preempt_reorder_count preempt_strict_order preempt_youngest_first
                    reduce_completing_frag requeue_delay sched_interval sched_max_job_start sched_min_interval
                    spec_cores_first""")
            // These tune the controller's locking, logging, steps or checks at submission.
            .harmless("""
                    allow_zero_lic assoc_limit_continue bb_array_stage_cnt bf_continue bf_ignore_newly_avail_nodes
                    bf_yield_interval bf_yield_rpc_cnt bf_yield_sleep build_queue_timeout correspond_after_task_cnt
                    default_gbytes disable_hetero_steps disable_hetjob_steps disable_job_shrink disable_user_top
                    enable_hetero_steps enable_hetjob_steps enable_job_state_cache enable_user_top
                    ignore_constraint_validation ignore_prefer_validation inventory_interval jobs_per_user_per_hour
                    kill_invalid_depend max_array_tasks max_depend_depth max_rpc_cnt max_rpc_count max_sched_time
                    max_script_size max_submit_line_size no_backup_scheduling no_env_cache nohold_on_prolog_fail
                    permit_job_expansion requeue_on_resume_failure requeue_setup_env_fail salloc_wait_nodes
                    sbatch_wait_nodes step_retry_count step_retry_time whole_hetjob whole_pack""")
            // What these do shows in the records of nodes, or hangs on another setting that is answered for.
            .harmless("bf_topopt_iterations delay_boot Ignore_NUMA")
            .reported("bf_topopt_enable", "backfill takes the first nodes that it finds")
            .reported("time_min_as_soft_limit", "a job's --time-min only lets backfill shorten it")
            .mentioned("extra_constraints", Values.ANY, "a job's --extra rules out no node")
            .build();

    public static final FieldTable PREEMPT = list("PreemptParameters")
            .translated(Names.of("min_exempt_priority reclaim_licenses reorder_count strict_order youngest_first"))
            // These only change how a victim is told.
            .harmless("send_user_signal suspend_grace_time")
            .build();

    /** Of the cluster, a partition or a QOS. */
    public static final FieldTable PREEMPT_MODE = list("PreemptMode")
            .modelled("CANCEL CLUSTER GANG OFF PRIORITY REQUEUE SUSPEND WITHIN")
            .build();

    public static final FieldTable SELECT = list("SelectTypeParameters")
            .modelled("*_MEMORY CR_SOCKET CR_LLN CR_ONE_TASK_PER_CORE ENFORCE_BINDING_GRES")
            // The first are what is assumed anyway; the others say only where on its nodes a job's tasks go.
            .harmless("NONE CR_CPU CR_CORE CR_CORE_DEFAULT_DIST_BLOCK CR_NO_DIST_TOPO_BLOCK CR_PACK_NODES")
            .reported("CR_BOARD CR_BOARD_MEMORY", "jobs are given cores")
            .mentioned("OTHER_CONS_RES OTHER_CONS_TRES", Values.ANY, "jobs take whole nodes")
            .mentioned("LL_SHARED_GRES", Values.ANY, "shards are taken of the first GPU that has room")
            .mentioned(
                    "MULTIPLE_SHARING_GRES_PJ ONE_TASK_PER_SHARING_GRES",
                    Values.ANY,
                    "a job's shards on a node are of one GPU")
            .build();

    public static final FieldTable PRIORITY = list("PriorityFlags")
            .modelled("""
                    ACCRUE_ALWAYS CALCULATE_RUNNING DEPTH_OBLIVIOUS INCR_ONLY MAX_TRES MAX_TRES_GRES NO_FAIR_TREE
                    NO_NORMAL_ALL NO_NORMAL_ASSOC NO_NORMAL_PART NO_NORMAL_QOS NO_NORMAL_TRES SMALL_RELATIVE_TO_TIME""")
            // It is the default.
            .harmless("FAIR_TREE")
            .build();

    public static final FieldTable TOPOLOGY = list("TopologyParam")
            .modelled("TopoOptional")
            .harmless("none RoutePart RouteTree")
            .reported("Dragonfly", "jobs are placed as in a tree")
            .reported("BlockAsNodeRank SwitchAsNodeRank", "nodes are taken in the order in which they are listed")
            .reported("TopoMaxSizeUnroll", "a range of node counts is tried as a whole")
            .build();

    public static final FieldTable ENFORCE = list("AccountingStorageEnforce")
            .modelled("all limits safe")
            // These refuse a job when it is submitted, or say what is recorded. The numbers are old names for the
            // first.
            .harmless("associations qos wckeys nojobs nosteps none 0 1")
            .build();

    public static final FieldTable DEPENDENCY = list("DependencyParameters")
            .harmless("disable_remote_singleton kill_invalid_depend max_depend_depth")
            .build();

    public static final FieldTable CONTROLLER = list("SlurmctldParameters")
            .harmless("""
                    allow_user_triggers cloud_dns cloud_reg_addrs conmgr_* disable_triggers enable_async_reply
                    enable_configless enable_expedited_requeue enable_job_state_cache enable_rpc_queue enable_stepmgr
                    idle_on_node_suspend max_dbd_msg_action no_quick_restart node_reg_mem_percent power_save_interval
                    power_save_min_interval preempt_send_user_signal reboot_from_controller reconfig_on_restart rl_*
                    user_resv_delete validate_nodeaddr_threads""")
            .reported("max_powered_nodes", "any number of nodes may be powered up")
            .build();

    /** By the key that has the list. */
    public static final List<Map.Entry<String, FieldTable>> BY_KEY = List.of(
            Map.entry("SchedulerParameters", SCHEDULER),
            Map.entry("PreemptMode", PREEMPT_MODE),
            Map.entry("PreemptParameters", PREEMPT),
            Map.entry("SelectTypeParameters", SELECT),
            Map.entry("PriorityFlags", PRIORITY),
            Map.entry("TopologyParam", TOPOLOGY),
            Map.entry("AccountingStorageEnforce", ENFORCE),
            Map.entry("DependencyParameters", DEPENDENCY),
            Map.entry("SlurmctldParameters", CONTROLLER));

    private ParameterFields() {}

    private static FieldTable.Builder list(String key) {
        return FieldTable.of(key + " option").quotingValues();
    }
}
