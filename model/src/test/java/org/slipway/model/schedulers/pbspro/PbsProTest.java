package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.Anonymizer;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;

class PbsProTest {
    private static final String HOUR = "01:00:00";

    /** One vnode, which is full until 10:00. */
    private static PbsSite busy() {
        return new PbsSite().vnode("n1", "ncpus=8 mem=64gb").running(1, "(n1:ncpus=8)", "02:00:00");
    }

    private static String order(PbsSite site) {
        return site.plan().stream().map(line -> line.split(" ", -1)[0]).collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            by_queue: true ALL            | server comment = none                                  | 4 2 3 5
            by_queue: false ALL           | server comment = none                                  | 2 3 4 5
            by_queue: false ALL           | queue other Priority = 150                             | 5 2 3 4
            by_queue: true ALL            | server job_sort_formula = ncpus                        | 4 3 2 5
            by_queue: false ALL           | server job_sort_formula = queue_priority + job_priority/2 | 4 3 5 2
            by_queue: false ALL           | server job_sort_formula = 2**ncpus - walltime/0        | 2 3 4 5
            job_sort_key: "ncpus HIGH" ALL | server comment = none                                 | 4 3 2 5
            """)
    void jobsAreSorted(String option, String setting, String expected) {
        PbsSite site = busy().option(option)
                .set("queue work Priority = 10", "queue fast Priority = 20", "queue other Priority = 10", setting)
                .job("2", "1:ncpus=1", HOUR, "Priority = -5")
                .job("3", "1:ncpus=2", HOUR, "Priority = 1")
                .job("4", "1:ncpus=1", HOUR, "queue = fast")
                .job("5", "1:ncpus=4", HOUR, "queue = other");

        assertThat(order(site)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "__import__('os').system('x')",
                "ncpus if mem else 0",
                "ncpus ^ 2",
                "ncpus +",
                "(ncpus",
                "exec(ncpus)",
                "2 ncpus",
                ")"
            })
    void aFormulaIsOnlyArithmetic(String text) {
        assertThatThrownBy(() -> new SortFormula(text)).isInstanceOf(BadInputException.class);
        assertThat(busy().job("2", "1:ncpus=1", HOUR)
                        .set("server job_sort_formula = " + text)
                        .open()
                        .observations()
                        .notModelled("2"))
                .contains("job_sort_formula");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | 2 | 2 10:00:00 n1, 3 11:00:00 n1, 4 depth, 5 09:00:00 n1
            true  | 0 | 2 blocked, 3 behind, 4 behind, 5 behind
            false | 2 | 2 depth, 3 depth, 4 09:00:00 n1, 5 depth
            """)
    void theFirstBlockedJobsAreTopJobs(boolean strict, int depth, String expected) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8")
                .running(1, "(n1:ncpus=6)", "02:00:00")
                .option("strict_ordering: " + strict + " ALL")
                .set("server backfill_depth = " + depth)
                .job("2", "1:ncpus=8", HOUR)
                .job("3", "1:ncpus=8", HOUR)
                .job("4", "1:ncpus=2", "01:00:01")
                .job("5", "1:ncpus=2", HOUR);

        assertThat(String.join(", ", site.plan())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"off, 10:00:07 n2", "low, 10:01:00 n2", "medium, 10:09:00 n1"})
    void aStepStopsAtItsLastEvent(String fuzzy, String expected) {
        PbsSite site = new PbsSite().set("sched opt_backfill_fuzzy = " + fuzzy);
        List<String> walltimes = List.of("02:09:00", "02:00:07", "02:00:06", "02:01:00", "02:10:01");
        for (int node = 1; node <= walltimes.size(); node++) {
            site.vnode("n" + node, "ncpus=8").running(node, "(n" + node + ":ncpus=8)", walltimes.get(node - 1));
        }

        assertThat(site.job("9", "1:ncpus=8", HOUR).plan()).containsExactly("9 " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3:ncpus=4                             | 09:00:00 n[2-3]
            2:ncpus=1 scatter                     | 09:00:00 n[2-3]
            2:ncpus=8 pack                        | 10:00:00 n1
            1:ncpus=8:ngpus=1+1:ncpus=2           | 09:00:00 n[2-3]
            1:ncpus=4+1:ncpus=8:mem=40gb          | 10:00:00 n[1-2]
            1:ncpus=1:fpga=1:model=new            | 09:00:00 n3
            1:ncpus=1:fpga=2                      | never-fits
            1:ncpus=1:vnode=n1 excl               | 10:00:00 n1
            1:ncpus=1:colour=red                  | 09:00:00 n2
            """)
    void chunksTakeTheFirstVnodeThatFits(String request, String expected) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=16 mem=256gb")
                .vnode("n2", "ncpus=8 mem=64gb")
                .vnode("n3", "ncpus=8 mem=32gb ngpus=2 fpga=1 model=new")
                .option(
                        "node_sort_key: \"ngpus LOW\" ALL",
                        "node_sort_key: \"mem LOW\" ALL",
                        "resources: \"ncpus, mem, ngpus, fpga, model\"")
                .running(1, "(n1:ncpus=16)", "02:00:00");

        assertThat(site.job("2", request, HOUR).plan()).containsExactly("2 " + expected);
    }

    @Test
    void aVnodeOfHigherPriorityComesFirstAndOneOfAQueueServesThatAlone() {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8 .queue=own")
                .vnode("n2", "ncpus=8")
                .vnode("n3", "ncpus=8 .Priority=5")
                .job("1", "1:ncpus=8", HOUR)
                .job("2", "1:ncpus=8", HOUR)
                .job("3", "1:ncpus=8", HOUR)
                .job("4", "1:ncpus=8", HOUR, "queue = own");

        assertThat(site.plan()).containsExactly("1 09:00:00 n3", "2 09:00:00 n2", "3 10:00:00 n3", "4 09:00:00 n1");
    }

    @ParameterizedTest
    @CsvSource({"excl, n2", "pack:excl, n1"})
    void aBucketGivesOutFirstWhatIsBookedForLater(String place, String vnode) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8")
                .vnode("n2", "ncpus=8")
                .reservation("R1", "(n2:ncpus=8)", "12:00", "13:00");

        assertThat(site.job("1", "1:ncpus=1 " + place, HOUR).plan()).containsExactly("1 09:00:00 " + vnode);
    }

    @ParameterizedTest
    @CsvSource({
        "1:ncpus=8, 09:00:00 n5",
        "3:ncpus=8, 11:00:00 n[1-3]",
        "3:ncpus=8 scatter:excl, '09:00:00 n[2-3,5]'",
        "4:ncpus=8, 10:00:00 n[2-5]"
    })
    void aJobWaitsForASetThatCouldHoldItUnlessItGoesByBuckets(String request, String expected) {
        PbsSite site = new PbsSite().set("server node_group_enable = True", "server node_group_key = switch");
        IntStream.rangeClosed(1, 5)
                .forEach(node -> site.vnode("n" + node, "ncpus=8 switch=" + (node <= 3 ? "big" : "small")));
        site.running(1, "(n1:ncpus=8)", "03:00:00").running(2, "(n4:ncpus=8)", "02:00:00");

        assertThat(site.job("3", request, HOUR).plan()).containsExactly("3 " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server max_run = [u:PBS_GENERIC=1]            | 11:00:00 n1
            server max_run = [u:PBS_GENERIC=1], [u:ada=2] | 09:00:00 n2
            server max_user_run = 1                       | 11:00:00 n1
            queue work max_run_res.ncpus = [g:chem=9]     | 11:00:00 n1
            queue other max_run = [o:PBS_ALL=1]           | 09:00:00 n2
            server max_run_res.mem = [u:ada=1gb]          | throttled
            """)
    void aLimitCountsTheTopJobsOverTheWholeWalltime(String limit, String expected) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8 mem=8gb")
                .vnode("n2", "ncpus=2 mem=8gb")
                .set(limit)
                .running(1, "(n1:ncpus=8)", "02:00:00", "Job_Owner = bob@srv", "egroup = phys")
                .job("2", "1:ncpus=8", HOUR)
                .job("3", "1:ncpus=2:mem=2gb", "02:00:00");

        assertThat(site.plan()).containsExactly("2 10:00:00 n1", "3 " + expected);
    }

    @Test
    void anArrayTakesOnePlaceAndAJobOfAReservationNone() {
        PbsSite site = busy().set("server backfill_depth = 2")
                .reservation("R1", "(n1:ncpus=8)", "11:30", "13:00")
                .job("2", "1:ncpus=8", HOUR, "queue = R1")
                .job("3[1]", "1:ncpus=8", HOUR)
                .job("3[2]", "1:ncpus=8", HOUR)
                .job("4", "1:ncpus=8", HOUR);

        assertThat(site.plan()).containsExactly("2 reservation", "3[1] 10:00:00 n1", "3[2] depth", "4 13:00:00 n1");
    }

    @Test
    void anEstimateThatIsLeftOverIsStale() {
        String estimate = "estimated.start_time = Mon May  4 10:00:00 2026";
        Input input = busy().set("server backfill_depth = 1")
                .job("2", "1:ncpus=8", HOUR, estimate)
                .job("3", "1:ncpus=8", HOUR, estimate)
                .open();

        assertThat(Agreement.of(input, new RunCache()).orElseThrow().summary())
                .isEqualTo("agrees with PBS on 1 of 1 starts; 1 stale estimate");
    }

    @Test
    void whatIsInUseAndNotModelledIsMarked() {
        PbsSite site = busy().job("2", "1:ncpus=1", HOUR)
                .set(
                        "queue work Priority = 200",
                        "server max_run = [p:PBS_GENERIC=1]",
                        "server job_sort_formula = accrue_type")
                .option(
                        "node_sort_key: \"last_used_time HIGH\" ALL",
                        "by_queue: true prime",
                        "by_queue: false non_prime");

        assertThat(site.open().observations().notModelled("2"))
                .contains("Preemption", "max_run of a project", "accrue_type", "last_used_time", "prime time");
        assertThat(busy().job("2", "1:ncpus=1", HOUR).open().observations().notModelled("2"))
                .isEmpty();
    }

    @Test
    void allIsSavedAndTheNamesInLimitsCanBeHidden(@TempDir Path folder) {
        Input read = busy().vnode("n2", "ncpus=8 mem=8gb fpga=2 rack=r1")
                .set("server max_run = [u:ada=1]", "server job_sort_formula = ncpus/2")
                .option("job_sort_key: \"walltime LOW\"")
                .job("2", "1:ncpus=1:fpga=1+2:ncpus=2:mem=1gb:vnode=n2 free:group=rack", HOUR, "Priority = -7")
                .job("3[4]", "2:ncpus=3:mem=1gb scatter:excl", HOUR)
                .open();
        NativeWriter.save(read, folder.resolve("saved.json"));
        Input hidden = Anonymizer.of(read);

        assertThat(Inputs.open(folder.resolve("saved.json").toString()).snapshot())
                .isEqualTo(read.snapshot());
        assertThat(hidden.snapshot().policy().get(PbsProSettings.LIMITS))
                .hasToString("max_run=[u:" + hidden.snapshot().job("2").owner().user() + "=1]");
        assertThat(hidden.snapshot().policy().toString()).doesNotContain("ada");
    }

    @Test
    void aReservationsQueueRunsNoOtherJobAndAResizedJobKeepsItsChunks() {
        Scenario site = busy().vnode("n2", "ncpus=8")
                .reservation("R1", "(n1:ncpus=8)", "12:00", "13:00")
                .set("queue R1 started = False")
                .job("2", "2:ncpus=4 scatter", HOUR)
                .open()
                .scenario();

        assertThat(PbsSite.plan(site.withAll(Commands.parse("qmove R1 2", site))))
                .containsExactly("2 reservation");
        assertThat(site.base().job("2").request().resized(1, 0).chunks().count())
                .isEqualTo(1);
    }

    @Test
    void theSampleShowsWhatItsReadmeSays() {
        assertThat(PbsSite.plan(Inputs.open("sample:pbs").scenario()))
                .containsExactly(
                        "107 10:04:00 n11",
                        "108 13:10:00 n[05-10]",
                        "109 09:00:00 n[04,10,12]",
                        "110 10:30:00 n[05-07]",
                        "111 11:04:00 n11",
                        "112 09:00:00 n11",
                        "113 depth");
    }

    @ParameterizedTest
    @CsvSource({"2, 'n[1,3]'", "3, n[1-2]", "4, n[1-3]"})
    void chunksAreDealtToTheVnodesOfBucketsInTheOrderOfTheKeys(int chunks, String vnodes) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8")
                .vnode("n2", "ncpus=16")
                .vnode("n3", "ncpus=8")
                .job("1", chunks + ":ncpus=8 free:excl", HOUR);
        assertThat(site.plan()).containsExactly("1 09:00:00 " + vnodes);
    }

    @ParameterizedTest
    @CsvSource({"set server, qstat -Bf", "set queue, qstat -Qf", "set sched, list sched"})
    void aListingOfSettingsThatIsMissingMarksTheJobs(String left, String command) {
        String text = busy().job("2", "1:ncpus=1", HOUR).text().replaceAll("(?m)^" + left + ".*$", "");
        assertThat(Inputs.pasted(text).input().observations().notModelled("2"))
                .contains(command)
                .containsOnlyOnce("for want of");
    }
}
