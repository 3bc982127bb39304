package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.report.AgreementReport;
import org.slipway.model.report.DisagreementArchive;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Reply;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;

/** Two like nodes, captured at 09:00:20. Slurm's last pass was at 09:00:00. */
class AgreementTest {
    private static final String CLUSTER = """
            2026-05-04T09:00:20
            Configuration data as of 2026-05-04T09:00:20
            SchedulerType = sched/backfill
            SelectType = select/linear
            SLURM_VERSION = 24.11.5
            NodeName=heron1 CPUAlloc=0 CPUTot=4 RealMemory=1000 State=IDLE
            NodeName=heron2 CPUAlloc=0 CPUTot=4 RealMemory=1000 State=IDLE
            PartitionName=main Default=YES MaxTime=1-00:00:00 Nodes=heron[1-2] State=UP TotalCPUs=8
            """;
    private static final String UNTIL_TEN =
            job(1, "JobState=RUNNING NodeList=heron1 StartTime=@08:00:00 EndTime=@10:00:00");
    private static final String UNTIL_ELEVEN =
            job(2, "JobState=RUNNING NodeList=heron2 StartTime=@08:30:00 EndTime=@11:00:00");
    private static final String ENDED_EARLY =
            job(1, "JobState=COMPLETED NodeList=heron1 StartTime=@08:00:00 EndTime=@09:00:10");

    /** Of two values of a field, the first counts. */
    private static String job(int id, String fields) {
        return ("JobId=" + id + " JobName=secret UserId=rosalind(7) " + fields).replace("@", "2026-05-04T")
                + " Priority=" + (100 - id)
                + " JobState=PENDING Reason=Priority TimeLimit=02:00:00 SubmitTime=2026-05-04T07:00:00"
                + " LastSchedEval=2026-05-04T09:00:00 Partition=main NumNodes=1 NumCPUs=4\n";
    }

    private static Input capture(String... jobs) {
        String listed = String.join("", jobs);
        String nodes = CLUSTER.lines()
                .map(line -> isBusy(line, listed)
                        ? line.replace("CPUAlloc=0", "CPUAlloc=4").replace("IDLE", "ALLOCATED")
                        : line)
                .collect(Collectors.joining("\n", "", "\n"));
        return Inputs.pasted(nodes + listed).input();
    }

    private static boolean isBusy(String node, String jobs) {
        return node.startsWith("NodeName=") && jobs.contains("RUNNING NodeList=" + node.split("[= ]")[1]);
    }

    private static Agreement agreement(Input input) {
        return Agreement.of(input, new RunCache()).orElseThrow();
    }

    private static List<String> kinds(Agreement agreement) {
        return agreement.unlike().stream()
                .map(one -> one.id() + " " + one.kind().key())
                .toList();
    }

    /** Job 1 ends early, job 3 takes its node, and job 6 arrives. */
    private static Input afterAnEarlyEnd(String startOfFive) {
        return capture(
                ENDED_EARLY,
                UNTIL_ELEVEN,
                job(3, "JobState=RUNNING NodeList=heron1 StartTime=@09:00:11 EndTime=@11:00:11"),
                job(4, "StartTime=@11:00:00 SchedNodeList=heron2"),
                job(5, "StartTime=@" + startOfFive + " SchedNodeList=heron1"),
                job(6, "SubmitTime=@09:00:15 LastSchedEval=@09:00:15"));
    }

    @Test
    void anEstimateThatEventsHaveOvertakenIsNoDisagreement() {
        Agreement agreement = agreement(afterAnEarlyEnd("12:00:00"));
        assertThat(kinds(agreement)).containsExactly("5 overtaken", "6 not-reached");
        assertThat(agreement.summary()).isEqualTo("agrees with Slurm on 2 of 2 starts; 1 stale estimate");
        assertThat(agreement.age()).isEqualTo(20);
        assertThat(agreement.cause()).isEmpty();
    }

    @Test
    void aChangeSinceThePassDoesNotExcuseAStartThatWasWrongThenToo() {
        Agreement agreement = agreement(afterAnEarlyEnd("15:00:00"));
        assertThat(kinds(agreement)).containsExactly("5 start", "6 not-reached");
        assertThat(agreement.summary()).startsWith("agrees with Slurm on 1 of 2 starts, 50% within five minutes");
    }

    @Test
    void aJobThatHasEndedSinceThePassStillHeldItsGpusThen() {
        String gpus = " TresPerNode=gres/gpu:2 NumCPUs=1";
        Input input = Inputs.pasted(CLUSTER.replace("linear", "cons_tres")
                                .replace("State=IDLE", "Gres=gpu:2 State=IDLE")
                        + ENDED_EARLY.replace("\n", gpus + " JOB_GRES=gpu:2 Nodes=heron1 CPU_IDs=0 Mem=0 GRES=\n")
                        + UNTIL_ELEVEN
                        + job(3, "StartTime=@10:00:00 SchedNodeList=heron1" + gpus))
                .input();
        assertThat(kinds(agreement(input))).containsExactly("3 overtaken");
    }

    @ParameterizedTest
    @CsvSource({"09:00:00, heron1, true", "09:00:00, heron2, false", "09:40:00, heron1, false"})
    void aJobThatWaitsForADividedGpuAgreesWithAStartAtOnceOnItsNodes(String start, String node, boolean agrees) {
        String shards =
                " NumCPUs=1 TresPerNode=gres/shard:1 JOB_GRES=shard:1 Nodes=heron1 CPU_IDs=0 Mem=0 GRES=shard:1(1/4)\n";
        Input input = Inputs.pasted(CLUSTER.replace("linear", "cons_tres")
                                .replace("heron1 CPUAlloc=0", "heron1 Gres=gpu:1,shard:4 CPUAlloc=1")
                        + UNTIL_TEN.replace(" NumCPUs=4\n", shards)
                        + job(3, "NumCPUs=1 TresPerNode=gres/gpu:1 StartTime=@" + start + " SchedNodeList=" + node))
                .input();
        assertThat(agreement(input).unlike().isEmpty()).isEqualTo(agrees);
    }

    @ParameterizedTest
    @CsvSource({"10:00:00, heron1, true", "10:00:00, heron2, false", "10:30:00, heron1, false"})
    void aJobThatItsPartitionRefusesAgreesByTheNodesThatAreKeptInVain(String start, String node, boolean agrees) {
        String site = CLUSTER.replace(
                        "SLURM_V", "AccountingStorageEnforce = associations\nEnforcePartLimits = NO\nSLURM_V")
                .replace("Default=YES", "DenyAccounts=poetry");
        Input input = Inputs.pasted(site
                        + UNTIL_TEN
                        + UNTIL_ELEVEN
                        + job(3, "Account=poetry StartTime=@" + start + " SchedNodeList=" + node))
                .input();
        assertThat(agreement(input).unlike().isEmpty()).isEqualTo(agrees);
    }

    /** Job 3 was planned behind job 1. Job 2 then ended, and the rest of the pass kept job 4 off its node. */
    @ParameterizedTest
    @CsvSource({"09:00:01, true", "09:00:15, false"})
    void aJobThatEndedWhileThePassWasUnderWayTakesItsNodesOutOfThatPass(String end, boolean agrees) {
        Input input = Inputs.pasted(
                        CLUSTER.replace("SLURM_V", "SchedulerParameters = bf_continue,bf_max_time=5\nSLURM_V")
                                + UNTIL_TEN
                                + job(2, "JobState=COMPLETED NodeList=heron2 StartTime=@08:30:00 EndTime=@" + end)
                                + job(3, "StartTime=@10:00:00 SchedNodeList=heron1")
                                + job(4, "StartTime=@12:00:00 SchedNodeList=heron1"))
                .input();
        assertThat(agreement(input).disagreements().isEmpty()).isEqualTo(agrees);
    }

    @Test
    void theLastPassSurvivesSaving(@TempDir Path folder) {
        Input input = afterAnEarlyEnd("12:00:00");
        NativeWriter.save(input, folder.resolve("saved.json"));
        assertThat(agreement(Inputs.open(folder.resolve("saved.json").toString())))
                .isEqualTo(agreement(input));
    }

    @Test
    void jobsThatTheLastPassDidNotLookAtAreNotCountedUnlessSlurmHoldsThem() {
        Agreement agreement = agreement(capture(
                UNTIL_TEN,
                UNTIL_ELEVEN,
                job(3, "StartTime=@10:00:00 SchedNodeList=heron1"),
                job(4, "StartTime=@20:00:00 SchedNodeList=heron2 LastSchedEval=@08:30:00"),
                job(5, "LastSchedEval=@08:30:00"),
                job(6, "Reason=QOSMaxJobsPerUserLimit LastSchedEval=@08:30:00")));
        assertThat(kinds(agreement)).containsExactly("4 old", "5 not-reached", "6 start");
        assertThat(agreement.compared()).isEqualTo(2);
        assertThat(agreement.cause())
                .startsWith("Slurm holds the job for QOSMaxJobsPerUserLimit")
                .contains("assoc_mgr");
    }

    @Test
    void aLaterLookByTheMainSchedulerDoesNotMakeTheOtherEstimatesStale() {
        Agreement agreement = agreement(capture(
                UNTIL_TEN,
                UNTIL_ELEVEN,
                job(3, "StartTime=@10:00:00 SchedNodeList=heron1 LastSchedEval=@09:00:19"),
                job(4, "StartTime=@11:04:00 SchedNodeList=heron2 LastSchedEval=@08:59:30")));
        assertThat(kinds(agreement)).containsExactly("4 start");
        assertThat(agreement.summary()).isEqualTo("agrees with Slurm on 1 of 2 starts, 100% within five minutes");
    }

    @Test
    void sdiagDatesThePassAndTellsThatItWasCutShort(@TempDir Path folder) throws IOException {
        String byMain = " LastSchedEval=@09:00:19";
        Files.writeString(
                folder.resolve("all.txt"),
                CLUSTER
                        + ENDED_EARLY
                        + UNTIL_ELEVEN
                        + job(3, "StartTime=@10:00:00 SchedNodeList=heron1" + byMain)
                        + job(4, byMain));
        assertThat(kinds(agreement(Inputs.open(folder.toString())))).containsExactly("3 start", "4 start");
        Files.writeString(folder.resolve("sdiag.txt"), """
            sdiag output at Mon May 04 09:00:20 2026 (1777885220)
            Backfilling stats
            Last cycle when: Mon May 04 09:00:00 2026 (1777885200)
            Last depth cycle: 1
            Last queue length: 2
            Timeout (bf_max_time): 3
            """);
        assertThat(kinds(agreement(Inputs.open(folder.toString())))).containsExactly("3 overtaken", "4 not-reached");
    }

    private static Input onOtherNodes() {
        return capture(
                UNTIL_TEN,
                UNTIL_ELEVEN.replace("T11:00", "T10:00"),
                job(3, "StartTime=@10:00:00 SchedNodeList=heron2"),
                job(4, "StartTime=@12:00:00 SchedNodeList=heron1"));
    }

    @Test
    void theFirstDecisionThatDiffersCanBeOneOfNodes() {
        Input input = onOtherNodes();
        assertThat(new AgreementReport(agreement(input), input.snapshot()).firstDecision())
                .containsExactly(
                        "The first decision that differs is job 3, number 1 in the queue.",
                        "Slurm: 2026-05-04T10:00:00 on heron2 (Priority)",
                        "Slipway: 2026-05-04T10:00:00 on heron1 (Promised)",
                        "Likeliest cause: Both start it at the same time, and choose differently among the free nodes. heron2 and heron1 are alike.");
    }

    @Test
    void aLaterStartIsTracedToTheJobThatSlurmWaitsFor() {
        Input input = capture(UNTIL_TEN, UNTIL_ELEVEN, job(3, "StartTime=@11:00:00 SchedNodeList=heron2"));
        assertThat(agreement(input).cause())
                .startsWith("Slipway finds room sooner, on heron1. Slurm waits until job 2 ends");
    }

    @Test
    void theReportNamesNobodyAndReproducesTheDisagreement(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("report.zip");
        DisagreementArchive.save(afterAnEarlyEnd("15:00:00"), file);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            String report =
                    new String(zip.getInputStream(zip.getEntry("report.txt")).readAllBytes(), StandardCharsets.UTF_8);
            String snapshot = new String(
                    zip.getInputStream(zip.getEntry("snapshot.json")).readAllBytes(), StandardCharsets.UTF_8);
            assertThat(report)
                    .contains("The first decision that differs is job 5", "Slurm: 2026-05-04T15:00:00 on host1-1");
            assertThat(report + snapshot).doesNotContain("heron", "rosalind", "secret");
        }
        assertThat(kinds(agreement(Inputs.open(file.toString())))).containsExactly("5 start", "6 not-reached");
        assertThatThrownBy(() -> DisagreementArchive.save(capture(UNTIL_TEN), file))
                .hasMessageContaining("none of the scheduler's expected starts");
    }

    @Test
    void whyGivesSlurmsReasonForAJobThatSlipwayWouldStart() {
        Input input = capture(job(3, "Reason=QOSMaxJobsPerUserLimit"));
        Run run = new Simulator(input.scenario()).run();
        assertThat(JobStatus.of(input, run, run.planAt(run.begin()), 0).sentence())
                .contains("starts now", "QOSMaxJobsPerUserLimit");
        Plan plan = run.planAt(run.begin());
        Reply reply = Reply.of(input, run, plan, JobStatus.of(input, run, plan, 0), 0, Reply.Extras.NONE);
        assertThat(reply.state()).isEqualTo("Starts now in Slipway's plan, but that is in doubt");
        assertThat(reply.text()).containsSubsequence("in doubt", "Not modelled", "it starts now");
    }
}
