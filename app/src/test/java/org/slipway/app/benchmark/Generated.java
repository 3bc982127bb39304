package org.slipway.app.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;

/** Seeded inputs, as the text that a user would open. */
final class Generated {
    /** Slurm's two node selectors. */
    enum Select {
        LINEAR,
        CONS_TRES;

        @Override
        public String toString() {
            return "select/" + name().toLowerCase(Locale.ROOT);
        }
    }

    private static final long SEED = 1;
    private static final LocalDateTime NOW = LocalDateTime.of(2026, 3, 2, 9, 0);
    private static final int CORES = 48;

    private static final String CONFIG = """
            Configuration data as of %s
            SchedulerType           = sched/backfill
            SelectType              = %s
            SelectTypeParameters    = %s
            SLURM_VERSION           = 24.11.5

            PartitionName=batch
               AllocNodes=ALL Default=YES QoS=N/A
               DefaultTime=NONE DisableRootJobs=NO ExclusiveUser=NO GraceTime=0 Hidden=NO
               MaxNodes=UNLIMITED MaxTime=1-00:00:00 MinNodes=0 LLN=NO MaxCPUsPerNode=UNLIMITED
               Nodes=%s
               PriorityJobFactor=1 PriorityTier=1 RootOnly=NO ReqResv=NO OverSubscribe=NO
               State=UP TotalCPUs=%s TotalNodes=%s SelectTypeParameters=NONE

            """;
    private static final String NODE = """
            NodeName=%1$s Arch=aarch64 CoresPerSocket=12
               CPUAlloc=%2$s CPUEfctv=48 CPUTot=48 CPULoad=0.00
               AvailableFeatures=(null)
               ActiveFeatures=(null)
               Gres=(null)
               NodeAddr=%1$s NodeHostName=%1$s Version=24.11.5
               RealMemory=32000 AllocMem=0 FreeMem=30000 Sockets=4 Boards=1
               State=%3$s ThreadsPerCore=1 TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A
               Partitions=batch
               BootTime=2026-01-05T08:00:00 SlurmdStartTime=2026-01-05T08:02:00
               CfgTRES=cpu=48,mem=32000M,billing=48
               AllocTRES=
               CurrentWatts=0 AveWatts=0

            """;
    private static final String JOB = """
            JobId=%1$s JobName=job%1$s
               UserId=user%2$s(1%2$s) GroupId=users(100) MCS_label=N/A
               Priority=1 Nice=0 Account=project%2$s QOS=(null)
               JobState=%3$s Reason=None Dependency=(null)
               Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:0
               RunTime=00:00:00 TimeLimit=%4$s:00:00 TimeMin=N/A
               SubmitTime=%5$s EligibleTime=%5$s
               AccrueTime=%5$s
               StartTime=%6$s EndTime=%7$s Deadline=N/A
               SuspendTime=None SecsPreSuspend=0 LastSchedEval=%5$s Scheduler=Main
               Partition=batch AllocNode:Sid=login:1
               ReqNodeList=(null) ExcNodeList=(null)
               NodeList=%8$s
               NumNodes=%9$s-%9$s NumCPUs=%10$s NumTasks=%10$s CPUs/Task=1 ReqB:S:C:T=0:0:*:*
               ReqTRES=cpu=%10$s,node=%9$s,billing=%10$s
               Socks/Node=* NtasksPerN:B:S:C=48:0:*:* CoreSpec=*
               MinCPUsNode=48 MinMemoryNode=0 MinTmpDiskNode=0
               Features=(null) DelayBoot=00:00:00
               OverSubscribe=OK Contiguous=0 Licenses=(null) Network=(null)
               Command=/home/user%2$s/job.sh
               WorkDir=/home/user%2$s
               StdErr=/home/user%2$s/slurm-%1$s.out
               StdIn=/dev/null
               StdOut=/home/user%2$s/slurm-%1$s.out

            """;

    private Generated() {}

    /** Jobs of 1 to 256 processors that keep 1,024 about 80% busy, however many there are. */
    static void trace(Path file, int jobs) throws IOException {
        Random random = new Random(SEED);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("; MaxProcs: 1024\n");
            long submit = 0;
            for (int id = 1; id <= jobs; id++) {
                submit += random.nextInt(1000);
                int size = 1 << random.nextInt(9);
                int limit = 900 * (1 + random.nextInt(31));
                int runTime = 1 + random.nextInt(limit);
                out.write(id + " " + submit + " -1 " + runTime + " " + size + " -1 -1 " + size + " " + limit + " -1 1 "
                        + random.nextInt(200) + " 1 -1 -1 -1 -1 -1\n");
            }
        }
    }

    /**
     * The output of {@code scontrol show} for a machine that is 95% full, with Slurm's default settings. Jobs take 1 to
     * 128 times {@code unit} nodes, for 1 to 12 hours.
     */
    static void snapshot(Path file, Select select, int nodes, int unit, int waiting) throws IOException {
        Random random = new Random(SEED);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(CONFIG.formatted(
                    time(0),
                    select,
                    select == Select.LINEAR ? "NONE" : "CR_CORE",
                    hosts(0, nodes),
                    nodes * CORES,
                    nodes));
            int id = 1;
            int busy = 0;
            while (busy < 0.95 * nodes) {
                int size = Math.min(unit << random.nextInt(8), nodes - busy);
                int hours = 1 + random.nextInt(12);
                int start = -random.nextInt(3600 * hours);
                out.write(JOB.formatted(
                        id++,
                        random.nextInt(200),
                        "RUNNING",
                        hours,
                        time(start),
                        time(start),
                        time(start + 3600 * hours),
                        hosts(busy, busy + size),
                        size,
                        size * CORES));
                busy += size;
            }
            for (int i = 0; i < waiting; i++) {
                int size = unit << random.nextInt(8);
                out.write(JOB.formatted(
                        id++,
                        random.nextInt(200),
                        "PENDING",
                        1 + random.nextInt(12),
                        time(i - waiting),
                        "Unknown",
                        "Unknown",
                        "",
                        size,
                        size * CORES));
            }
            for (int node = 0; node < nodes; node++) {
                out.write(NODE.formatted(
                        "n" + number(node), node < busy ? CORES : 0, node < busy ? "ALLOCATED" : "IDLE"));
            }
        }
    }

    private static String time(int seconds) {
        return NOW.plusSeconds(seconds).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    private static String hosts(int from, int to) {
        return "n[" + number(from) + "-" + number(to - 1) + "]";
    }

    private static String number(int node) {
        return String.format(Locale.ROOT, "%06d", node + 1);
    }
}
