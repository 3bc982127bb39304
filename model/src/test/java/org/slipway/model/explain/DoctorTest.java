package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;

/** Each finding is made on a site that has that one fault, and is gone once its remedy is applied. */
class DoctorTest {
    private static final String NODES =
            "'nodes': [{'names': 'n[1-4]', 'cores': 8, 'memory': '64G', 'gpus': 4}], 'partitions': [{'name': 'p', 'nodes': 'ALL', 'maxTime': '2d'}], ";

    private static final String BUSY = "{'id': 'r', 'limit': '2h', 'running': {'on': 'ALL'}}, ";

    private static List<Finding> examine(Scenario scenario) {
        Run run = new Simulator(scenario).run();
        return Doctor.examine(run, run.planAt(run.begin()), List.of(), new RunCache());
    }

    private static String many(int count, String fields) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'id': 'j" + i + "', " + fields + "}")
                .collect(Collectors.joining(", "));
    }

    static Stream<Arguments> sites() {

        return Stream.of(
                Arguments.of(
                        Finding.Kind.NEVER_RUNS,
                        "'jobs': [{'id': 'a', 'limit': '3d'}]",
                        "partition p allows 2d",
                        "scontrol update JobId=a TimeLimit=2-00:00:00"),
                Arguments.of(
                        Finding.Kind.NEVER_RUNS,
                        "'jobs': [{'id': 'a', 'nodes': 5, 'limit': '1h'}]",
                        "it can use only 4 nodes there",
                        ""),
                Arguments.of(
                        Finding.Kind.NEVER_RUNS,
                        "'accounting': [{'qos': 'q', 'limits': {'job.cores': 4}}], 'jobs': [{'id': 'a', 'qos': 'q', 'cores': 6, 'limit': '1h'}]",
                        "the limit of 4 cores for one job of QOS q",
                        ""),
                Arguments.of(
                        Finding.Kind.SHORT_WINDOW,
                        "'policy': {'preset': 'slurm'}, 'jobs': [{'id': 'r', 'limit': '2d', 'running': {'on': 'ALL'}}, {'id': 'a', 'limit': '1h'}]",
                        "job a is beyond the window",
                        "SchedulerParameters=bf_window=2880"),
                Arguments.of(
                        Finding.Kind.DEEP_QUEUE,
                        "'policy': {'preset': 'slurm', 'jobs-tested': 5, 'table-size': 500}, 'jobs': [" + BUSY
                                + many(9, "'limit': '1h'") + "]",
                        "4 of 9 waiting jobs",
                        "SchedulerParameters=bf_max_job_test=100"),
                Arguments.of(
                        Finding.Kind.IDLE_BEHIND,
                        "'jobs': [{'id': 'r', 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'a; rm', 'nodes': 4, 'limit': '1h'}, {'id': 'b', 'nodes': 3, 'limit': '3h'}]",
                        "3 nodes stand idle until 02:00",
                        "scontrol hold 'a; rm'"),
                Arguments.of(
                        Finding.Kind.IDLE_BEHIND,
                        "'policy': {'preset': 'fcfs'}, 'jobs': [{'id': 'r', 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'a', 'nodes': 4, 'limit': '1h'}, {'id': 'b', 'nodes': 3, 'limit': '1h'}]",
                        "may not pass it",
                        "SchedulerType=sched/backfill"));
    }

    static Stream<Arguments> sitesShortOfResources() {
        return Stream.of(
                Arguments.of(
                        Finding.Kind.MAXIMUM_LIMITS,
                        "'jobs': [" + many(12, "'limit': '2d'") + "]",
                        "12 of 12 jobs",
                        ""),
                Arguments.of(
                        Finding.Kind.STRANDED_GPUS,
                        "'jobs': [{'id': 'r', 'cores': 2, 'gpus': 1, 'memory': 'all', 'limit': '2h', 'running': {'on': 'n1'}}]",
                        "3 GPUs on n1",
                        "# Only rehearsed: Give job r 16 GB a node: Slurm changes that only while a job waits."),
                Arguments.of(
                        Finding.Kind.LICENCE_STARVED,
                        "'licences': {'x': 3}, 'jobs': [{'id': 'r', 'licences': {'x': 1}, 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'a', 'licences': {'x': 3}, 'limit': '1h'}, "
                                + many(2, "'licences': {'x': 1}, 'limit': '2h'") + "]",
                        "jobs j0 and j1 came after it",
                        "SchedulerParameters=bf_licenses"),
                Arguments.of(
                        Finding.Kind.LICENCE_STARVED,
                        "'licences': {'x': 2}, 'jobs': [{'id': 'r', 'licences': {'x': 1}, 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 's', 'licences': {'x': 1}, 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'a', 'licences': {'x': 2}, 'limit': '1h'}, "
                                + many(3, "'licences': {'x': 1}, 'limit': '2h'") + "]",
                        "jobs j0, j1 and j2 came after it",
                        "SchedulerParameters=bf_licenses"),
                Arguments.of(
                        Finding.Kind.GPUS_WITHOUT_CORES,
                        "'jobs': [{'id': 'r', 'nodes': 4, 'cores': 28, 'limit': '2h', 'running': {'on': 'ALL'}}, {'id': 'a', 'nodes': 1, 'cores': 2, 'gpus': 1, 'limit': '1h'}]",
                        "16 GPUs on n[1-4] cannot be used, because job r holds the cores",
                        ""),
                Arguments.of(
                        Finding.Kind.PROMISE_INTO_RESERVATION,
                        "'policy': {'preset': 'slurm'}, 'reservations': [{'name': 'm', 'nodes': 'ALL', 'start': '+11h', 'end': '+13h'}], 'jobs': ["
                                + BUSY + "{'id': 'a', 'limit': '10h'}]",
                        "reservation m has",
                        "scontrol update JobId=a TimeLimit=09:00:00"),
                Arguments.of(
                        Finding.Kind.NEAR_MISS,
                        "'reservations': [{'name': 'm', 'nodes': 'ALL', 'start': '+12h', 'end': '+13h', 'maintenance': true}], 'jobs': ["
                                + BUSY + "{'id': 'a', 'limit': '11h'}]",
                        "there is room for 10h",
                        "scontrol update JobId=a TimeLimit=10:00:00"));
    }

    @ParameterizedTest
    @MethodSource({"sites", "sitesShortOfResources"})
    void findsTheFaultAndItsRemedyEndsIt(Finding.Kind kind, String fields, String evidence, String command) {
        Scenario site = Fixtures.scenario(NODES + fields);
        List<Finding> findings = examine(site);
        assertThat(findings).extracting(Finding::kind).containsExactly(kind);
        Finding finding = findings.get(0);
        assertThat(finding.evidence()).contains(evidence);
        assertThat(Commands.print(finding.remedy(), site, Observations.NONE).stream()
                        .findFirst()
                        .orElse(""))
                .isEqualTo(command);
        assertThat(examine(site.withAll(finding.remedy())).isEmpty()).isEqualTo(!command.isEmpty());
    }

    @Test
    void aHealthySiteHasNoFinding() {
        assertThat(examine(Inputs.open("sample:backfill").scenario())).isEmpty();
    }

    private static List<Finding> advise(Input input) {
        Run run = new Simulator(input.scenario()).run();
        return Doctor.advise(input, run, run.planAt(run.begin()), new RunCache());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'licences': {'x': 2}, 'jobs': [{'id': 'r', 'licences': {'x': 2}, 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'a', 'licences': {'x': 2}, 'limit': '1h'}, {'id': 'b', 'licences': {'x': 1}, 'limit': '1h'}, {'id': 'c', 'licences': {'x': 1}, 'limit': '1h'}]",
                "'jobs': [{'id': 'r', 'nodes': 4, 'cores': 32, 'limit': '2h', 'running': {'on': 'ALL'}}, {'id': 'a', 'limit': '1h'}]",
                "'reservations': [{'name': 'm', 'nodes': 'ALL', 'start': '+1h', 'end': '+9h'}], 'jobs': [{'id': 'a', 'reservation': 'm', 'limit': '1h'}]"
            })
    void whatOnlyLooksLikeAFaultIsNone(String fields) {
        assertThat(examine(Fixtures.scenario(NODES + fields))).isEmpty();
    }

    @Test
    void aWindowIsWidenedOnlyAsFarAsSlurmAllowsAndTheRestIsSaid() {
        Scenario site = Fixtures.scenario("""
 'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-2]'}],
 'jobs': [{'id': 'r', 'limit': '90d', 'running': {'on': 'n1'}}, {'id': 's', 'limit': '9d', 'running': {'on': 'n2'}}, {'id': 'a', 'limit': '1h'}]""");
        Finding finding = advise(Input.of("site", site.base())).get(0);
        assertThat(finding.remedy()).containsExactly(Commands.setting("bf_window=43200"));
        assertThat(finding.outcome()).isEqualTo("With the remedy, this is left for 1 of 2: job r.");
        assertThat(examine(site.withAll(finding.remedy())).get(0).remedy()).isEmpty();
    }

    @Test
    void noJobIsGivenUpOrHeldOnEvidenceThatIsNotModelled() {
        Input site = Input.of("site", Fixtures.scenario(NODES + """
 'jobs': [{'id': 'r', 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'a', 'nodes': 4, 'limit': '1h'},
          {'id': 'b', 'nodes': 3, 'limit': '3h'}, {'id': 'c', 'nodes': 5, 'limit': '1h'}]""").base());
        assertThat(advise(site))
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.NEVER_RUNS, Finding.Kind.IDLE_BEHIND);
        Observations marked = Observations.NONE.hiding(
                Map.of("a", List.of("Burst buffers"), "c", List.of("A plugin")), LastPass.UNKNOWN);
        List<Finding> findings =
                advise(new Input("site", site.scenario(), 0, marked, List.of(), List.of(), List.of(), List.of()));
        assertThat(findings)
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.UNPLANNED, Finding.Kind.IDLE_BEHIND);
        assertThat(findings)
                .extracting(Finding::doubt)
                .containsExactly("For job c: A plugin", "For job a: Burst buffers");
        assertThat(findings).allSatisfy(finding -> {
            assertThat(finding.remedy()).isEmpty();
            assertThat(finding.advice()).doesNotContainPattern("(?i)cancel|hold");
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"2; b[1-2,5-6]; 0", "2; b[1-3,5]; 1", "3; b[2-7]; 0", "6; b[2-7]; 0", "6; b[5-10]; 1"})
    void aSegmentMustLieWithinABlock(int segment, String nodes, int found) {
        Snapshot plain = Fixtures.scenario(
                        "'nodes': [{'names': 'b[1-16]'}], 'jobs': [{'id': 'r', 'limit': '1h', 'segment': " + segment
                                + ", 'running': {'on': '" + nodes + "'}}]")
                .base();
        List<Network.Unit> blocks = IntStream.range(0, 4)
                .mapToObj(i -> new Network.Unit("block" + i, NodeSet.range(4 * i, 4 * i + 4), List.of()))
                .toList();
        Snapshot site = plain.withCluster(plain.cluster().withNetwork(Network.blocks(blocks, List.of(4, 8))));
        assertThat(examine(Scenario.of(site)))
                .extracting(Finding::kind)
                .isEqualTo(Collections.nCopies(found, Finding.Kind.BROKEN_SEGMENT));
    }
}
