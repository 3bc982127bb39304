package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Maui's and Torque's reports and the logs: small ones written here, and the incidents' own where they are at hand. */
class ReportsTest {
    private static final String SITE = """
            # date
            Tue Mar  3 10:00:00 CET 2026
            # pbsnodes -a
            w1
                 state = free
                 np = 8
                 properties = fast
                 jobs = 0-3/41.head
            w2
                 state = offline
                 np = 8
            # qstat -f
            Job Id: 41.head
                Job_Name = first
                Job_Owner = ada@head
                job_state = R
                queue = batch
                exec_host = w1/0-3
                Resource_List.nodes = 1:ppn=4
                Resource_List.walltime = 02:00:00
                start_time = Tue Mar  3 09:00:00 2026
            Job Id: 42.head
                Job_Name = second
                Job_Owner = bob@head
                job_state = Q
                queue = batch
                qtime = Tue Mar  3 09:30:00 2026
                Resource_List.nodes = 1:ppn=8:fast
                Resource_List.walltime = 01:00:00
            """;

    @TempDir
    Path folder;

    private Input open(String... texts) throws IOException {
        List<String> files = new ArrayList<>();
        for (String text : texts) {
            files.add(Files.writeString(folder.resolve("part" + files.size()), text)
                    .toString());
        }
        return Inputs.open(files.toArray(String[]::new));
    }

    private static Input excerpts(String... names) {
        return Inputs.open(Stream.of(names)
                .map(name -> Fixtures.shared("incidents/excerpts/" + name).toString())
                .toArray(String[]::new));
    }

    private static Map<String, String> findings(Input input) {
        Run run = new Simulator(input.scenario()).run();
        return Doctor.examine(run, run.planAt(run.begin()), input.observations().events(), new RunCache()).stream()
                .collect(Collectors.toMap(finding -> finding.kind().key(), Finding::evidence));
    }

    private static Allocation held(Input input, String job) {
        return input.snapshot().job(job).running().allocation();
    }

    private static List<Event> events(Input input, Event.Kind kind) {
        return input.observations().events().stream()
                .filter(event -> event.kind() == kind)
                .toList();
    }

    @Test
    void aSiteReadsTheSameQuotedWrappedOrWithItsLineBreaksLost() throws IOException {
        Snapshot clean = open(SITE).snapshot();
        assertThat(TimeBase.CALENDAR.format(clean.now())).isEqualTo("2026-03-03T10:00:00");
        assertThat(clean.cluster().up().size()).isEqualTo(1);
        assertThat(clean.job("42").request())
                .extracting(Request::cores, request -> request.constraint().toString())
                .containsExactly(8, "fast");
        assertThat(Fixtures.starts(Fixtures.run(Scenario.of(clean))))
                .isEqualTo("41@" + (clean.now() / 60 - 60) + " 42@" + (clean.now() / 60 + 60));
        for (String mailed :
                List.of(SITE.replaceAll("(?m)^", ">> "), SITE.replace(" = ", " =\r\n"), SITE.replaceAll("\n +", " "))) {
            assertThat(open(mailed).snapshot()).isEqualTo(clean);
        }
    }

    @Test
    void theConfigurationSetsThePolicyAndListsWhatItCannot() throws IOException {
        Input input = open(SITE, """
                BACKFILLPOLICY BESTFIT
                RESERVATIONDEPTH 3
                TARGETWEIGHT 5
                USERCFG[bob] MAXJOB=2,4 PRIORITY=7
                SRCFG[dev] PERIOD=DAY DAYS=TUE STARTTIME=8:00:00 ENDTIME=17:00:00
                SRCFG[dev] HOSTLIST=w1 USERLIST=ada
                """);
        assertThat(input.snapshot().policy().get(MauiSettings.FIT)).isEqualTo(MauiSettings.Fit.BESTFIT);
        assertThat(input.snapshot().policy().get(Settings.DEPTH)).isEqualTo(3);
        assertThat(input.notModelled()).containsExactly("TARGETWEIGHT=5 (it adds nothing to a priority)");
        assertThat(TimeBase.CALENDAR.format(Fixtures.run(input.scenario()).start(1)))
                .isEqualTo("2026-03-03T17:00:00");
    }

    @Test
    void whereMoabAndTorqueDisagreeBothViewsAreKept() throws IOException {
        Input input = open(SITE, "job 41\nState: Running\nTotal Requested Tasks: 4\nAllocated Nodes:\nw[1]*4:w[2]*1\n");
        assertThat(held(input, "41").nodes().size()).isEqualTo(1);
        assertThat(findings(input).get("oversized-allocation")).contains("2 hosts with 5 tasks");
    }

    @Test
    void aDamagedValueIsNamedWithItsLine() {
        assertThatThrownBy(() -> open(SITE.replace("w1/0-3", "w1/")))
                .hasMessageContaining("part0:13: 'w1/' is not a host with its slots");
    }

    @Test
    void theFullNodeExcerpts() {
        assertThat(excerpts("full-node-maui.cfg").snapshot().accounting().credentials())
                .filteredOn(one -> one.kind() == Credential.Kind.CLASS)
                .hasSize(17);
        Input nodes = excerpts("full-node-pbsnodes.txt");
        assertThat(List.of(
                        nodes.snapshot().cluster().node(0).size().cores(),
                        nodes.snapshot().jobs().size(),
                        held(nodes, "1021").on(0).cores()))
                .containsExactly(8, 4, 5);
        Input table = excerpts("full-node-qstat-n.txt");
        assertThat(held(table, "1713")
                        .on(table.snapshot().cluster().find("compute-0-16"))
                        .cores())
                .isEqualTo(4);
        assertThat(table.snapshot().job("1713").limit()).isEqualTo(96 * Times.HOUR);
        assertThat(excerpts("full-node-showq.txt").snapshot().jobs().stream()
                        .mapToInt(job -> job.request().cores())
                        .summaryStatistics())
                .extracting(IntSummaryStatistics::getCount, IntSummaryStatistics::getSum)
                .containsExactly(15L, 60L);
        Input jobs = excerpts(
                "full-node-checkjob-1710.txt",
                "full-node-checkjob-1713.txt",
                "full-node-checkjob-1850.txt",
                "full-node-qstat-n.txt");
        assertThat(Fixtures.plan(jobs.scenario())).containsExactlyInAnyOrder("1710 deferred", "1850 deferred");
        assertThat(findings(jobs))
                .containsKeys("node-disagreement", "repeated-failed-start")
                .hasEntrySatisfying(
                        "oversized-allocation", text -> assertThat(text).contains("5 tasks, against 4 tasks"));
    }

    @Test
    void theCondensedHostListExcerpts() {
        Allocation listed = held(excerpts("condensed-host-list-checkjob.txt"), "unnamed");
        assertThat(List.of((long) listed.nodes().size(), listed.total(Resource.CORES)))
                .containsExactly(72L, 252L);
        assertThat(held(excerpts("condensed-host-list-showres.txt"), "820417").total(Resource.CORES))
                .isEqualTo(68);
        assertThat(excerpts("condensed-host-list-checkjob.txt", "condensed-host-list-showres.txt")
                        .warnings())
                .anyMatch(warning ->
                        warning.contains("checkjob has 72 hosts with 252 tasks, and showres 68 hosts with 68 tasks"));
    }

    @Test
    void theLogsShowTheSlipTheFailedStartsAndTheSlowTests() {
        Input maui = excerpts("slipping-reservation-maui.log");
        assertThat(PromiseHistory.observed(maui).slips().stream()
                        .map(slip -> TimeBase.CALENDAR.format(slip.from()) + " " + TimeBase.CALENDAR.format(slip.to())
                                + " " + slip.blame().by()))
                .containsExactly("2009-05-05T10:11:12 2009-05-05T10:51:38 node023");
        assertThat(findings(maui)).containsOnlyKeys("receding-promise");
        Input quoted = excerpts("phantom-block-slurmctld-quoted.log");
        assertThat(events(quoted, Event.Kind.DISCARDED))
                .extracting(Event::nodes)
                .containsExactly("bgp000", "bgp000");
        assertThat(quoted.snapshot().jobs()).hasSize(4);
        assertThat(findings(quoted)).containsOnlyKeys("repeated-failed-start", "short-pass");
        assertThat(events(excerpts("phantom-block-slurmctld-one-line.log"), Event.Kind.DISCARDED))
                .extracting(Event::nodes)
                .containsExactly("bgp010");
        assertThat(findings(excerpts("slow-constraint-slurmctld.log")).get("slow-tests"))
                .contains("5s, 5s, 2s and 2s");
        assertThat(Stream.of("before", "after")
                        .map(when -> excerpts("slow-constraint-scontrol-" + when + ".txt")
                                .snapshot()
                                .job("5757574")
                                .request()
                                .constraint()
                                .toString()))
                .containsExactly("hugemem", "hugemem*1");
    }

    @Test
    void aHealthyLogHasNoFindingAndASlipInItNoInventedCause() throws IOException {
        Input log = open("""
                [2026-03-03T10:00:00] backfill: JobId=7 to start at 2026-03-03T12:00:00, end at 2026-03-03T13:00:00 on nodes n1
                [2026-03-03T10:00:00] backfill: completed testing 1(1) jobs, usec=300
                [2026-03-03T10:00:30] backfill: JobId=7 to start at 2026-03-03T12:30:00, end at 2026-03-03T13:30:00 on nodes n1
                """);
        assertThat(findings(log)).isEmpty();
        assertThat(PromiseHistory.observed(log).slips())
                .extracting(Slip::delay, slip -> slip.blame().cause())
                .containsExactly(Tuple.tuple(1800L, Cause.UNSETTLED));
    }
}
