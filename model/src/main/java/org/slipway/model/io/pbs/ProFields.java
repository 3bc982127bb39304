package org.slipway.model.io.pbs;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** What is otherwise where PBS's own scheduler runs the queue. A name that is not here is as in the other tables. */
final class ProFields {
    private static final String LIMITS = """
            max_running max_run max_user_run max_group_run max_run_res.* max_user_res.* max_group_res.*
            resources_available.*""";

    static final FieldTable JOB = FieldTable.of("job attribute, under pbs_sched")
            .modelled("Priority max_run_subjobs queue_rank")
            .reported("Priority", Values.when("-1"), "this priority is taken to be 0")
            .build();

    static final FieldTable PLACE =
            FieldTable.of("word of place, under pbs_sched").modelled("group").build();

    static final FieldTable NODE = FieldTable.of("node attribute, under pbs_sched")
            .modelled("Priority queue sharing")
            .build();

    static final FieldTable SERVER = FieldTable.of("server attribute, under pbs_sched")
            .modelled(LIMITS + " job_sort_formula backfill_depth node_group_enable node_group_key default_queue")
            .build();

    static final FieldTable QUEUE = FieldTable.of("queue attribute, under pbs_sched")
            .modelled(LIMITS + " Priority backfill_depth")
            // The vnodes say which they are.
            .harmless("hasnodes")
            .build();

    static final FieldTable SCHEDULER = FieldTable.of("scheduler attribute, under pbs_sched")
            .quotingValues()
            .modelled("job_sort_formula opt_backfill_fuzzy do_not_span_psets preempt_queue_prio")
            .reported("only_explicit_psets", Values.when("True"), "the vnodes that are in no placement set are one")
            .build();

    static final FieldTable SCHED_CONFIG = FieldTable.of("sched_config option, under pbs_sched")
            .quotingValues()
            .modelled(
                    "strict_ordering strict_fifo backfill by_queue job_sort_key node_sort_key resources preemptive_sched")
            .modelled("fair_share fairshare_entity fairshare_usage_res fairshare_decay_time fairshare_decay_factor")
            .reported("fairshare_enforce_no_shares", Values.unless("false"), "jobs without a share start too")
            .reported("round_robin", Values.unless("false"), "queues of equal priority do not take turns")
            .reported("strict_fifo", Values.unless("false"), "a blocked job does not stop its queue")
            .reported("resource_unset_infinite", "a vnode that lacks a resource has none")
            .reported("max_jobs_to_check", Values.unless("ALL_JOBS"), "a cycle looks at every job")
            .build();

    private ProFields() {}

    /** The table that decides on a name. */
    static FieldTable of(String name, FieldTable own, FieldTable common) {
        return own.knows(name) ? own : common;
    }
}
