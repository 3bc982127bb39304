package org.slipway.model.io.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class PbsCaptureTest {
    private static final String NOW = "2026-05-04T09:00:00\n";

    private static String vnode(String name, String state, String... more) {
        return name + "\n Mom = " + name + "\n state = " + state
                + "\n resources_available.ncpus = 8\n resources_available.ngpus = 2\n" + lines(more);
    }

    private static String job(String id, String state, String... more) {
        return "Job Id: " + id + ".srv\n job_state = " + state + "\n" + lines(more)
                + " queue = work\n qtime = Mon May  4 07:00:00 2026\n Resource_List.walltime = 02:00:00\n\n";
    }

    /** Until 10:00. */
    private static String running(String id, String vnodes) {
        return job(id, "R", "stime = Mon May  4 08:00:00 2026", "exec_host = mom/0*0", "exec_vnode = " + vnodes);
    }

    private static String waiting(String id, String select, String place) {
        return job(id, "Q", "Resource_List.select = " + select, "Resource_List.place = " + place);
    }

    private static String lines(String... lines) {
        return Stream.of(lines).map(line -> " " + line + "\n").collect(Collectors.joining());
    }

    private static Input open(String... parts) {
        return Inputs.pasted(NOW + String.join("\n", parts)).input();
    }

    private static String start(Input input, String id) {
        Run run = Fixtures.run(input.scenario());
        int task = IntStream.range(0, run.tasks().count())
                .filter(one -> run.tasks().recordOf(one).id().equals(id))
                .findFirst()
                .orElseThrow();
        return run.start(task) == Times.NONE
                ? "never"
                : TimeBase.CALENDAR.format(run.start(task)).substring(11, 16);
    }

    @ParameterizedTest
    @CsvSource({
        "4:ncpus=2, free, 09:00", "2:ncpus=4, scatter, 10:00", "3:ncpus=4, pack, never",
                "1:ncpus=2+1:ncpus=6, pack, 09:00",
        "2:ncpus=1:ngpus=1, free, 09:00", "3:ncpus=1:ngpus=1, free, 10:00", "1:ncpus=1:host=a, free, 10:00",
                "2:ncpus=4, free:excl, 09:00"
    })
    void chunksGoAsTheirPlaceSays(String select, String place, String start) {
        Input input = open(
                vnode("a", "job-busy"),
                vnode("b", "free"),
                "mom\n Mom = mom\n state = free\n resources_available.ncpus = 0",
                running("1", "(a:ncpus=4)+(a:ncpus=4+mom:mem=1gb)"),
                waiting("2", select, place));
        assertThat(start(input, "2")).isEqualTo(start);
        assertThat(input.snapshot().cluster().size()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "free, 09:00",
        "job-exclusive, 10:00",
        "busy, 10:00",
        "maintenance, never",
        "'state-unknown,down', never",
        "resv-exclusive, never",
        "dreaming, never"
    })
    void aNodeTakesAJobOnlyIfItsStateAllows(String state, String start) {
        Input input = open(
                vnode("a", state, "jobs = 1.srv/0"), running("1", "(a:ncpus=1)"), waiting("2", "1:ncpus=1", "free"));
        assertThat(start(input, "2")).isEqualTo(start);
    }

    @Test
    void whatNoListedJobHoldsIsNotFree() {
        Input input = open(
                vnode("a", "free", "resources_assigned.ncpus = 7"),
                running("1", "(a:ncpus=2)"),
                waiting("2", "1:ncpus=2", "free"));
        assertThat(input.snapshot().job(Job.UNSEEN + 1).request().cores()).isEqualTo(5);
        assertThat(start(input, "2")).isEqualTo("10:00");
        assertThat(input.observations().notModelled("2")).contains("no listed job holds");
    }

    @Test
    void nodesAloneGiveAJobWhatTheyCountAsGivenOut() {
        Input input = Inputs.pasted("""
                {"pbs_version":"22.05", "nodes":{"a":{"state":"free", "jobs":["7.srv"],
                    "comment":0x1F,
                    "resources_available":{"ncpus":8}, "resources_assigned":{"ncpus":6}}}}""").input();
        assertThat(input.snapshot().jobs())
                .singleElement()
                .satisfies(job -> assertThat(job.request().cores()).isEqualTo(6));
    }

    @Test
    void anArrayStandsOnlyForTheTasksThatAreNotListed() {
        String parent = job("5[]", "B", "Resource_List.select = 1:ncpus=8", "array_indices_remaining = 2-4");
        String after =
                job("6", "H", "Hold_Types = s", "depend = afterok:5[].srv@srv", "Resource_List.select = 1:ncpus=1");
        Input whole = open(
                vnode("a", "job-busy"),
                parent,
                running("5[1]", "(a:ncpus=8)"),
                waiting("5[2]", "1:ncpus=8", "free"),
                after);
        assertThat(whole.snapshot().jobs()).extracting(Job::id).containsExactly("5[1]", "5[2]", "6");
        assertThat(start(whole, "6")).isEqualTo("12:00");
        Input brief = open(vnode("a", "free"), parent, after);
        assertThat(brief.snapshot().job("5[]").taskCount()).isEqualTo(3);
        assertThat(start(brief, "6")).isEqualTo("15:00");
    }

    @Test
    void aReservationKeepsItsNodesForItsOwnQueue() {
        String reservation = "Resv ID: R3.srv\n"
                + lines(
                        "reserve_state = RESV_CONFIRMED",
                        "reserve_start = Mon May 04 10:00:00 2026",
                        "reserve_end = Mon May 04 13:00:00 2026",
                        "queue = R3",
                        "resv_nodes = (a:ncpus=8)");
        String jobs = waiting("1", "1:ncpus=8", "free") + job("2", "Q", "queue = R3");
        String node = vnode("a", "free", "resv = R3.srv");
        Input input = open(node, jobs, reservation, "Queue: R3\n started = False");
        assertThat(List.of(start(input, "1"), start(input, "2"))).containsExactly("13:00", "10:00");
        assertThat(open(node, jobs).observations().notModelled("1")).contains("for want of 'pbs_rstat -f'");
    }

    @Test
    void settingsAreFollowedOrMarkTheJobsThatTheyConcern() {
        Input input = open(
                vnode("a", "free"),
                job("1", "Q", "Mood = good", "Resource_List.scratch = 5gb"),
                job("2", "Q", "queue = idle"),
                job("3", "Z"),
                "Server: srv\n max_run = [u:PBS_GENERIC=1]",
                "Sched default\n sched_host = srv\n state = idle\n opt_backfill_fuzzy = high",
                "set queue idle started = False\nset queue work Priority = 5\nfair_share: true ALL");
        assertThat(List.of(start(input, "1"), start(input, "2"), start(input, "3")))
                .containsExactly("09:00", "never", "never");
        assertThat(input.observations().notModelled("1"))
                .contains("Mood is unknown", "scratch (", "pbsfs")
                .doesNotContain("max_run", "Priority", "fuzzy");
        assertThat(input.observations().notModelled("2")).doesNotContain("Mood");
        assertThat(input.observations().notModelled("3")).contains("job state Z is unknown");
    }

    @ParameterizedTest
    @CsvSource({
        "nodes = 1:ppn=2:gpus=1:exclusive_process, 09:00",
        "feature = fast, 10:00",
        "nodes = fast:ppn=2, 10:00",
        "nodes = 1:ppn=2#fast, 10:00",
        "ncpus = 12, never"
    })
    void torquesWaysToAskAreKnown(String request, String start) {
        Input input = open(
                "t1\n state = job-exclusive\n np = 8\n properties = fast\n jobs = 0-7/1.srv",
                "t2\n state = free\n np = 8\n gpus = 1",
                job("1", "R", "start_time = Mon May  4 08:00:00 2026"),
                job("2", "Q", "Resource_List." + request));
        assertThat(start(input, "2")).isEqualTo(start);
        assertThat(input.observations().scheduler()).isEqualTo(SiteScheduler.MAUI);
    }

    @Test
    void aJobThatAskedForANodeAloneHasAllOfIt() {
        Input input = open(
                "t1\n state = free\n np = 8\n jobs = 0/1.srv",
                job("1", "R", "start_time = Mon May  4 08:00:00 2026", "Resource_List.naccesspolicy = singlejob"),
                job("2", "Q"));
        assertThat(start(input, "2")).isEqualTo("10:00");
    }

    @Test
    void theComparisonNamesPbsAndTheReleaseThatWasTested(@TempDir Path folder) {
        Input read = open(
                vnode("a", "job-busy"),
                running("1", "(a:ncpus=8)"),
                job("2", "Q", "estimated.start_time = Mon May  4 10:00:00 2026", "estimated.exec_vnode = (a:ncpus=1)"));
        NativeWriter.save(read, folder.resolve("saved.json"));
        Input input = Inputs.open(folder.resolve("saved.json").toString());
        Agreement agreement = Agreement.of(input, new RunCache()).orElseThrow();
        assertThat(input.snapshot()).isEqualTo(read.snapshot());
        assertThat(agreement.summary()).isEqualTo("agrees with PBS on 1 of 1 starts");
        assertThat(agreement.caveat()).contains("OpenPBS 23.06");
    }

    @ParameterizedTest
    @CsvSource({"strict, 510", "formula, 384", "limits, 489", "psets, 512"})
    void aRecordedCaptureOpensAsItStands(String name, long coresInUse) {
        Input input = Fixtures.opened(Fixtures.shared("pbs/" + name).toString());
        assertThat(input.warnings()).isEmpty();
        assertThat(input.snapshot().jobs().stream()
                        .flatMap(job -> Stream.ofNullable(job.running()))
                        .mapToLong(running -> running.allocation().total(Resource.CORES))
                        .sum())
                .isEqualTo(coresInUse);
    }

    @Test
    void theJsonOfJobsMayHaveItsKeysSorted() {
        Input input = Inputs.pasted("""
                {"Jobs": {"7.srv": {"Resource_List": {"select": "1:ncpus=2", "walltime": "01:00:00"}, "job_state": "Q"}}}""").input();
        assertThat(input.snapshot().job("7").request().cores()).isEqualTo(2);
    }
}
