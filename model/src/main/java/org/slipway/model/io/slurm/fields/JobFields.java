package org.slipway.model.io.slurm.fields;

import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** The fields of {@code scontrol show job}, into which JSON and tables are translated. */
public final class JobFields {
    private static final String ANY_CORES = "it may have any cores of a node";

    public static final FieldTable RECORD = FieldTable.of("job field")
            .unsetAt("0 no false")
            .modelled("""
                    Account AccrueTime ArrayJobId ArrayTaskId ArrayTaskThrottle BatchFlag Contiguous CPU_IDs CPUs/Task
                    CpusPerTres Deadline Dependency EligibleTime EndTime ExcNodeList Exclusive Features GRES GRES_IDX
                    GresEnforceBind GroupId HetJobId JobId JobName JobState LastSchedEval Licenses MCS_label Mem MemPerTres
                    MinCPUsNode MinMemoryCPU MinMemoryNode MinMemoryTRES MinTmpDiskNode Name NodeList Nodes
                    NtasksPerN:B:S:C NumCPUs NumNodes NumTasks OverSubscribe Partition PreemptEligibleTime PreemptTime
                    Prefer Priority QOS Reason ReqB:S:C:T ReqNodeList ReqTRES Requeue Reservation RunTime SchedNodeList
                    Scheduler SecsPreSuspend SegmentSize Shared SLUID StartTime SubmitTime SuspendTime Switches TimeLimit
                    TimeMin TRES TresPerJob TresPerNode TresPerTask UserId""")
            // The lists of the JSON, which have tables of their own.
            .modelled("Flags StateFlags")
            // A Blue Gene's.
            .modelled(
                    "BP_List Connection ExcBP_List ExcMidplaneList Geometry MidplaneList ReqBP_List ReqMidplaneList Rotate")
            // What the job runs, and what has become of it.
            .harmless("""
                    AdminComment AllocNode:Sid BatchFeatures BatchHost Block_ID *Image Command Comment Container*
                    CPU_*_freq CPU_governor CrontabSpec DerivedExitCode ExitCode FailedNode KillO*InvalidDependent Mail*
                    OOMKillStep Power ResizeTime Restarts ResvPorts SELinuxContext StdErr StdIn StdOut StepMgrEnabled
                    SubmitLine SystemComment TresBind TresFreq WCKey WorkDir""")
            // These repeat other fields, or hang on one that is answered for. Nice is part of Priority.
            .harmless("""
                    AllocTRES BurstBufferState ClusterFeatures DelayBoot ExpeditedRequeue FedActiveSiblings FedOrigin
                    GresAllowTaskSharing HetJobIdSet HetJobOffset JOB_GRES LicensesAlloc Nice PackJobIdSet PackJobOffset
                    SchedMidplaneList ReqS:C:T SICP""")
            .reported("BurstBuffer", "it does not wait for its data to be staged")
            .reported("CoreSpec ThreadSpec", "it keeps no cores for the system")
            .reported("ConsolidateSegments SpreadSegments", "its segments go into any blocks")
            .reported("Socks/Node SocketsPerBoard CoresPerSocket", Values.unless("1"), ANY_CORES)
            .reported("NtasksPerBoard NtasksPerSocket", ANY_CORES)
            .reported("ThreadsPerCore", Values.unless("1"), "it uses every thread of its cores")
            .reported("TresPerSocket", "it does not need them")
            .reported("NtasksPerTRES", "it has the tasks and GPUs that it is listed with")
            .reported("GresOneTaskPerSharing", "its shards on a node are of one GPU")
            .reported("SpreadJob", "it takes as few nodes as any job")
            .reported("Exclusive OverSubscribe", Values.when("TOPO"), "other jobs may use the rest of its block")
            .reported("Licenses", Values.when("*|*"), "of a choice, it takes the first")
            .reported("NumNodes", Values.when("*,* *:*"), "any count between the least and the most will do")
            .reported("JobSizes", "any count of nodes between the least and the most will do")
            .reported("Reboot", "it starts without waiting for its nodes to reboot")
            .reported("Extra", "under extra_constraints, it rules out no node")
            .reported(
                    "Network",
                    Values.when("*system* *blade* *unique-channel*"),
                    "it does not wait for counters or channels")
            .reported("FedViableSiblings", Values.when("*,*"), "it starts on this cluster")
            .reported("PackJobId", "its parts start each on their own")
            .mentioned("CronJob", Values.ANY, "it runs once")
            .mentioned("MemUpdate", Values.ANY, "it keeps all its memory")
            .build();

    public static final FieldTable STATE = FieldTable.of("job state")
            .modelled(String.join(" ", JobPhase.states()))
            // JSON adds these to a state.
            .harmless("LAUNCH_FAILED POWER_UP_NODE RECONFIG_FAIL UPDATE_DB")
            .reported("EXPEDITING", "it has the place that its priority gives it")
            .build();

    public static final FieldTable DEPENDENCY = FieldTable.of("kind of dependency")
            .modelled("after afterany aftercorr afternotok afterok singleton")
            .reported("afterburstbuffer", "it waits for the other job to end, and not for its data")
            .reported("expand", "it is a job of its own once the other has started")
            .build();

    /** The {@code flags} of the JSON. */
    public static final FieldTable FLAGS = FieldTable.of("job flag")
            .modelled("BACKFILL_LAST GRES_BINDING_ENFORCED GRES_BINDING_DISABLED")
            // The controller's own book-keeping, and what other fields repeat.
            .harmless("""
                    *KILL_INV* HAS_STATE_DIR* TESTING_* TEST_NOW_ONLY SEND_JOB_ENV* JOB_KILL_HURRY SKIP_TRES_STRING_ACCOUNTING
                    SIBLING_CLUSTER_UPDATE_ONLY HETEROGENEOUS_JOB EXACT_* TOP_PRIORITY_JOB ACCRUE_COUNT_CLEARED
                    GRED_BINDING_DISABLED JOB_WAS_RUNNING JOB_ACCRUE_* CRON_JOB JOB_RESIZED USING_DEFAULT_* DEPENDENT
                    MAGNETIC PARTITION_ASSIGNED BACKFILL_ATTEMPTED SCHEDULING_ATTEMPTED SAVE_BATCH_SCRIPT
                    GRES_MULTIPLE_TASKS_PER_SHARING GRES_ALLOW_TASK_SHARING STEPMGR_ENABLED EXPEDITED_REQUEUE
                    JOB_IMPLICIT_MAX_NODES JOB_CPUS_SET JOB_MEM_SET JOB_NTASKS_SET JOB_DEPENDENT JOB_MAGNETIC
                    BACKFILL_SCHED BACKFILL_TEST RESET_ACCRUE_TIME TRES_STR_CALC USE_DEFAULT_* JOB_PART_ASSIGNED""")
            .reported("SPREAD_JOB", "it takes as few nodes as any job")
            .reported("CONSOLIDATE_SEGMENTS SPREAD_SEGMENTS", "its segments go into any blocks")
            .reported("GRES_ONE_TASK_PER_SHARING", "its shards on a node are of one GPU")
            .reported("PREFER_MINIMUM_NODE_COUNT USE_MIN_NODES", "of a range of nodes, it takes the most that it can")
            .reported("EXTERNAL_JOB", "it needs nodes as any job does")
            .build();

    private JobFields() {}
}
