package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.io.SmallSite.MACHINE;
import static org.slipway.model.io.SmallSite.job;
import static org.slipway.model.io.SmallSite.mark;
import static org.slipway.model.io.SmallSite.open;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;

/** The parts of a capture against each other, and the plan against the scheduler's reasons. */
class ReconciliationTest {
    private static final String OTHER = job(9, "Partition=right UserId=bob(2)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NodeName=a | NodeName=a CPUAlloc=2          | no listed job holds come free
            NodeName=a | NodeName=a AllocMem=3000       | Memory that is allocated
            NodeName=a | NodeName=a State=IDLE+RESERVED | A reservation that holds nodes
            Used=0     | Used=3                         | Licences that are in use
            """)
    void whatIsInUseAndNotListedMarksTheJobsThatCouldWantIt(String usual, String changed, String remark) {
        String capture = MACHINE + job(1, "Licenses=solver") + OTHER + "LicenseName=solver Total=3 Used=0\n";
        Input input = open(capture.replace(usual, changed));

        assertThat(mark(open(capture), "1")).isEmpty();
        assertThat(mark(input, "1")).contains(remark);
        assertThat(mark(input, "9")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"08:00:00, true", "08:59:50, false"})
    void aJobThatRunsOnAnIdleNodeMarksThoseThatWaitForIt(String start, boolean marked) {
        Input input = open(MACHINE + job(1, "JobState=RUNNING NodeList=a StartTime=2026-05-04T" + start) + job(2, ""));

        assertThat(mark(input, "2").contains("listed as idle (it is taken to hold them), in job 1"))
                .isEqualTo(marked);
    }

    @Test
    void privateDataMarksAQueueThatIsOneUsersOwn() {
        String machine = MACHINE.replace("SelectType =", "PrivateData = jobs\nSelectType =");

        assertThat(mark(open(machine + job(1, "")), "1")).contains("PrivateData hides");
        assertThat(mark(open(machine + job(1, "") + OTHER), "1")).isEmpty();
    }

    @Test
    void whatConcernsEveryJobMarksOneThatIsAddedToAnEmptyQueue() {
        Input input =
                open(MACHINE.replace("SelectType =", "PrivateData = jobs\nSelectType =") + "No jobs in the system\n");
        Scenario added = input.scenario().withEdits(Commands.parse("sbatch -N1 -t 10", input.snapshot()));

        assertThat(mark(input.withScenario(added), added.edited().jobs().get(0).id()))
                .contains("PrivateData hides");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Reason=None                   | false | false
            Reason=Resources              | true  | false
            Reason=BurstBufferStageIn     | true  | true
            Reason=SomethingNew           | true  | true
            Reason=JobHeldUser Priority=0 | false | false
            Reason=Resources NumCPUs=64   | true  | true
            """)
    void aVerdictThatTheReasonContradictsIsMarked(String fields, boolean itself, boolean behind) {
        Input input = open(MACHINE + job(1, fields) + job(2, "") + OTHER);

        assertThat(mark(input, "1").contains("with the reason")).isEqualTo(itself);
        assertThat(mark(input, "2").contains("in job 1 ahead of it")).isEqualTo(behind);
        assertThat(mark(input, "9")).isEmpty();
    }

    @Test
    void anOldReasonOnAJobThatHasBeenPromisedNodesIsNoObjection() {
        String promise = " StartTime=2026-05-04T10:00:00 SchedNodeList=a";

        assertThat(mark(open(MACHINE + job(1, "") + job(2, "Reason=PartitionConfig")), "2"))
                .contains("PartitionConfig");
        assertThat(mark(open(MACHINE + job(1, "") + job(2, "Reason=PartitionConfig" + promise)), "2"))
                .isEmpty();
    }

    @Test
    void anEditLiftsTheReasonThatItRemovesAndNoOther() {
        Input input =
                open(MACHINE + job(1, "Reason=JobHeldUser Priority=0") + job(2, "Partition=right Reason=FedJobLock"));
        Input released =
                input.withScenario(input.scenario().withEdits(Commands.parse("scontrol release 1", input.snapshot())));

        assertThat(Fixtures.plan(released.scenario())).hasSize(2).noneMatch(row -> row.contains("HELD"));
        assertThat(mark(released, "1")).isEmpty();
        assertThat(mark(released, "2")).contains("FedJobLock");
    }
}
