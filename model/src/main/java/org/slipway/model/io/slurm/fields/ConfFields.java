package org.slipway.model.io.slurm.fields;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** The keys of {@code slurm.conf} and of {@code scontrol show config}. */
public final class ConfFields {
    /** The ways in which the configuration says that a key is not set. */
    static final String UNSET = "(null) 0 00:00:00 none off no infinite */none";

    private static final String NEW_JOBS = "jobs that are added here are taken as they are written";

    public static final FieldTable KEYS = FieldTable.of("setting")
            .quotingValues()
            .unsetAt(UNSET)
            .modelled("""
                    AccountingStorageEnforce AuthInfo ClusterName CompleteWait DefCpuPerGPU DefMemPerCPU DefMemPerGPU
                    DefMemPerNode EnforcePartLimits FairShareDampeningFactor JobDefaults JobRequeue KillWait Licenses
                    MaxMemPerCPU MaxMemPerNode MCSParameters MCSPlugin MessageTimeout OverTimeLimit PreemptExemptTime
                    PreemptMode PreemptParameters PreemptType PriorityCalcPeriod PriorityDecayHalfLife PriorityFavorSmall
                    PriorityFlags PriorityMaxAge PriorityType PriorityUsageResetPeriod PriorityWeightAge
                    PriorityWeightAssoc PriorityWeightFairShare PriorityWeightJobSize PriorityWeightPartition
                    PriorityWeightQOS PriorityWeightTRES ResumeProgram ResumeTimeout SchedulerParameters
                    SchedulerTimeSlice SchedulerType SelectType SelectTypeParameters SLURM_VERSION SuspendExcNodes
                    SuspendExcParts SuspendTime TopologyParam TopologyPlugin""")
            // Each of these lists has a table of its own.
            .harmless("DependencyParameters SlurmctldParameters")
            // Daemons, security, logging, the launch of tasks and the gathering of statistics.
            .harmless("""
                    AccountingStor* AcctGather* Auth* Backup* Bcast* Cert* Control* CpuFreq* DefaultStorage* Epilog*
                    ExtSensors* GroupUpdate* Hash* HealthCheck* JobAcctGather* JobComp* JobCredential* Launch* Mail*
                    Metrics* Mpi* PrEp* Prolog* Propagate* Slurmctld* Slurmd* SlurmSched* Srun* Switch* Task* TLS*
                    UnkillableStep* BatchStartTimeout BOOT_TIME CacheGroups CheckpointType ChosLoc
                    CommunicationParameters CoreSpecPlugin CredType CryptoType DataParserParameters DebugFlags
                    DynAllocPort EioTimeout FirstJobId GetEnvTimeout GpuFreqDef HAVE_XCPU HttpParserType InactiveLimit
                    InteractiveStepOptions JobCheckpointDir JobContainerType JobFileAppend KeepAliveTime KillOnBadExit
                    Layouts LogTimeFormat MaxDBDMsgs MaxJobId MaxNodeCount MaxStepCount MemLimitEnforce MinJobAge
                    MsgAggregationParams MULTIPLE_SLURMD NamespaceType NEXT_JOB_ID PluginDir PlugStackConfig
                    ProctrackType ReconfigFlags ResvEpilog ResvProlog RoutePlugin SallocDefaultCommand SbcastParameters
                    SchedulerAuth SchedulerPort SchedulerRootFilter ScronParameters SLURM_CONF SlurmUser
                    StateSaveLocation TCPTimeout TmpFS TrackWCKey TreeWidth UrlParserType UsePAM VSizeFactor WaitTime
                    X11Parameters""")
            // These refuse a job when it is submitted, or act when a job or a node fails, which none does in a run.
            .harmless("""
                    DisableRootJobs MaxArraySize MaxBatchRequeue MaxJobCount MaxTasksPerNode RequeueExit RequeueExitHold
                    ResumeFailProgram ReturnToService""")
            // What these do shows in the records of nodes and licences, or hangs on another key that is answered for.
            .harmless("""
                    BurstBufferParameters CliFilterParameters FastSchedule GresTypes LicenseParameters LicensesUsed
                    PowerAction PowerParameters PriorityParameters PrioritySiteFactorParameters RebootProgram
                    SuspendProgram SuspendRate SuspendTimeout""")
            .reported("SchedulerType", Values.unless("*backfill *builtin"), "jobs start in order, without backfill")
            .reported("SelectType", Values.unless("*cons_tres *cons_res *linear *bluegene"), "jobs take whole nodes")
            .reported("PriorityType", Values.unless("*multifactor *basic"), "observed priorities are kept")
            .reported("MCSPlugin", Values.unless("*user *account *group *label"), "added jobs have no label")
            .reported("PowerPlugin", "no job waits for power")
            .mentioned(
                    "PrivateData",
                    Values.when("*jobs*"),
                    "unless an operator made the capture, the queue is only that user's own")
            .mentioned(
                    "PrivateData",
                    Values.when("*usage* *reservations* *nodes* *partitions* *accounts* *users*"),
                    "unless an operator made the capture, those listings are incomplete")
            .mentioned("JobSubmitPlugins CliFilterPlugins", Values.ANY, NEW_JOBS)
            .mentioned("AllowSpecResourcesUsage", Values.ANY, "no job is given specialised cores")
            .mentioned("BurstBufferType", Values.ANY, "no job waits for its data to be staged")
            .mentioned("FederationParameters", Values.ANY, "no job starts on another cluster")
            .mentioned("NodeFeaturesPlugins", Values.ANY, "no node is rebooted to change its features")
            .mentioned("PrioritySiteFactorPlugin", Values.ANY, "observed priorities are kept")
            .mentioned("ResvOverRun", Values.unless("0*"), "a job stops at the end of its reservation")
            .mentioned("ResumeRate", Values.unless("300* 0*"), "any number of nodes power up at once")
            .mentioned("SuspendExcNodes", Values.when("*:*"), "every idle node is switched off in time")
            .mentioned(
                    "SuspendExcStates",
                    Values.when("*CLOUD* *DYNAMIC* *PLANNED* *RESERVED* *MAINT*"),
                    "idle nodes are switched off in any state")
            .build();

    /** The keys of a line of {@code gres.conf}. */
    public static final FieldTable GRES = FieldTable.of("key of gres.conf")
            .modelled("Cores Count File Name NodeName Type")
            .harmless("AutoDetect")
            .mentioned("CPUs", Values.ANY, "devices are tied to sockets only by Cores")
            .mentioned("MultipleFiles", Values.ANY, "the line stands for one device")
            .mentioned("Links", Values.ANY, "a job takes the first GPUs that are free")
            .mentioned("Flags", Values.when("*explicit* *one_sharing*"), "the resource is given out as any other")
            .build();

    /** Of {@code topology.conf} and {@code scontrol show topology}. */
    public static final FieldTable TOPOLOGY = FieldTable.of("key of the topology")
            .modelled("AggregatedBlock BlockName BlockSize BlockSizes Nodes Switches SwitchName")
            .harmless("BlockIndex Level LinkSpeed")
            .build();

    public static final FieldTable BLUE_GENE = FieldTable.of("key of bluegene.conf")
            .unsetAt("no false 0")
            .modelled("""
                    16CNBlocks 32CNBlocks 64CNBlocks 128CNBlocks 256CNBlocks BPs DenyPassthrough
                    IONodesPerMP LayoutMode MPs NodeCards Numpsets Quarters Type""")
            .harmless("*Image BridgeAPI* Groups MaxBlockInError RebootQOSList")
            .mentioned(
                    "AllowSubBlockAllocation AllowSubBlockAllocations", Values.ANY, "each job gets a block of its own")
            .mentioned(
                    "BasePartitionNodeCnt MidplaneNodeCnt",
                    Values.unless("512"),
                    "a midplane is taken to have 512 compute nodes")
            .mentioned(
                    "NodeBoardNodeCnt NodeCardNodeCnt",
                    Values.unless("32"),
                    "a node card is taken to have 32 compute nodes")
            .mentioned("DefaultConnType", Values.ANY, "a job that states no connection gets the usual one")
            .mentioned("SubMidplaneSystem", Values.ANY, "the machine is of whole midplanes")
            .build();

    private ConfFields() {}
}
