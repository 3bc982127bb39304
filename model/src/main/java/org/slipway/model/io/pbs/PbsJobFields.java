package org.slipway.model.io.pbs;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** What becomes of each attribute, state, resource and dependency of a job of OpenPBS 23.06, PBS Pro or Torque 6. */
final class PbsJobFields {
    static final FieldTable ATTRIBUTE = FieldTable.of("job attribute")
            .unsetAt("0 False none")
            .modelled("""
                    Job_Name Job_Owner job_state queue Account_Name egroup qtime mtime stime start_time Execution_Time
                    Hold_Types depend exec_host exec_vnode schedselect node_exclusive comment resources_used.walltime
                    estimated.start_time estimated.exec_vnode array_indices_remaining array_state_count
                    Resource_List.* req_information.task_count.* req_information.lprocs.*""")
            // Where its files and its mail go, and how it is launched.
            .harmless("""
                    Error_Path Output_Path Join_Path Keep_Files Remove_Files Mail_Points Mail_Users Variable_List
                    Variable_List.* Shell_Path_List sandbox jobdir umask init_work_dir submit_args Submit_arguments
                    executable argument_list job_arguments inter_cmd interactive gui block forward_x11 forward_x11_*
                    no_stdio_sockets job_radix fault_tolerant jobtype Submit_Host job_kill_delay user_kill_delay
                    cpuset_string memset_string gpu_flags nppcu copy_on_rerun request_version""")
            // Who it runs as, and the server's own books.
            .harmless("""
                    Job_Id server euser User_List group_list proxy_user project cred credential_id credential_validity
                    security cookie gridname hashname hop_count queue_rank queue_type substate sched_hint session_id
                    alt_id alt_id2 pagg_id accounting_id reservation_id reserve_ID resv run_count run_version
                    start_count reported last_context_refresh ctime etime comp_time obittime history_timestamp
                    system_start_time sample_starttime eligible_time accrue_type ptime topjob Exit_status
                    Stageout_status total_runtime Walltime.Remaining resources_used.* resources_used_* estimated.*""")
            // These repeat its request, its nodes or its place in an array.
            .harmless("""
                    Resource_List_* schedselect_orig exec_host2 exec_host_* exec_vnode_* exec_port exec_gpus exec_mics
                    sister_list login_node_id login_node_key external_nodes multi_req_alps prov_vnode array array_id
                    array_index array_indices_submitted job_array_id req_information.task_usage.*
                    req_information.hostlist.*""")
            // These matter only to preemption, which is reported where it is configured.
            .harmless("Rerunable Checkpoint checkpoint_* restart_name resources_released resource_released_list.*")
            .reported("Priority", "a job's own priority does not order it")
            .reported("stagein", "it starts without waiting for its files")
            .mentioned("stageout", Values.ANY, "its nodes are free as soon as it ends")
            .reported("max_run_subjobs idle_slot_limit", "any number of an array's tasks may run at once")
            .reported("job_array_request", "an array counts as one job, for want of 'qstat -f -t'")
            .reported("topjob_ineligible", "it may be promised a start like any other")
            .reported("node_set login_property", "any node will do")
            .reported("release_nodes_on_stageout tolerate_node_failures", "it keeps all its nodes to its end")
            .reported("create_resv_from_job", "its nodes are free when it ends")
            .reported("req_information.*", "of a request with -L, only the tasks and their processors count")
            .reported("x", "Moab's extensions of a request are ignored")
            .build();

    static final FieldTable STATE = FieldTable.of("job state")
            .modelled("Q W H R B C E F X M S U T")
            .reported("S U", "a suspended job is taken to run, and keeps its processors")
            .reported("T", "a job in transit is taken to be queued here")
            .build();

    /** In {@code Resource_List}, or in a chunk of {@code select} or {@code nodes}. */
    static final FieldTable RESOURCE = FieldTable.of("requested resource")
            .unsetAt("0 False none")
            .modelled(
                    "walltime select nodes place ncpus ppn procs mem pmem ngpus gpus host vnode feature naccesspolicy qos")
            // These follow from the chunks, or say how a chunk is used.
            .harmless("nodect neednodes nchunk mpiprocs ompthreads taskspn taskdistpolicy geometry")
            // The node enforces these once the job runs, and a job is planned to its limit.
            .harmless("""
                    cput pcput cpupercent file pf ppf nice maxmem prologue epilogue cpuclock energy energy_used pstate
                    pgov pcap_node pcap_accelerator signal termsig loglevel var sid tid jgroup site exec_vnode start_time""")
            .reported("naccesspolicy", Values.unless("singlejob shared"), "its nodes are shared with any job")
            .reported(
                    "vmem pvmem dmem ddisk hbmem software gres tokens mics naccelerators accelerator* srfs_* sds psds",
                    "this resource is not counted")
            .reported("""
                    arch opsys os image aoe eoe vntype hostlist nodeset partition pref reqattr gattr gmetric minprocspeed
                    latency nallocpolicy rmtype subnode subnode_list nodemask pe_mask procs_bitmap hpm ssinodes vcores resc""", "any node will do")
            .reported("size mpp* pmppt cpa* tpn trl", "the job's size is taken from its nodes and processors alone")
            .reported(
                    "soft_walltime min_walltime max_walltime minwclimit wcrequeue termtime",
                    "the job is planned for its walltime")
            .reported("advres", "the job is not bound to that reservation")
            .reported("""
                    deadline depend flags jobflags spriority minpreempttime preempt_targets queuejob retrycount retrycc
                    stagein template trig""", "the job waits and is ordered like any other")
            .build();

    /** A site may define any others, so none is unknown. */
    static final FieldTable SITE_RESOURCE = FieldTable.of("other requested resource")
            .reported("*", "a resource of the site's own is not counted or matched")
            .build();

    /** The words of {@code place}. */
    static final FieldTable PLACE = FieldTable.of("word of place")
            .modelled("free pack scatter vscatter excl exclhost")
            .harmless("shared")
            .reported("group", "its chunks may be on nodes of any placement sets")
            .build();

    static final FieldTable DEPENDENCY = FieldTable.of("kind of dependency")
            .modelled("after afterok afterany afternotok afterstartarray afterokarray afteranyarray afternotokarray")
            // The server writes the matching 'after' into the other job.
            .harmless("before*")
            .reported(
                    "on runone syncwith synccount syncct",
                    "a job that is held for it stays held, and any other starts alone")
            .build();

    /** A history is replayed with what each job was given. */
    static final FieldTable ACCOUNTED = FieldTable.of("field of an accounting record")
            .modelled("user group account jobname queue ctime qtime start end exec_host exec_vnode Resource_List.*")
            .harmless("""
                    owner project etime session alt_id Exit_status resources_used.* resources_assigned.* resource_assigned.*
                    run_count start_count eligible_time accounting_id array_indices resvID resvname jobid login_node
                    total_execution_slots unique_node_count exec_gpus exec_mics req_information.* energy_used pcap_* pgov""")
            .mentioned("depend", Values.ANY, "the job is replayed without its dependency")
            .build();

    private PbsJobFields() {}
}
