package org.slipway.model.io.slurm.fields;

import java.util.Map;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Names;

/**
 * The fields of the {@code --json} output. Each key of {@code scontrol} has the places where the schemas from 21.08 on
 * have had it. What becomes of a field that is so translated is in the table of that key.
 */
public final class JsonFields {
    /** The translation of one kind of record, and the table of all its paths. */
    public record Schema(Map<String, String> paths, FieldTable table) {
        private static Schema of(String record, String pairs, String readAsWell, String harmless) {
            Map<String, String> paths = Names.pairs(pairs);

            return new Schema(
                    paths,
                    FieldTable.of("JSON field of " + record)
                            .translated(paths.values())
                            .modelled(readAsWell)
                            .harmless(harmless)
                            .build());
        }
    }

    public static final Schema JOB = Schema.of("a job", """
            JobName=name UserId=user_name,user_id Account=account QOS=qos Reason=state_description,state_reason
            Dependency=dependency Priority=priority TimeLimit=time_limit TimeMin=time_minimum Partition=partition
            NodeList=nodes ReqNodeList=required_nodes ExcNodeList=excluded_nodes SchedNodeList=scheduled_nodes
            NumNodes=node_count NumCPUs=cpus NumTasks=tasks CPUs/Task=cpus_per_task MinCPUsNode=minimum_cpus_per_node
            MinMemoryNode=memory_per_node MinMemoryCPU=memory_per_cpu MinTmpDiskNode=minimum_tmp_disk_per_node
            Features=features Licenses=licenses Reservation=resv_name TresPerNode=tres_per_node TresPerJob=tres_per_job
            TresPerTask=tres_per_task TresPerSocket=tres_per_socket CpusPerTres=cpus_per_tres MemPerTres=memory_per_tres
            ReqTRES=tres_req_str ArrayJobId=array_job_id ArrayTaskId=array_task_string,array_task_id Prefer=prefer
            ArrayTaskThrottle=array_max_tasks HetJobId=het_job_id SegmentSize=segment_size BurstBuffer=burst_buffer
            SubmitTime=submit_time EligibleTime=eligible_time StartTime=start_time EndTime=end_time Deadline=deadline
            LastSchedEval=last_sched_evaluation PreemptTime=preempt_time PreemptEligibleTime=preemptable_time
            SuspendTime=suspend_time SecsPreSuspend=pre_sus_time Requeue=requeue BatchFlag=batch_flag GroupId=group_name
            AccrueTime=accrue_time MCS_label=mcs_label Reboot=reboot CoreSpec=core_spec ThreadSpec=thread_spec
            NtasksPerTRES=tasks_per_tres Socks/Node=sockets_per_node SocketsPerBoard=sockets_per_board
            CoresPerSocket=cores_per_socket NtasksPerBoard=tasks_per_board NtasksPerSocket=tasks_per_socket Extra=extra
            Network=network FedViableSiblings=federation_siblings_viable JobSizes=job_size_str CronJob=cron
            MemUpdate=memory_update_delay""", """
            contiguous exclusive flags gres_detail job_id job_resources job_state max_nodes maximum_switch_wait_time
            minimum_switches oversubscribe priority_by_partition required_switches shared tasks_per_core tasks_per_node
            threads_per_core""", """
            admin_comment allocating_node association_id batch_features batch_host billable_tres burst_buffer_state
            cluster cluster_features command comment container* cpu_frequency_* current_working_directory delay_boot
            derived_exit_code exit_code failed_node federation_origin federation_siblings_active group_id het_job_id_set
            het_job_offset hold licenses_allocated mail_* max_cpus memory_update_margin nice power profile resize_time
            restart_cnt selinux_context show_flags standard_* std*_expanded step_id submit_line system_comment
            tres_alloc_str tres_bind tres_freq wckey""");

    public static final Schema NODE = Schema.of("a node", """
            CPUTot=cpus CPUEfctv=effective_cpus CPUAlloc=alloc_cpus RealMemory=real_memory AllocMem=alloc_memory
            MemSpecLimit=specialized_memory Features=active_features,features Gres=gres AllocTRES=tres_used Weight=weight
            ThreadsPerCore=threads TmpDisk=temporary_disk Partitions=partitions Reason=reason Sockets=sockets
            CoresPerSocket=cores CPUSpecList=specialized_cpus GresUsed=gres_used GresDrain=gres_drained
            LastBusyTime=last_busy ResumeAfterTime=resume_after RestrictedCoresPerGPU=res_cores_per_gpu
            SuspendTime=suspend_time""", "name next_state_after_reboot state state_flags", """
            address alloc_idle_cpus architecture boards boot_time burstbuffer_network_address cert_flags cluster_name
            comment cpu_binding cpu_load energy external_sensors extra free_mem free_memory gpu_spec hostname idle_cpus
            instance_* mcs_label next_state_after_reboot_flags operating_system owner port power reason_* reservation
            slurmd_* specialized_cores tls_* topology tres tres_weighted version""");

    /** Since 23.02, {@code sinfo} has a record for the like nodes of each partition. */
    public static final Schema GROUP = Schema.of("sinfo", """
            CPUTot=cpus/minimum RealMemory=memory/minimum Features=features/active,features/total Gres=gres/total
            Weight=weight/minimum ThreadsPerCore=threads/minimum TmpDisk=disk/minimum Reason=reason/description
            MemSpecLimit=resource_spec/memory""", "cpus/allocated node/state nodes/nodes partition", """
            cluster comment cores cpus/* disk/maximum extra gres/used memory/* nodes/* port reason/* reason_set_by_user
            reservation resource_spec/cpus sockets threads/maximum weight/maximum""");

    public static final Schema PARTITION = Schema.of(
            "a partition",
            """
            Nodes=nodes/configured,nodes MaxTime=maximums/time,max_time_limit MaxNodes=maximums/nodes,maximum_nodes_per_job
            PriorityTier=priority/tier,priority_tier PriorityJobFactor=priority/job_factor,priority_job_factor
            State=partition/state,state QoS=qos/assigned,qos MinNodes=minimums/nodes,min_nodes_per_job
            GraceTime=grace_time,preemption_grace_time TRESBillingWeights=tres/billing_weights,billing_weights
            OverTimeLimit=maximums/over_time_limit,over_time_limit AllowAccounts=accounts/allowed,allowed_accounts
            DenyAccounts=accounts/deny,denied_accounts AllowQos=qos/allowed,allowed_qos DenyQos=qos/deny,denied_qos
            AllowGroups=groups/allowed,allowed_groups DefaultTime=defaults/time,default_time_limit
            DefMemPerCPU=defaults/partition_memory_per_cpu,default_memory_per_cpu
            DefMemPerNode=defaults/partition_memory_per_node,default_memory_per_node
            MaxMemPerCPU=maximums/partition_memory_per_cpu,maximum_memory_per_cpu
            MaxMemPerNode=maximums/partition_memory_per_node,maximum_memory_per_node JobDefaults=defaults/job
            MaxCPUsPerNode=maximums/cpus_per_node,maximum_cpus_per_node MaxCPUsPerSocket=maximums/cpus_per_socket
            AllocNodes=nodes/allowed_allocation,allowed_allocation_nodes Alternate=alternate,alternative
            SelectTypeParameters=select_type Topology=topology SuspendTime=suspend_time ResumeTimeout=timeouts/resume
            OverSubscribe=partition/oversubscribe Exclusive=partition/exclusive TotalCPUs=cpus/total,total_cpus
            PreemptMode=preempt_mode,preemption_mode""",
            """
            defaults/memory_per_cpu flags maximums/memory_per_cpu maximums/oversubscribe/flags maximums/oversubscribe/jobs
            maximums/shares name partition/flags""",
            "cluster cpus/task_binding node_sets nodes/total timeouts/suspend total_nodes tres tres/configured");

    public static final Schema RESERVATION = Schema.of(
            "a reservation",
            """
            StartTime=start_time EndTime=end_time Nodes=node_list Flags=flags Users=users Accounts=accounts Groups=groups
            Licenses=licenses MaxStartDelay=max_start_delay BurstBuffer=burst_buffer Watts=watts TRES=tres QOS=qos
            AllowedPartitions=allowed_partitions CoreIDs=core_specializations/0/core,core_spec_cnt""",
            "name",
            "comment core_count core_specializations features node_count partition purge_completed");

    public static final Schema LICENCE = Schema.of(
            "a licence",
            "Total=Total Used=Used LastDeficit=LastDeficit Mode=Nodes",
            "LicenseName",
            "Free LastConsumed LastUpdate Remote Reserved");

    /** The outermost fields of {@code sacct}. A history is replayed with what each job was given. */
    public static final FieldTable HISTORY = FieldTable.of("JSON field of sacct")
            .modelled("account allocation_nodes job_id name nodes partition qos required reservation time tres user")
            .harmless("""
                    array association block cluster comment constraints container *exit_code exclusive extra failed_node
                    flags group het hold kill_request_user licenses mcs oversubscribe priority qosreq restart_cnt
                    script segment_size *sluid state std* steps submit_line used_gres wckey working_directory""")
            .build();

    public static final FieldTable PARTITION_FLAGS = FieldTable.of("JSON flag of a partition")
            .modelled(
                    "DEFAULT EXCLUSIVE_TOPO EXCLUSIVE_USER LLN PDOI REQ_RESV ROOT_ONLY reservation_required least_loaded_nodes")
            .harmless("*_CLEAR HIDDEN NO_ROOT SCHED_CLEARED SCHED_FAILED")
            .build();

    private JsonFields() {}
}
