package org.slipway.model.io.pbs;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** What becomes of each setting of a server, a queue and a scheduler of OpenPBS 23.06, PBS Pro or Torque 6. */
final class PbsServerFields {
    private static final String LIMITS = """
            max_running max_run max_run_res.* max_user_run max_group_run max_user_res.* max_group_res.*
            resources_available.*""";
    private static final String SOFT_LIMITS = """
            max_run_soft max_run_res_soft.* max_user_run_soft max_group_run_soft max_user_res_soft.* max_group_res_soft.*""";

    /** The server applies these as a job is submitted, so the listed jobs show what came of them. */
    private static final String ON_SUBMISSION = """
            acl_* resources_max.* resources_min.* resources_default.* default_chunk.* max_queued max_queued_res.*
            queued_jobs_threshold queued_jobs_threshold_res.* max_user_queuable max_array_size""";

    private static final String NO_LIMIT = "no job waits for this limit";
    private static final String NO_PREEMPTION = "no job is preempted";
    private static final String NOT_CHECKED = "a job that is added is not checked or completed by it";

    static final FieldTable SERVER = FieldTable.of("server attribute")
            .modelled("pbs_version")
            // Counts, people, mail, logs, licences, threads, time-outs and what is kept of ended jobs.
            .harmless("""
                    server_state server_host server_name total_jobs state_count resources_assigned.* comment managers
                    operators pnames mail* email_batch_seconds no_mail_force log_* job_log_* record_job_* accounting_keep_days
                    pbs_license_* license_count flatuid require_cred* cred_renew_* credential_lifetime rpp_* python_*
                    min_threads max_threads thread_idle_seconds tcp_* timeout_for_* lock_file* net_counter
                    node_ping_rate node_check_rate job_stat_rate poll_jobs mom_job_sync job_sync_timeout job_nanny
                    job_start_timeout job_force_cancel_time job_full_report_time job_must_report job_requeue_timeout
                    kill_delay resend_term_delay keep_completed job_history_* next_job_number max_job_sequence_id
                    jobscript_max_size show_hidden_attribs sync_mom_hookfiles_timeout has_runjob_hook sched_version
                    display_job_server_suffix job_suffix_alias use_jobs_subdirs checkpoint_dir copy_on_rerun owner_purge
                    exit_code_canceled_job automatic_requeue_exit_code disable_* down_on_error note_append_on_error
                    dont_write_nodes_file ghost_array_recovery clone_batch_* moab_array_compatible cgroup_per_task
                    legacy_vmem pass_cpu_clock default_gpu_mode default_qdel_arguments gres_modifiers extra_resc
                    submit_hosts allow_node_submit allow_proxy_user node_submit_exceptions authorized_users
                    interactive_jobs_can_roam node_fail_requeue resources_cost.* system_cost""")
            // The nodes and the reservations show what came of these; a pass runs at every event.
            .harmless("""
                    auto_node_np np_default node_suffix nppcu resv_enable reserve_retry_* resv_post_processing_time
                    scheduler_iteration clear_topjob_estimates_enable provision_* max_concurrent_provision
                    restrict_res_to_release_on_suspend eligible_time_enable""")
            .reported(LIMITS + " tokens max_slot_limit idle_slot_limit", NO_LIMIT)
            .reported(SOFT_LIMITS, NO_PREEMPTION)
            .reported("job_sort_formula", "it does not order the jobs")
            .reported("backfill_depth", "the setting reservation-depth says how many jobs are promised a start")
            .reported("node_group_enable", Values.when("True"), "there are no placement sets")
            .mentioned("node_group_key", Values.ANY, "there are no placement sets")
            .reported(
                    "node_pack job_exclusive_on_use cray_enabled power_provisioning",
                    Values.when("True"),
                    "nodes are given out as usual")
            .reported(
                    "query_other_jobs",
                    Values.when("False"),
                    "the queue is taken to be whole, though only an operator sees all of it")
            .mentioned("scheduling", Values.when("False"), "jobs start all the same")
            .mentioned(
                    ON_SUBMISSION
                            + " default_queue default_node default_qsub_arguments max_job_array_size queue_centric_limits",
                    Values.ANY,
                    NOT_CHECKED)
            .build();

    static final FieldTable QUEUE = FieldTable.of("queue attribute")
            .modelled("started")
            // Counts, checkpoints, and the routes that a routing queue has, which is itself reported.
            .harmless("""
                    total_jobs state_count resources_assigned.* comment mtime max_report keep_completed kill_delay
                    checkpoint_* restartable require_cred* rendezvous_retry reserved_expedite reserved_sync route_*
                    alt_router is_transit ghost_queue""")
            .reported(LIMITS, NO_LIMIT)
            .reported(SOFT_LIMITS, NO_PREEMPTION)
            .reported("queue_type", Values.when("R*"), "a job in a routing queue is planned where it is")
            .reported("Priority", Values.unless("0"), "a queue's priority does not order its jobs")
            .reported("backfill_depth", "a queue has no depth of its own")
            .reported("node_group_key", "there are no placement sets")
            .reported(
                    "hasnodes hostlist required_login_property", Values.unless("False"), "its jobs may use every node")
            .reported("partition", Values.unless("pbs-default"), "one scheduler plans all queues on all nodes")
            .mentioned("enabled", Values.when("False"), NOT_CHECKED)
            .mentioned(
                    ON_SUBMISSION
                            + " max_queuable from_route_only disallowed_types features_required req_information_*",
                    Values.unless("False"),
                    NOT_CHECKED)
            .build();

    static final FieldTable SCHEDULER = FieldTable.of("scheduler attribute")
            .quotingValues()
            // Its daemon, and how it talks to the server.
            .harmless("""
                    sched_host sched_port sched_priv sched_log sched_user pbs_version state comment log_events
                    scheduler_iteration throughput_mode job_run_wait server_dyn_res_alarm attr_update_period""")
            // These refine what sched_config or the server switches on, which is reported there.
            .harmless("preempt_* sched_preempt_enforce_resumption do_not_span_psets only_explicit_psets")
            .reported("job_sort_formula job_sort_formula_threshold", "it does not order or hold the jobs")
            .reported("opt_backfill_fuzzy", Values.unless("off"), "promises are exact to the second")
            .reported("partition", Values.unless("pbs-default"), "one scheduler plans all queues on all nodes")
            .mentioned("sched_cycle_length", Values.unless("00:20:00"), "a pass takes no time")
            .mentioned("scheduling", Values.when("False"), "jobs start all the same")
            .build();

    /** Torque's own scheduler has a file of this name too. */
    static final FieldTable SCHED_CONFIG = FieldTable.of("sched_config option")
            .quotingValues()
            // Logs, and what refines an option that is itself reported.
            .harmless("""
                    log_filter update_comments fairshare_* half_life unknown_shares sync_time max_starve preempt_*
                    susp_threshold prime_exempt_anytime_queues prime_spill provision_policy allow_aoe_calendar
                    resv_confirm_ignore resource_unset_infinite sort_queues""")
            // The queues that have these are reported.
            .harmless("primetime_prefix nonprimetime_prefix dedicated_prefix")
            // A job that asks for a resource that is not counted is marked itself.
            .harmless("resources")
            .reported(
                    "strict_ordering strict_fifo",
                    Values.when("false"),
                    "the first job that waits is promised a start all the same")
            .reported("backfill", Values.when("false"), "later jobs are backfilled all the same")
            .reported("by_queue round_robin", Values.unless("false"), "the jobs of all queues are in one line")
            .reported(
                    "fair_share help_starving_jobs job_sort_key sort_by key",
                    Values.unless("false no_sort"),
                    "it does not order the jobs")
            .reported(
                    "node_sort_key sort_nodes smp_cluster_dist load_balancing load_balancing_rr",
                    Values.unless("false pack sort_priority"),
                    "it does not order the nodes")
            .reported("node_group_key", "there are no placement sets")
            .reported("server_dyn_res mom_resources", "this resource is not counted")
            .reported("peer_queue peer_translation", "no job comes from another server")
            .reported("max_job_check", Values.unless("ALL_JOBS"), "a pass looks at every job")
            .reported("backfill_prime", Values.unless("false"), "there is no prime time")
            .mentioned("preemptive_sched", Values.unless("false"), NO_PREEMPTION)
            .build();

    private PbsServerFields() {}
}
