package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;

/** Who is preempted, when, and what becomes of them, with the schedules worked out on paper. */
class PreemptionTest {
    private static Scenario tiers(String low, String jobs) {
        return scenario(3, """
                'policy': {'preset': 'slurm', 'preemption': 'requeue'}, 'nodes': [{'names': 'n[1-3]', 'cores': 8, 'memory': '32G'}], 'licences': {'solver': 1},
                'partitions': [{'name': 'low', 'nodes': 'ALL', 'yielding': {%s}}, {'name': 'high', 'nodes': 'ALL', 'tier': 2}], 'jobs': [%s]""".formatted(low, jobs));
    }

    private static final String FULL = "{'id': 'old', 'limit': '100m', 'running': {'on': 'ALL'}},";
    private static final String URGENT = "{'id': 'urgent', 'partition': 'high', 'nodes': 1, 'limit': '20m'}";

    private static String ends(Run run) {
        return IntStream.range(0, run.tasks().count())
                .mapToObj(task -> Long.toString(run.end(task) / 60))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "``; old@20 urgent@0; 120 20",
                "'mode': 'cancel'; old@0 urgent@0; 0 20",
                "'mode': 'cancel', 'grace': '15m'; old@0 urgent@15; 15 35",
                "'grace': '15m'; old@35 urgent@15; 135 35",
                "'grace': '200m'; old@0 urgent@100; 100 120",
                "'mode': 'suspend'; old@0 urgent@0; 120 20"
            })
    void thePartitionSaysWhatBecomesOfItsJobs(String yielding, String starts, String ends) {
        Run run = run(tiers(yielding, FULL.replace("'limit'", "'cores': 24, 'limit'") + URGENT));
        assertThat(starts(run)).isEqualTo(starts);
        assertThat(ends(run)).isEqualTo(ends);
    }

    @Test
    void aJobThatWaitsForItsVictimsIsShownToStartNowAndHoldsItsNodes() {
        Scenario site = tiers(
                "'grace': '15m'", FULL + URGENT + ", {'id': 'next', 'partition': 'high', 'nodes': 3, 'limit': '5m'}");
        assertThat(plan(site)).containsExactly("urgent preempting 0 n1", "next promised 20 n[1-3]");
        Run run = new Simulator(site).run();
        assertThat(Why.of(run, run.planAt(0), 1).orElseThrow().sentence())
                .isEqualTo("It preempts job old, whose time of grace lasts until 00:15.");
    }

    @Test
    void aNoticeInTheSnapshotRunsOutAndIsNotRenewed() {
        Scenario site = tiers(
                "'grace': '15m'",
                "{'id': 'old', 'limit': '100m', 'running': {'on': 'ALL', 'until': '+4m', 'preempted': true}},"
                        + URGENT);
        assertThat(starts(run(site))).isEqualTo("old@24 urgent@4");
    }

    @ParameterizedTest
    @CsvSource({
        "preempt-exempt-time=30m, old@50 urgent@30",
        "preempt-exempt-priority=99, old@0 urgent@100",
        "preempt-exempt-priority=100, old@20 urgent@0",
        "preempt-by-priority=only, old@0 urgent@100",
        "requeue-delay=25m, old@25 urgent@0"
    })
    void settingsShieldAJobOrDelayItsReturn(String setting, String expected) {
        Scenario site = tiers("", """
                {'id': 'old', 'priority': 100, 'limit': '100m', 'running': {'on': 'ALL'}},
                {'id': 'urgent', 'priority': 50, 'partition': 'high', 'nodes': 1, 'limit': '20m'}""");
        assertThat(starts(run(site, setting))).isEqualTo(expected);
    }

    @Test
    void aJobThatMayNotBeRequeuedIsCancelledAndFailsThoseThatDependOnIt() {
        Scenario site = tiers(
                "", "{'id': 'old', 'requeues': false, 'limit': '100m', 'running': {'on': 'ALL'}}," + URGENT + """
                , {'id': 'ok', 'dependency': 'afterok:old', 'limit': '5m'}, {'id': 'notok', 'dependency': 'afternotok:old', 'limit': '5m'}""");
        assertThat(starts(run(site))).isEqualTo("old@0 urgent@0 ok@never notok@0");
    }

    /** Taking the small job is not enough, and once the large one must go it is enough alone. */
    @ParameterizedTest
    @CsvSource({"1, preempt-youngest=off, 0 100", "1, preempt-youngest=on, 90 0", "2, preempt-youngest=off, 90 0"})
    void victimsGoInOrderAndNoMoreThanReorderingShowsToBeNeeded(int nodes, String setting, String expected) {
        Scenario site = tiers("'mode': 'cancel'", """
                {'id': 'small', 'limit': '100m', 'running': {'on': 'n1', 'since': '-10m'}}, {'id': 'large', 'limit': '100m', 'running': {'on': 'n[2-3]'}},
                {'id': 'urgent', 'partition': 'high', 'nodes': %d, 'limit': '20m'}""".formatted(nodes));
        assertThat(ends(run(site, setting))).isEqualTo(expected + " 20");
    }

    @ParameterizedTest
    @CsvSource({"off, old@0 urgent@100", "on, old@20 urgent@0"})
    void licencesAreReclaimedOnlyIfTheSiteSaysSo(String reclaims, String expected) {
        Scenario site = tiers("", """
                {'id': 'old', 'licences': {'solver': 1}, 'limit': '100m', 'running': {'on': 'n3'}},
                {'id': 'urgent', 'licences': {'solver': 1}, 'partition': 'high', 'nodes': 1, 'limit': '20m'}""");
        assertThat(starts(run(site, "reclaim-licences=" + reclaims))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"12G, 120 20", "13G, 100 120"})
    void aSuspendedJobKeepsItsMemory(String memory, String ends) {
        Scenario site = tiers("'mode': 'suspend'", """
                {'id': 'old', 'cores': 24, 'memory': '20G', 'limit': '100m', 'running': {'on': 'ALL'}},
                {'id': 'urgent', 'partition': 'high', 'cores': 8, 'nodes': 1, 'memory': '%s', 'limit': '20m'}""".formatted(memory));
        assertThat(ends(run(site))).isEqualTo(ends);
    }

    @Test
    void aJobThatIsSuspendedInTheSnapshotRunsForWhatIsLeftOnceItsCoresAreFree() {
        Scenario site = tiers("'mode': 'suspend'", """
                {'id': 'old', 'limit': '100m', 'running': {'on': 'ALL', 'since': '-40m', 'suspendedFor': '10m'}},
                {'id': 'urgent', 'partition': 'high', 'limit': '25m', 'running': {'on': 'n1', 'since': '-10m'}}""");
        assertThat(ends(run(site))).isEqualTo("85 15");
    }

    @Test
    void jobsOnTheSameCoresTakeTurns() {
        Scenario site = tiers(
                "",
                "{'id': 'a', 'limit': '10m', 'running': {'on': 'n1'}}, {'id': 'b', 'limit': '30m', 'running': {'on': 'n1'}}");
        assertThat(ends(run(site))).isEqualTo("10 30");
        assertThat(ends(run(site, "time-slice=1m"))).isEqualTo("19 40");
    }

    @ParameterizedTest
    @CsvSource({"off, old@0 new@100", "within, old@20 new@0"})
    void withinAQosTheHigherPriorityPreempts(String byPriority, String expected) {
        Scenario site = tiers("", """
                {'id': 'old', 'qos': 'q', 'priority': 5, 'limit': '100m', 'running': {'on': 'ALL'}}, {'id': 'new', 'qos': 'q', 'priority': 6, 'nodes': 1, 'limit': '20m'}""");
        assertThat(starts(run(site, "preempt-by=qos", "preempt-by-priority=" + byPriority)))
                .isEqualTo(expected);
    }

    @Test
    void aRequeuedJobsWorkIsLostAndASuspendedOnesIsNot() {
        assertThat(Metrics.of(run(tiers("'grace': '20m'", FULL + URGENT))).values())
                .containsEntry(Metric.PREEMPTED_NODES, 1.0);
        assertThat(run(tiers("'mode': 'suspend'", FULL + URGENT)).interruptions())
                .isEmpty();
    }
}
