package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.io.SmallSite.CONFIG;
import static org.slipway.model.io.SmallSite.MACHINE;
import static org.slipway.model.io.SmallSite.NODES;
import static org.slipway.model.io.SmallSite.NOW;
import static org.slipway.model.io.SmallSite.job;
import static org.slipway.model.io.SmallSite.mark;
import static org.slipway.model.io.SmallSite.open;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.scenario.Input;

/** What is not modelled, or not known, is said of the jobs that it concerns and of no others. */
class SlurmFieldsTest {
    private static final String QUEUE = job(1, "Licenses=solver Account=chem QOS=fast") + job(2, "Partition=right");

    private static final String REST = """
            LicenseName=solver Total=5 Used=0
            ReservationName=r StartTime=2026-05-05T08:00:00 EndTime=2026-05-05T09:00:00 Nodes=a Flags=SPEC_NODES Users=root
            Current Association Manager state
            UserName=ann(1) DefAccount=chem AdminLevel=None
            ClusterName=otter Account=chem UserName= SharesRaw/Norm/Level/Factor=1/1/1/1 UsageRaw/Norm/Efctv=0/0/0
            QOS=fast(2) UsageRaw=0
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Account=chem QOS | Mood=calm Account=chem QOS               | job field Mood is unknown
            Account=chem QOS | JobState=NAPPING Account=chem QOS        | job state NAPPING is unknown
            Account=chem QOS | Dependency=aftertea:77 Account=chem QOS  | dependency aftertea is unknown
            Account=chem QOS | ReqB:S:C:T=0:0:2:* Account=chem QOS      | CoresPerSocket (
            Account=chem QOS | SpreadJob=Yes Account=chem QOS           | SpreadJob (
            Account=chem QOS | ReqNodeList=z Account=chem QOS           | that are not listed
            NodeName=a       | NodeName=a Colour=red                    | node field Colour is unknown
            NodeName=a       | NodeName=a State=IDLE+SULKING            | node state SULKING is unknown
            NodeName=a       | NodeName=a GresDrain=gpu:1               | GresDrain (
            NodeName=a       | NodeName=a State=IDLE+REBOOT_REQUESTED   | REBOOT_REQUESTED (
            Default=YES      | Default=YES Tilt=5                       | partition setting Tilt is unknown
            Default=YES      | Default=YES Exclusive=TOPO               | Exclusive=TOPO (
            Default=YES      | Default=YES PreemptMode=SHOVE            | SHOVE is unknown
            SPEC_NODES       | SPEC_NODES,WOBBLY                        | reservation flag WOBBLY is unknown
            SPEC_NODES       | PURGE_COMP=00:05:00                      | PURGE_COMP (
            Nodes=a Flags    | Nodes=b Licenses=solver:2 Flags          | Licenses (
            Used=0           | Used=0 LastDeficit=2                     | LastDeficit (
            UsageRaw=0       | UsageRaw=0 MaxTeaPU=3(0)                 | QOS field MaxTeaPU is unknown
            UserName= Shares | UserName= GrpTea=3(0) Shares             | association field GrpTea is unknown
            """)
    void marksTheJobsThatItConcerns(String usual, String changed, String remark) {
        Input input = open((MACHINE + QUEUE + REST).replace(usual, changed));

        assertThat(input.notModelled()).singleElement().asString().contains(remark);
        assertThat(mark(input, "1")).contains(remark);
        assertThat(mark(input, "2")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CoreSpec=* Reboot=0 Socks/Node=1 ReqB:S:C:T=0:0:*:1 NtasksPerN:B:S:C=4:0:*:1 Extra=a>1",
                "Command=/bin/run Size=3 OMP_NUM_THREADS=4",
                "Nice=0 Comment=ask Ann=owner WorkDir=/tmp",
                "SubmitLine=sbatch --wrap=go\nTMPDIR=/scratch\nexport Depth=2"
            })
    void saysNothingOfHarmlessValuesOrOfWhatSomeoneTyped(String fields) {
        assertThat(open(MACHINE + job(1, fields) + REST).notModelled()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"00:10:00, 1, 0", "01:00:00, 0, 1"})
    void aJobWithNodesInAnUnknownStateRunsUntilItHasHadItsTime(String runTime, int running, int ended) {
        Input input = open(MACHINE
                + job(
                        1,
                        "JobState=NAPPING NodeList=a StartTime=2026-05-04T08:50:00 EndTime=2026-05-04T09:50:00 RunTime="
                                + runTime));

        assertThat(input.snapshot().jobs()).hasSize(running).allMatch(job -> job.running() != null);
        assertThat(input.endedJobs()).isEqualTo(ended);
        assertThat(input.notModelled()).anyMatch(remark -> remark.contains("NAPPING is unknown"));
    }

    @Test
    void theLinesOfSlurmConfAreAnsweredForInAnyCase() {
        Input input = open(
                "SelectType=select/linear\nNodeName=a CPUs=2 restrictedcorespergpu=1 NodeAddr=x\nPartitionName=p Nodes=a Tilt=5 hidden=yes\n");

        assertThat(input.notModelled())
                .satisfiesExactly(
                        one -> assertThat(one).startsWith("restrictedcorespergpu ("),
                        one -> assertThat(one).contains("Tilt is unknown"));
    }

    @Test
    void theJsonOfAJobIsAnsweredForLikeItsText(@TempDir Path folder) throws IOException {
        Input input = open(folder, "machine.txt", MACHINE, "jobs.json", """
                {"jobs": [{"job_id": 1, "job_state": ["PENDING"], "partition": "left", "cpus": 2, "node_count": 1,
                  "time_limit": 60, "thread_spec": 32766, "reboot": true, "flags": ["SPREAD_JOB", "WOBBLY"], "mood": {"now": "calm"},
                  "exclusive": "NODE", "oversubscribe": "NO", "shared": []}]}""");

        assertThat(mark(input, "1"))
                .contains("Reboot (", "SPREAD_JOB (", "WOBBLY is unknown", "'mood/now' is unknown")
                .doesNotContain("ThreadSpec");
        assertThat(input.snapshot().jobs().get(0).request().need().exclusive()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "maximums": {"shares": 0}                                                                        | OverSubscribe=EXCLUSIVE
            "maximums": {"shares": 32770}                                                                    | OverSubscribe=FORCE:2
            "maximums": {"oversubscribe": {"jobs": 3, "flags": []}, "cpus_per_node": 2}                      | OverSubscribe=YES:3 MaxCPUsPerNode=2
            "maximums": {"shares": 0}, "partition": {"exclusive": "NO", "oversubscribe": "NO"}               | OverSubscribe=NO
            "maximums": {"shares": 0}, "partition": {"exclusive": "NODE", "oversubscribe": "NO"}             | OverSubscribe=EXCLUSIVE
            "partition": {"exclusive": "USER", "oversubscribe": "FORCE:4"}, "flags": ["LLN", "REQ_RESV"]     | ExclusiveUser=YES OverSubscribe=FORCE:4 LLN=YES ReqResv=YES
            "preempt_mode": ["DISABLED"], "defaults": {"memory_per_cpu": -9223372036854775308}               | PreemptMode=OFF DefMemPerCPU=500
            """)
    void aPartitionsJsonSaysWhatItsTextDoes(String json, String text, @TempDir Path folder) throws IOException {
        String nodes = NOW + CONFIG + NODES;
        Input translated = open(
                folder,
                "machine.txt",
                nodes,
                "p.json",
                "{\"partitions\": [{\"name\": \"left\", \"nodes\": {\"configured\": \"a\"}, " + json
                        + "}], \"meta\": {}}");
        Input printed = open(nodes + "PartitionName=left Nodes=a State=UP TotalCPUs=4 " + text + "\n");

        assertThat(translated.snapshot().cluster().partitions())
                .isEqualTo(printed.snapshot().cluster().partitions());
    }

    @Test
    void aColumnIsAnsweredForToo(@TempDir Path folder) throws IOException {
        Input input = open(
                folder,
                "machine.txt",
                MACHINE,
                "squeue.txt",
                "JOBID|ST|NODES|CPUS|TIME_LIMIT|CORE_SPEC|MOOD\n1|PD|1|4|10:00|2|calm\n");

        assertThat(mark(input, "1")).startsWith("CoreSpec (");
        assertThat(input.notModelled()).contains("The column of squeue mood" + FieldTable.UNKNOWN);
    }
}
