package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;

/** Each finding is made on a site that has that one fault, and is gone once its remedy is applied. */
class DoctorTest {
    private static final String NODES =
            "'nodes': [{'names': 'n[1-4]', 'cores': 8, 'memory': '64G', 'gpus': 4}], 'partitions': [{'name': 'p', 'nodes': 'ALL', 'maxTime': '2d'}], ";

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
        String busy = "{'id': 'r', 'limit': '2h', 'running': {'on': 'ALL'}}, ";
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
                        "'policy': {'preset': 'slurm', 'jobs-tested': 5, 'table-size': 500}, 'jobs': [" + busy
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
                        "SchedulerType=sched/backfill"),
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
                        Finding.Kind.NEAR_MISS,
                        "'reservations': [{'name': 'm', 'nodes': 'ALL', 'start': '+12h', 'end': '+13h', 'maintenance': true}], 'jobs': ["
                                + busy + "{'id': 'a', 'limit': '11h'}]",
                        "there is room for 10h",
                        "scontrol update JobId=a TimeLimit=10:00:00"));
    }

    @ParameterizedTest
    @MethodSource("sites")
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
}
