package org.slipway.model.io.slurm.conf;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.text.Names;

/**
 * Answers for the keys of the configuration that no reader has asked for. Each is known to move no job, or is reported:
 * with what is assumed in its place, or else as unknown.
 */
record OtherKeys(ConfigReading config) {
    /** The values at which a key matters, and what is assumed then. */
    private record Gap(String key, String values, String effect) {}

    private static final String ANY = ".*";
    private static final String NEW_JOBS = "jobs that are added here are taken as they are written";
    private static final List<Gap> GAPS = List.of(
            new Gap(
                    "PrivateData",
                    ".*jobs.*",
                    "unless an operator made the capture, the queue is only that user's own"),
            new Gap(
                    "PrivateData",
                    ".*(usage|reservations|nodes|partitions).*",
                    "unless an operator made the capture, those listings are incomplete"),
            new Gap("JobSubmitPlugins", ANY, NEW_JOBS),
            new Gap("CliFilterPlugins", ANY, NEW_JOBS),
            new Gap("AllowSpecResourcesUsage", "yes|1", "no job is given specialised cores"),
            new Gap("BurstBufferType", "(?!.*none).*", "no job waits for its data to be staged"),
            new Gap("FederationParameters", ANY, "no job starts on another cluster"),
            new Gap("LicenseParameters", ANY, "it is taken to be unset"),
            new Gap("PowerPlugin", "(?!.*none).*", "no job waits for power"),
            new Gap("ResvOverRun", "[1-9].*|unlimited", "a job stops at the end of its reservation"),
            new Gap("SlurmctldParameters", ".*max_powered_nodes.*", "any number of nodes may be powered up"));

    /** Families of keys about daemons, security, logging, the launch of tasks and the gathering of statistics. */
    private static final Pattern PLUMBING = Pattern.compile(
            "(?i)|(AccountingStor|AcctGather|Auth|Backup|Bcast|Cert|Control|CpuFreq|DefaultStorage|Epilog|ExtSensors"
                    + "|GroupUpdate|Hash|HealthCheck|JobAcctGather|JobComp|JobCredential|Launch|Mail|Metrics|Mpi|PrEp|Prolog"
                    + "|Propagate|Slurm|Srun|Switch|Task|TLS|UnkillableStep).*");

    private static final Set<String> HARMLESS = lowerCase("""
            BatchStartTimeout BOOT_TIME CacheGroups CheckpointType ChosLoc CommunicationParameters CoreSpecPlugin
            CredType CryptoType DataParserParameters DebugFlags DynAllocPort EioTimeout FirstJobId GetEnvTimeout
            GpuFreqDef HAVE_XCPU HttpParserType InactiveLimit InteractiveStepOptions JobCheckpointDir JobContainerType
            JobFileAppend KeepAliveTime KillOnBadExit KillWait Layouts LogTimeFormat MaxDBDMsgs MaxJobId MaxNodeCount
            MaxStepCount MemLimitEnforce MessageTimeout MinJobAge MsgAggregationParams MULTIPLE_SLURMD NamespaceType
            NEXT_JOB_ID PluginDir PlugStackConfig ProctrackType ReconfigFlags ResvEpilog ResvProlog RoutePlugin
            SallocDefaultCommand SbcastParameters SchedulerAuth SchedulerPort SchedulerRootFilter ScronParameters
            StateSaveLocation TCPTimeout TmpFS TrackWCKey TreeWidth UrlParserType UsePAM VSizeFactor WaitTime
            X11Parameters""");

    /** These refuse a job when it is submitted, or act when a job or a node fails, which none does in a run. */
    private static final Set<String> OUTSIDE_A_RUN = lowerCase("""
            DependencyParameters DisableRootJobs EnforcePartLimits MaxArraySize MaxBatchRequeue MaxJobCount
            MaxTasksPerNode RequeueExit RequeueExitHold ResumeFailProgram ReturnToService""");

    /** What these do shows in the records of nodes, jobs and licences, or hangs on another key that is answered for. */
    private static final Set<String> READ_ELSEWHERE = lowerCase("""
            BurstBufferParameters CliFilterParameters ClusterName FairShareDampeningFactor FastSchedule GresTypes
            JobRequeue Licenses LicensesUsed MCSParameters PowerAction PowerParameters PreemptExemptTime PreemptParameters PreemptType PriorityUsageResetPeriod
            PriorityCalcPeriod PriorityDecayHalfLife PriorityFavorSmall PriorityFlags PriorityMaxAge PriorityParameters
            PrioritySiteFactorParameters PriorityWeightAge PriorityWeightAssoc PriorityWeightFairShare
            PriorityWeightJobSize PriorityWeightPartition PriorityWeightQOS PriorityWeightTRES RebootProgram
            ResumeProgram ResumeRate ResumeTimeout SchedulerTimeSlice SuspendExcNodes SuspendExcParts SuspendExcStates
            SuspendProgram SuspendRate SuspendTimeout TopologyPlugin
            DefCpuPerGPU DefMemPerGPU DefMemPerNode JobDefaults MaxMemPerCPU MaxMemPerNode PriorityUsageResetPeriod""");

    private static Set<String> lowerCase(String names) {
        return Names.of(names.toLowerCase(Locale.ROOT));
    }

    /** Keys below {@code lastLine} are not Slurm's own. */
    void report(long lastLine) {
        List<String> keys = config.unasked()
                .filter(line -> line.getValue().at().line() <= lastLine)
                .map(Map.Entry::getKey)
                .toList();
        keys.stream()
                .filter(key -> !ConfigReading.UNSET.test(config.value(key)))
                .forEach(this::report);
    }

    private void report(String key) {
        List<Gap> gaps =
                GAPS.stream().filter(gap -> gap.key().equalsIgnoreCase(key)).toList();
        if (gaps.isEmpty() && !isKnown(key)) {
            config.notModelled.add("Settings that Slipway does not know", key);
        }
        gaps.stream()
                .filter(gap -> config.value(key).toLowerCase(Locale.ROOT).matches(gap.values()))
                .findFirst()
                .ifPresent(gap -> config.noteIfSet(gap.key(), gap.effect()));
    }

    private static boolean isKnown(String key) {
        return PLUMBING.matcher(key).matches()
                || Stream.of(HARMLESS, OUTSIDE_A_RUN, READ_ELSEWHERE)
                        .anyMatch(keys -> keys.contains(key.toLowerCase(Locale.ROOT)));
    }
}
