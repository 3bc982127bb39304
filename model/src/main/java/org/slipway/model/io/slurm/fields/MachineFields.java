package org.slipway.model.io.slurm.fields;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** The fields of nodes, partitions, reservations and licences, as {@code scontrol} and {@code slurm.conf} have them. */
public final class MachineFields {
    public static final FieldTable NODE = FieldTable.of("node field")
            .unsetAt("0")
            .modelled("""
                    ActiveFeatures AllocMem AllocTRES AvailableFeatures Boards CoreSpecCount CoresPerSocket CPUAlloc
                    CPUEfctv CPUErr CPUs CPUSpecList CPUTot Feature Features Gres GresUsed LastBusyTime MemSpecLimit
                    NextState NodeName Partitions Procs RealMemory Reason Sockets SocketsPerBoard State SuspendTime
                    ThreadsPerCore TmpDisk Weight""")
            .harmless("""
                    Arch BcastAddr BootTime Comment CpuBind CPULoad ExtSensors* FreeMem Instance* NodeAddr NodeHostName OS
                    Parameters Port RackMidplane SlurmdStartTime TLSCert* TRESWeights Version *Joules *Watts""")
            // These follow from the node's jobs or repeat other listings. Extra counts only through a job's.
            .harmless("CfgTRES Extra MCS_label Owner ReservationName Topology")
            .reported("GresDrain", Values.unless("*:0"), "drained devices are given out like the others")
            .reported("RestrictedCoresPerGPU", Values.unless("0(*"), "any job may have those cores")
            .reported("ResumeAfterTime", "the node stays out of service")
            .mentioned("GresConf", Values.ANY, "only Gres is read")
            .build();

    /** Each word of a node's {@code State}, also as {@code sinfo} shortens it. */
    public static final FieldTable NODE_STATE = FieldTable.of("node state")
            .modelled("""
                    ALLOCATED DOWN DRAIN DRAINED DRAINING ERROR FAIL FAILING FUTURE IDLE INVAL INVALID INVALID_REG MAINT
                    MAINTENANCE MIXED NOT_RESPONDING POWERED_DOWN POWERING_DOWN REBOOT_ISSUED RESERVED UNKNOWN""")
            .harmless("""
                    CANC_R CANCEL_REBOOT CLOUD COMPLETING DYNAMIC DYNAMIC_FUTURE DYNAMIC_NORM EXT EXTERNAL PLANNED PLND
                    POW_DN POW_UP POWER POWER_DOWN POWER_DOWN_ASAP POWER_DOWN_FORCE POWER_DRAIN POWER_UP POWERING_UP
                    REBOOT_CANCELED RESM RESUME UNDRAIN""")
            .reported("BLOCK BLOCKED NPC PERFCTRS", "the node takes jobs as any other")
            .reported("BOOT REBOOT REBOOT_REQUESTED", "unless it is drained for that, the node does not reboot")
            .build();

    public static final FieldTable PARTITION = FieldTable.of("partition setting")
            .quotingValues()
            .unsetAt("NO NONE UNLIMITED INFINITE GLOBAL 0")
            .modelled("""
                    AllowAccounts AllowGroups AllowQos BasePartitions Default DefaultTime DefCpuPerGPU DefMemPerCPU
                    DefMemPerGPU DefMemPerNode DenyAccounts DenyQos Exclusive ExclusiveUser GraceTime JobDefaults LLN
                    MaxCPUsPerNode MaxMemPerCPU MaxMemPerNode MaxNodes MaxTime Midplanes MinNodes Nodes OverSubscribe
                    OverTimeLimit PartitionName PreemptMode Priority PriorityJobFactor PriorityTier QoS ReqResv Shared State
                    SuspendTime TotalCPUs TRESBillingWeights""")
            .harmless("CpuBind DisableRootJobs Hidden NodeSets SuspendTimeout TotalNodes TRES")
            .reported("State", Values.unless("UP DOWN DRAIN INACTIVE"), "it starts no jobs")
            .reported("ExclusiveTopo", "jobs share its blocks")
            .reported("Exclusive", Values.unless("NODE USER"), "jobs share its nodes and blocks")
            .reported("OverSubscribe Shared", Values.unless("EXCLUSIVE YES* FORCE*"), "a core takes one job")
            .reported("MaxCPUsPerSocket", "its jobs may fill a socket")
            .reported("SelectTypeParameters", "the cluster's are used")
            .reported("Topology", "the cluster's first topology is used")
            .reported("PowerDownOnIdle", "its nodes are switched off only after SuspendTime")
            .mentioned("RootOnly", Values.ANY, "every job is taken to be admitted")
            .mentioned("AllocNodes", Values.unless("ALL"), "a job may come from any host")
            .mentioned("Alternate", Values.ANY, "added jobs are not sent there")
            .mentioned("ResumeTimeout", Values.ANY, "the cluster's is used")
            .build();

    public static final FieldTable RESERVATION = FieldTable.of("reservation field")
            .unsetAt("0")
            .modelled("Accounts EndTime Flags Midplanes Nodes ReservationName StartTime Users")
            // Its nodes have been chosen by these, or they repeat other fields.
            .harmless("Comment CoreCnt Duration Features MidplaneCnt NodeCnt NodeName PartitionName State TRES")
            .reported("CoreIDs", "nodes with reserved cores are reserved whole")
            .reported("TRES", Values.when("*gres/*"), "nodes with reserved devices are reserved whole")
            .reported("MaxStartDelay", "no job runs into it")
            .reported("AllowedPartitions Groups QOS", "a magnetic reservation attracts jobs by user and account alone")
            .reported("Licenses", "reserved licences are free for all jobs")
            .mentioned("BurstBuffer BurstBuffers Watts", Values.ANY, "only nodes are reserved")
            .build();

    public static final FieldTable RESERVATION_FLAGS = FieldTable.of("reservation flag")
            .modelled("ANY_NODES DAILY FLEX HOURLY MAGNETIC MAINT OVERLAP TIME_FLOAT WEEKDAY WEEKEND WEEKLY")
            // These say how it was made or may be changed.
            .harmless("""
                    ALL_NODES DURATION_MINUS DURATION_PLUS FIRST_CORES FORCE_START IGNORE_JOBS NO_* PART_NODES REOCCURRING
                    SKIP SPEC_NODES STATIC STATIC_ALLOC TRES_PER_NODE USER_DELETE""")
            .reported("REPLACE", "it keeps the nodes that it has")
            .reported("PURGE_COMP", "it lasts to its end, even if it is idle")
            .mentioned("REPLACE_DOWN", Values.ANY, "it keeps its nodes when they fail")
            .build();

    public static final FieldTable LICENCE = FieldTable.of("licence field")
            .unsetAt("0")
            .modelled("LicenseName Total Used")
            .harmless("Free LastConsumed LastUpdate Nodes Remote Reserved")
            .reported("LastDeficit", "licences that are in use outside the cluster are free")
            .reported("Mode", "a hierarchical resource is one pool for all nodes")
            .build();

    private MachineFields() {}
}
