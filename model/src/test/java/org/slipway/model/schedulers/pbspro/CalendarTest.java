package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;

class CalendarTest {
    private static final String HOUR = "01:00:00";

    private static PbsSite oneVnode() {
        return new PbsSite().vnode("n1", "ncpus=8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        FREQ=HOURLY;INTERVAL=2;COUNT=3                 | 1 | 3 | 05-04T10 05-04T12 05-04T14
        FREQ=DAILY;COUNT=5                             | 4 | 5 | 05-04T10 05-05T10
        FREQ=WEEKLY; BYDAY=MO,FR; UNTIL=20260512       | 1 | 3 | 05-04T10 05-08T10 05-11T10
        FREQ=DAILY;BYHOUR=10,20;UNTIL=20260505T110000Z | 1 | 3 | 05-04T10 05-04T20 05-05T10
        """)
    void aStandingReservationBooksTheOccurrencesThatAreLeft(String rule, int index, int count, String starts) {
        PbsSite site = oneVnode()
                .reservation(
                        "S9",
                        "(n1:ncpus=8)",
                        "10:00",
                        "11:00",
                        "reserve_rrule = " + rule,
                        "reserve_index = " + index,
                        "reserve_count = " + count)
                .job("2", "1:ncpus=8", HOUR);
        assertThat(site.open().snapshot().reservations())
                .extracting(one -> TimeBase.CALENDAR.format(one.start()).substring(5, 13))
                .containsExactly(starts.split(" "));
    }

    @Test
    void aJobThatFitsBetweenNoTwoOccurrencesFollowsTheLast() {
        PbsSite site = oneVnode()
                .reservation(
                        "S9",
                        "(n1:ncpus=8)",
                        "10:00",
                        "11:00",
                        "reserve_rrule = FREQ=HOURLY;INTERVAL=2;COUNT=3",
                        "reserve_count = 3");
        assertThat(site.job("2", "1:ncpus=8", "01:30:00").plan()).containsExactly("2 15:00:00 n1");
    }

    @Test
    void aMaintenanceIsKnownByItsId() {
        PbsSite site = oneVnode()
                .reservation("R8", "(n1:ncpus=8)", "10:00", "11:00")
                .reservation("M9", "(n1:ncpus=8)", "12:00", "13:00");
        assertThat(site.open().snapshot().reservations())
                .extracting(AdvanceReservation::maintenance)
                .containsExactly(false, true);
    }

    @Test
    void anEmptyFileOfDedicatedTimesMeansNone(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("site.txt"),
                oneVnode().job("2", "1:ncpus=1", HOUR).text());
        Files.writeString(folder.resolve("dedicated_time"), "");
        Input input = Inputs.open(folder.toString());
        assertThat(input.warnings()).noneMatch(warning -> warning.contains("dedicated_time"));
        assertThat(PbsSite.plan(input.scenario())).containsExactly("2 09:00:00 n1");
    }

    @Test
    void aDamagedRuleIsRefused() {
        PbsSite site = oneVnode()
                .reservation("S9", "(n1:ncpus=8)", "10:00", "11:00", "reserve_rrule = FREQ=DAI", "reserve_count = 3");
        assertThatThrownBy(site::open)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'FREQ=DAI' is not a recurrence rule");
    }

    @Test
    void noJobRunsIntoDedicatedTime() {
        PbsSite site = oneVnode()
                .option("04/15/1998 12:00 04/15/1998 15:30", "5/4/26 10:00  05/04/2026 12:30")
                .job("2", "1:ncpus=1", "01:00:01")
                .job("3", "1:ncpus=1", HOUR);
        assertThat(site.plan()).containsExactly("2 12:30:00 n1", "3 09:00:00 n1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | 2 | 2 10:00:00 n1, 3 11:00:00 n1, 4 depth, 5 12:00:00 n1, 6 depth
        0 | 1 | 2 10:00:00 n1, 3 depth, 4 depth, 5 depth, 6 depth
        1 | 0 | 2 depth, 3 depth, 4 depth, 5 10:00:00 n1, 6 depth
        """)
    void aQueueWithADepthOfItsOwnDoesNotUseTheServers(int server, int queue, String expected) {
        PbsSite site = oneVnode()
                .running(1, "(n1:ncpus=8)", "02:00:00")
                .set(
                        "server backfill_depth = " + server,
                        "queue fast Priority = 10",
                        "queue fast backfill_depth = " + queue);
        List.of("2", "3", "4").forEach(id -> site.job(id, "1:ncpus=8", HOUR, "queue = fast"));
        List.of("5", "6").forEach(id -> site.job(id, "1:ncpus=8", HOUR));
        assertThat(String.join(", ", site.plan())).isEqualTo(expected);
    }

    @Test
    void aTopJobHoldsTheServersResourcesToo() {
        PbsSite site = oneVnode()
                .set("server resources_available.solver = 4")
                .option("resources: \"ncpus, solver\"")
                .running(1, "(n1:ncpus=1)", "02:00:00", "Resource_List.solver = 2")
                .job("2", "1:ncpus=1", HOUR, "Resource_List.solver = 3")
                .job("3", "1:ncpus=1", "02:00:00", "Resource_List.solver = 2")
                .job("4", "1:ncpus=1", HOUR, "Resource_List.solver = 2", "Resource_List.mesher = 1");
        assertThat(site.plan()).containsExactly("2 10:00:00 n1", "3 11:00:00 n1", "4 09:00:00 n1");
        assertThat(site.open().observations().notModelled("4"))
                .contains("mesher")
                .doesNotContain("solver");
    }

    @ParameterizedTest
    @CsvSource({"true, '3 09:00:00 n1'", "false, '2 09:00:00 n1'"})
    void aReservationsJobsAreSortedOnlyQueueByQueue(boolean byQueue, String first) {
        PbsSite site = oneVnode()
                .reservation("R9", "(n1:ncpus=8)", "08:00", "12:00")
                .option("by_queue: " + byQueue + " ALL", "job_sort_key: \"ncpus HIGH\" ALL")
                .job("2", "1:ncpus=4", HOUR, "queue = R9")
                .job("3", "1:ncpus=8", HOUR, "queue = R9");
        assertThat(site.plan()).startsWith(first);
    }
}
