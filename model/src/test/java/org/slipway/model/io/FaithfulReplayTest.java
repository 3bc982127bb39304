package org.slipway.model.io;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Verifier;
import org.slipway.model.study.HistoryCut;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Trials;
import org.slipway.model.study.replay.Replay;
import org.slipway.model.study.replay.ReplayError;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

class FaithfulReplayTest {
    private static final Path LAB = Path.of("src/test/resources/histories/24.11-history-brief-1.tar.gz");
    private static final long NOON = TimeBase.CALENDAR.parse("2026-05-04T12:00:00");
    private static final String SITE = """
    ClusterName=test
    SelectType=select/cons_tres
    PriorityType=priority/multifactor
    PriorityWeightFairshare=1000
    PriorityDecayHalfLife=1:00:00
    NodeName=n[1-2] CPUs=4 RealMemory=1000
    PartitionName=batch Nodes=ALL Default=YES
    """;

    @TempDir
    Path folder;

    /** Writes a file in which {@code @12:00} is that time of the day. */
    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text.replaceAll("@(\\d\\d:\\d\\d)", "2026-05-04T$1:00"));
    }

    private Input history(String rows) throws IOException {
        write("slurm.conf", SITE);
        write(
                "sacct.txt",
                "JobID|User|Submit|Eligible|Start|End|Timelimit|NNodes|NCPUS|NodeList|Reservation|ReqTRES|AllocTRES\n"
                        + rows);
        return Inputs.open(folder.toString());
    }

    /** In minutes after noon. */
    private static Map<String, Long> starts(Input input) {
        Run run = Trials.finish(input.scenario());
        return IntStream.range(0, run.tasks().count())
                .filter(task -> run.start(task) != Times.NONE)
                .boxed()
                .collect(Collectors.toMap(run.tasks()::id, task -> (run.start(task) - NOON) / Times.MINUTE));
    }

    @Test
    void itBeginsWithWhatRanAndWaitedAndWithTheUsageUntilThen() throws IOException {
        write("history.txt", "HistoryStart=@12:00\n");
        Input input = history("""
        1|ada|@10:00|@10:00|@10:00|@11:00|60|2|8|n[1-2]|||
        2|cy|@11:00|@11:00|@11:30|@12:30|90|2|5|n[1-2]|||
        3|cy|@11:00|@11:00|@11:30|@12:20|90|1|3|n2|||
        4|ada|@11:40|@11:40|@12:40|@12:50|10|2|8|n[1-2]|||
        5|ben|@12:01|@12:01|@12:30|@12:40|10|2|8|n[1-2]|||
        6|ben|@13:00|@13:00|@13:00|@13:10|10|1|1|n1|||
        """);
        Snapshot then = input.snapshot();
        assertThat(then.now()).isEqualTo(NOON);
        assertThat(then.replays()).isTrue();
        assertThat(starts(input)).isEqualTo(Map.of("2", -30L, "3", -30L, "4", 40L, "5", 30L, "6", 60L));
        assertThat(input.observations().past().waits()).containsExactly(1800L, 1800L, 3600L, 1740L, 0L);
        assertThat(requireNonNull(then.job("2").running()).allocation().on(0).cores())
                .isEqualTo(4);
        Replay replay =
                Replay.of(input.scenario(), input.observations().past(), new Trials(1, share -> {}, new RunCache()));
        assertThat(replay.busy(true, 7)).containsExactly(8, 8, 5, 8, 8, 0, 1);
        // Eight cores for one half-life, which ended one half-life ago.
        assertThat(then.accounting().associations())
                .filteredOn(one -> one.user().equals("ada"))
                .singleElement()
                .satisfies(ada -> assertThat(ada.usage()).isCloseTo(8 * 3600 / Math.log(2) / 4, within(1.0)));
    }

    @Test
    void aCancelledJobHoldsItsPlaceUntilThenAndIsInNoFigure() throws IOException {
        Input input = history("""
        1|ada|@12:00|@12:00|@12:00|@13:00|60|1|4|n1|||
        2|ada|@12:01|@12:01|None|@12:20|60|2|8|None assigned|||
        3|ada|@12:02|@12:02|@12:20|@12:30|120|1|4|n2|||
        4|ada|@12:03|Unknown|None|@12:50|60|1|4|None assigned|||
        5|ada|@14:00|@14:00|None|@14:05|60|2|8|None assigned|||
        6|ada|@14:01|@14:01|@14:05|@14:10|60|1|4|n1|||
        """);
        assertThat(starts(input)).isEqualTo(Map.of("1", 0L, "3", 20L, "5", 120L, "6", 125L));
        assertThat(input.observations().past().waits()).containsExactly(0L, -1L, 1080L, -1L, 240L);
        Run run = Trials.finish(input.scenario());
        assertThat(Metrics.of(run).neverStarted()).isZero();
        assertThat(Metrics.of(run).counted()).isEqualTo(3);
        assertThat(HistoryCut.at(run, NOON + 600).snapshot().job("2").cancelledAt())
                .isEqualTo(Times.FOREVER);
        assertThat(HistoryCut.at(run, NOON + 1500).snapshot().jobs())
                .extracting(Job::id)
                .containsExactly("1", "3");
    }

    @Test
    void aJobWaitsUntilItWasEligibleAndRunsAsOftenAsItDid() throws IOException {
        Input input = history("""
        1|ada|@12:00|@12:00|@12:00|@12:10|60|1|4|n1|||
        2|ada|@12:00|@12:45|@12:45|@12:50|60|1|4|n1|||
        1|ada|@12:10|@12:12|@12:12|@12:40|60|1|4|n2|||
        1|ada|@12:10|@12:12|@12:12|@12:40|60|1|4|n2|||
        3|ada|@13:00|@13:00|@13:00|Unknown|60|2|8|n[1-2]|||
        4|ada|@13:01|@13:01|Unknown|Unknown|60|1|1|None assigned|||
        """);
        assertThat(starts(input)).isEqualTo(Map.of("1", 0L, "1#2", 12L, "2", 45L, "3", 60L, "4", 120L));
        Snapshot moved = input.scenario().earlierBy(Times.DAY).edited();
        assertThat(moved.job("2").gates().begin()).isEqualTo(NOON + 45 * Times.MINUTE - Times.DAY);
    }

    @Test
    void nodesAreOutFromWhenTheyBeganToDrain() throws IOException {
        write("events.txt", """
        NodeName|TimeStart|TimeEnd|State|Reason
        |@09:00|Unknown||Cluster Registered TRES
        n1|@12:30|@13:00|DRAIN|firmware
        n2|@11:00|@13:30|DOWN*|Not responding
        n2|@14:00|Unknown|IDLE~|Powered down after SuspendTimeout
        """);
        Input input = history("""
        1|ada|@12:00|@12:00|@12:00|@12:30|60|1|1|n1|||
        2|ada|@12:10|@12:10|@13:00|@13:10|60|1|1|n1|||
        3|ada|@15:00|@15:00|@15:00|@15:10|60|2|8|n[1-2]|||
        """);
        assertThat(starts(input)).isEqualTo(Map.of("1", 0L, "2", 60L, "3", 180L));
        assertThat(input.snapshot().outages()).extracting(Outage::start).containsExactly(NOON + 1, NOON);
    }

    @Test
    void eachTimeOfAReservationKeepsOthersOutAndTakesItsOwnJobs() throws IOException {
        write("past.txt", """
        Name|TimeStart|TimeEnd|NodeName|Flags|TRES
        course|@12:30|@13:00|n[1-2]|SPEC_NODES|cpu=8
        course|@15:00|@16:00|n[1-2]|SPEC_NODES|cpu=8
        part|@17:00|@18:00|n1||cpu=1
        """);
        Input input = history("""
        1|ada|@12:00|@12:00|@13:00|@13:10|60|1|1|n1|||
        2|ben|@14:00|@14:00|@15:00|@15:10|10|1|1|n1|course||
        3|ben|@17:00|@17:00|@17:00|@17:10|10|1|1|n1|part||
        4|ben|@14:00|@14:00|@15:00|@15:10|10|1|1|n2|||

        """);
        assertThat(starts(input)).isEqualTo(Map.of("1", 60L, "2", 180L, "3", 300L, "4", 180L));
        assertThat(input.warnings()).anyMatch(one -> one.contains("not of whole") && one.contains("part"));
    }

    @Test
    void whatWasAskedForShowsWholeNodesAndAFreeSpread() throws IOException {
        Snapshot site = history("""
        1|ada|@12:00|@12:00|@12:00|@12:10|60|1|4|n1||cpu=1,node=1|cpu=4,node=1
        2|ada|@12:20|@12:20|@12:20|@12:30|60|2|4|n[1-2]||cpu=4,node=1|cpu=4,node=2
        3|ada|@12:40|@12:40|@12:40|@12:50|60|1|2|n1||cpu=1,node=1|cpu=2,node=1
        4|ada|@12:40|@12:40|None|@12:50|60|1|0|None assigned||cpu=6,node=1|

        """).snapshot();
        assertThat(site.jobs())
                .extracting(Job::request)
                .extracting(Request::cores, Request::maxNodes, one -> one.need().exclusive())
                .containsExactly(tuple(1, 1, true), tuple(4, 4, false), tuple(2, 1, false), tuple(6, 6, false));
    }

    @Test
    void aJobThatAskedForSeveralNodesNeedsItsShareOfEach() throws IOException {
        Input input = history("""
1|ada|@12:00|@12:00|@12:00|@12:30|60|1|3|n1||cpu=3,node=1|cpu=3,node=1
2|ada|@12:01|@12:01|@12:30|@12:40|60|2|4|n[1-2]||cpu=4,node=2|cpu=4,node=2
""");

        assertThat(starts(input)).isEqualTo(Map.of("1", 0L, "2", 30L));
    }

    @Test
    void filesThatWereTypedOrJoinedMeanTheSame() throws IOException {
        write("history.txt", "historystart = 2026-05-04 12:05:00\n");
        write("events.txt", "NodeName|TimeStart|TimeEnd|State\nn1|@12:30|@13:00|idle+drain\n");
        write("past.txt", "Name|TimeStart|TimeEnd|NodeName|Flags\n" + "course|@15:00|@16:00|n2|maint\n".repeat(2));
        Input input = history("""
1|ada|@12:00|@12:00|@12:00|@12:30|60|1|1|n1|||
2|ben|@14:00|@14:00|@15:00|@15:10|10|1|1|n2|course||
""");

        assertThat(input.snapshot().now()).isEqualTo(NOON + 300);
        assertThat(input.snapshot().outages()).extracting(Outage::start).containsExactly(NOON + 300);
        assertThat(input.snapshot().reservations()).singleElement().matches(AdvanceReservation::maintenance);
        assertThat(starts(input)).containsEntry("2", 180L);
    }

    @Test
    void rowsThatCannotBeRightAreNamed() throws IOException {
        write("events.txt", "NodeName|TimeStart|TimeEnd|State\nn1|@12:30|@12:00|DOWN\n");
        write("past.txt", "Name|TimeStart|TimeEnd|NodeName\ncourse|@15:00|@14:00|n2\n");
        Input input = history("""
71|ada|@12:10|@12:10|@12:00|@12:30|60|1|1|n1|||
71.0||@12:00|@12:00|@12:00|@12:30||1|1|n1|||
72.0|ben|@14:00|@14:00|@15:00|@15:10|10|1|1|n2|||
""");

        assertThat(input.warnings())
                .anyMatch(one -> one.startsWith("Events that end before") && one.endsWith("events.txt:2"))
                .anyMatch(one -> one.startsWith("Past reservations that end before") && one.endsWith("course"))
                .anyMatch(one -> one.contains("before their submission") && one.endsWith("71"))
                .anyMatch(one -> one.contains("left out as steps") && one.endsWith(": 72.0"));
    }

    @Test
    void aBeginningThatIsNoTimeOrAfterEveryJobIsRefused() throws IOException {
        String row = "1|ada|@12:00|@12:00|@12:00|@12:10|60|1|4|n1|||\n";
        write("history.txt", "HistoryStart=soon\n");
        assertThatThrownBy(() -> history(row))
                .hasMessageContaining("history.txt:1")
                .hasMessageContaining("soon");
        write("history.txt", "HistoryStart=@13:00\n");
        assertThatThrownBy(() -> history(row)).hasMessageContaining("had ended by");
    }

    @Test
    void aRealSlurmsHistoryIsReplayedCloselyAndSurvivesSaving() throws IOException {
        Input input = Inputs.open(LAB.toString());
        assertThat(input.snapshot().replays()).isTrue();
        assertThat(input.snapshot().jobs())
                .anyMatch(job -> job.running() != null)
                .anyMatch(job -> job.cancelledAt() != Times.FOREVER)
                .anyMatch(job -> job.gates().reservation().equals("course"));
        assertThat(input.snapshot().outages()).hasSize(2);
        ReplayError error = Replay.of(
                        input.scenario(), input.observations().past(), new Trials(1, share -> {}, new RunCache()))
                .error();
        assertThat(error.replayed()).isCloseTo(error.recorded(), withinPercentage(10));
        assertThat(error.logError()).isLessThan(error.logErrorOfNoWait() / 2);

        Verifier twin = new Verifier(input.scenario());
        while (!twin.done(input.snapshot().now() + 100)) {
            twin.step();
        }
        assertThat(twin.difference()).isEmpty();

        Path saved = folder.resolve("history.slipway.json");
        NativeWriter.save(input, saved);
        Input again = Inputs.open(saved.toString());
        assertThat(again.snapshot()).isEqualTo(input.snapshot());
        assertThat(again.observations().past()).isEqualTo(input.observations().past());
    }

    @Test
    void aJobThatNeverRanTellsNothingOfTheMachine() {
        Input input = Inputs.pasted("""
    JobID|Submit|Eligible|Start|End|Timelimit|NNodes|NCPUS
    1|2026-05-04T12:00:00|2026-05-04T12:00:00|2026-05-04T12:00:00|2026-05-04T13:00:00|60|1|4
    2|2026-05-04T12:01:00|2026-05-04T12:01:00|None|2026-05-04T13:00:00|60|9|900
    """).input();
        assertThat(input.snapshot().jobs()).hasSize(2);
        assertThat(input.snapshot().cluster().nodes())
                .extracting(node -> node.size().cores())
                .containsExactly(4);
    }
}
