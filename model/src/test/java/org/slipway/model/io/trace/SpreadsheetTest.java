package org.slipway.model.io.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.columns.JobColumns;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Job;

class SpreadsheetTest {
    private static final String OWN = """
            ref,state,job_id,width,took,queued on
            a,done,7,16,90,2026-05-04 08:00:00
            """;

    private static Input open(String text, String columns) {
        return Inputs.pasted(text.replace(" / ", "\n"), ColumnChoice.parse(columns))
                .input();
    }

    private static String first(Input input) {
        Job job = input.snapshot().jobs().get(0);
        return String.join(
                " ",
                job.id(),
                job.request().cores() + "c",
                job.request().gpus() + "g",
                job.runTime() + "/" + job.limit(),
                "waits " + input.observations().past().waits());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "job_id,user,vc,gpu_num,cpu_num,node_num,state,submit_time,start_time,end_time,duration,queue / 9,u,v,8,32,1,FAILED,2026-01-05 10:00:00,2026-01-05 10:00:40,2026-01-05 10:05:40,300,40 # 9 32c 8g 300/300 waits [40]",
                ",job,user,project,state,gpu_num,cpu_num,node_num,submit_time,wait_time,run_time,wall_time / 0,9,1.0,2.0,0,0,128.0,2.0,1767607200.0,40,299.625,600.0 # 9 128c 0g 300/600 waits [40]",
                "JOB_NAME,QUEUED_TIMESTAMP,START_TIMESTAMP,END_TIMESTAMP,WALLTIME_SECONDS,RUNTIME_SECONDS,NODES_USED,NODES_REQUESTED,CORES_USED / 9.x,2026-01-05 10:00:00.000000,2026-01-05 10:00:40.000000,2026-01-05 10:05:40.000000,600.0000,300.0000,2.0,2.0,128.0 # 9.x 128c 0g 300/600 waits [40]",
                "job_id,state,wallclock_req,nodes_req,processors_req,gpus_req,submit_time,run_time / 9,COMPLETED,600.0,1,36,2,2026-01-05 10:00:00,300.0 # 9 36c 2g 300/600 waits []",
                "job_id,nodes,num_cores_req,num_cores_alloc,num_nodes_alloc,num_gpus_alloc,run_time,submit_time,time_limit / 9,[4],4,32,1,4,300,2026-01-05 10:00:00+00:00,10 # 9 32c 4g 300/600 waits []",
                "jid,cnumr,cnumat,nnumr,nnuma,adt,elpl,sdt,edt / j9,48,48,1,1,2026-01-05 10:00:00+09,600.0,2026-01-05 10:00:40+09,2026-01-05 10:05:40+09 # j9 48c 0g 300/600 waits [40]",
                "id_job,id_user,nodes_alloc,cpus_req,state,timelimit,time_submit,time_start,time_end / 9,1,1,20,3,4294967295,1767607200,1767607240,1767607540 # 9 20c 0g 300/300 waits [40]",
                "name,cpu_milli,memory_mib,num_gpu,creation_time,deletion_time,scheduled_time / p9,3500,8192,1,100,440,140 # p9 4c 1g 300/300 waits [40]",
                "job_id,submission_time,requested_number_of_resources,requested_time,starting_time,finish_time / 9,0.5,4,600,40.5,340.5 # 9 4c 0g 300/600 waits [40]",
                "id,cpus,submit,start,end,duration / 9,4,2026-01-05 10:00,2026-01-05 10:01,2026-01-05 10:06,300 # 9 4c 0g 300/300 waits [60]"
            })
    void publishedHeadersAreKnownWithTheirUnits(String text, String job) {
        assertThat(first(open(text, ""))).isEqualTo(job);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cores=width,run=took:s,submit=queued on", "cores=4,run=5:seconds,submit=6"})
    void columnsAreChosenByNameOrNumber(String columns) {
        Input input = open(OWN, columns);
        assertThat(first(input)).isEqualTo("7 16c 0g 90/90 waits []");
        assertThat(input.snapshot().now()).isEqualTo(TimeBase.CALENDAR.parse("2026-05-04T08:00:00"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "'' # size (cores, nodes or gpus) or length",
                "cores=width,run=took # hold the jobs' arrival (submit)",
                "cores=wide,run=took # there is no column 'wide'",
                "cores=9,run=5 # there is no column '9'"
            })
    void aColumnThatIsNeededAndNotFoundListsTheHeader(String columns, String cause) {
        assertThatThrownBy(() -> open(OWN, columns))
                .hasMessageStartingWith("pasted text:1: ")
                .hasMessageContaining(cause)
                .hasMessageContaining("the header has ref, state, job_id, width, took, queued on")
                .matches(refusal ->
                        JobColumns.lackingIn((BadInputException) refusal).isPresent());
    }

    @Test
    void aChoiceMayDenyAColumnAndIsChecked() {
        assertThat(open(OWN, "cores=width,run=took,submit=").warnings())
                .anyMatch(warning -> warning.endsWith("arrive together"));
        assertThatThrownBy(() -> ColumnChoice.parse("colour=a")).hasMessageContaining("cannot hold 'colour'");
        assertThatThrownBy(() -> ColumnChoice.parse("run=a:gb")).hasMessageContaining("'gb' is not a unit of run");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "1 440 # 1 # 86400",
                "1\u202f440,5 # 1 # 86430",
                "1'440 # 1 # 86400",
                "1.440,5 # 1 # 86430",
                "1,440.5 # 1 # 86430",
                "1.440 # 2,5 # 86400",
                "1.440 # 2.5 # 86",
                "1,44E+03 # 1 # 86400",
                ",5 # 1 # 30",
                "1 440 s # 1 # 1440",
                "1 hour # 1 # 3600",
                "1h 30min # 1 # 5400",
                "1 day, 2:00:00 # 1 # 93600",
                "0 days 00:01:30.5 # 1 # 90",
                "1-02 # 1 # 93600",
                "９０ # 1 # 5400",
                "36:00:00 # 1 # 129600"
            })
    void numbersAreReadAsSpreadsheetsWriteThem(String cell, String other, long seconds) {
        assertThat(open("cores;run (min) / 1;" + cell + " / 1;" + other, "")
                        .snapshot()
                        .jobs()
                        .get(0)
                        .runTime())
                .isEqualTo(seconds);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1;1.440",
                "1;1 30",
                "1;14 40 0",
                "1;-5",
                "1;50%",
                "1;2:00:00 AM",
                "1;###",
                "8.000;5",
                "2,5;5",
                "1;5 GB"
            })
    void whatCouldBeMisreadIsRefused(String row) {
        assertThatThrownBy(() -> open("cores;run (min) / " + row, "")).hasMessageStartingWith("pasted text:2: ");
    }

    @Test
    void anInferredMachineHasTheGpusThatRanAtOnce() {
        Input input = open("nodes,cores,gpus,wait (s),run (s) / 1,64,0,0,5 / 1,1,8,0,5 / 1,1,8,0,5 / 1,1,8,0,5", "");
        assertThat(input.snapshot().cluster().size()).isEqualTo(3);
    }

    @Test
    void aJobThatRanForNoTimeIsLeftOut() {
        Input input = open("job,cores,limit (h),run (s) / a,1,1,0 / b,1,1,5", "");
        assertThat(input.snapshot().jobs()).extracting(Job::id).containsExactly("b");
        assertThat(input.endedJobs()).isOne();
    }

    @Test
    void anUnclosedQuoteDoesNotTakeTheRowsBelowIt() {
        assertThat(open("job,name,cores,run (s) / a,\"x,1,5 / b,y,1,5 / c,z,1,5", "")
                        .snapshot()
                        .jobs())
                .extracting(Job::id)
                .containsExactly("b", "c");
    }

    @Test
    void aDateFarDownTellsDayFromMonth() {
        String text = "submit,cores,run (s)\n" + "02/03/2026 08:00,1,5\n".repeat(4000) + "13/03/2026 08:00,1,5\n";
        assertThat(open(text, "").snapshot().now()).isEqualTo(TimeBase.CALENDAR.parse("2026-03-02T08:00:00"));
    }
}
