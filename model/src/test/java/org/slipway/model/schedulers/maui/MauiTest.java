package org.slipway.model.schedulers.maui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Scenario;

/** Each of Maui's rules on a queue whose schedule is worked out by hand. Starts are in minutes. */
class MauiTest {
    private static final String ONE_CORE = "'nodes': [{'names': 'n1'}], ";
    private static final String FOUR_CORES = "'nodes': [{'names': 'n1', 'cores': 4}], ";

    private static Scenario site(String fields, String... settings) {
        return Fixtures.with(Fixtures.scenario(2, "'policy': {'preset': 'maui'}, " + fields), settings);
    }

    private static String starts(String fields, String... settings) {
        return Fixtures.starts(Fixtures.run(site(fields, settings)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "QUEUETIMEWEIGHT=1; old@0 vip@10 long@20",
                "USERWEIGHT=1; old@10 vip@0 long@20",
                "USERWEIGHT=1 CREDCAP=30; old@0 vip@10 long@20",
                "WALLTIMEWEIGHT=1; old@30 vip@40 long@0",
                "QUEUETIMEWEIGHT=0 XFACTORWEIGHT=1; old@0 vip@10 long@20",
                "QUEUETIMEWEIGHT=-1; old@0 vip@10 long@20",
                "QUEUETIMEWEIGHT=-1 maui-negative=on; old@40 vip@30 long@0"
            })
    void priorityIsAWeightedAndCappedSum(String settings, String expected) {
        assertThat(starts(ONE_CORE + """
                'credentials': [{'kind': 'user', 'name': 'boss', 'priority': 100}],
                'jobs': [{'id': 'old', 'submit': '-60m', 'limit': '10m'}, {'id': 'vip', 'user': 'boss', 'submit': '-20m', 'limit': '10m'},
                  {'id': 'long', 'submit': '-10m', 'limit': '30m'}]""", settings.split(" "))).isEqualTo(expected);
    }

    @Test
    void fairShareFavoursWhoIsBelowTarget() {
        String site = ONE_CORE + """
                'credentials': [{'kind': 'user', 'name': 'a', 'target': '50', 'usage': 90}, {'kind': 'user', 'name': 'b', 'target': '50', 'usage': 10}],
                'jobs': [{'id': 'a', 'user': 'a', 'submit': '-5m', 'limit': '10m'}, {'id': 'b', 'user': 'b', 'limit': '10m'}]""";
        assertThat(starts(site)).isEqualTo("a@0 b@10");
        assertThat(starts(site, "maui-shares=on", "FSUSERWEIGHT=1")).isEqualTo("a@10 b@0");
    }

    private static final String HOLE = FOUR_CORES + """
            'jobs': [{'id': 'r', 'cores': 1, 'limit': '60m', 'running': {'on': 'n1'}}, {'id': 'top', 'cores': 4, 'submit': '-9m', 'limit': '10m'},
              {'id': 'next', 'cores': 4, 'submit': '-9m', 'limit': '10m'},
                     {'id': 'small', 'cores': 1, 'submit': '-8m', 'limit': '50m'}, {'id': 'large', 'cores': 3, 'submit': '-7m', 'limit': '50m'}]""";

    @Test
    void firstFitGoesByPriorityAndBestFitByProcessors() {
        assertThat(starts(HOLE)).isEqualTo("r@0 top@60 next@70 small@0 large@80");
        assertThat(starts(HOLE, "BACKFILLPOLICY=bestfit")).isEqualTo("r@0 top@60 next@70 small@80 large@0");
        assertThat(starts(HOLE, "BACKFILLPOLICY=bestfit", "BACKFILLDEPTH=1"))
                .isEqualTo("r@0 top@60 next@70 small@0 large@80");
    }

    @Test
    void aDeeperReservationProtectsTheSecondJob() {
        String site = FOUR_CORES + """
                'jobs': [{'id': 'r', 'cores': 3, 'limit': '60m', 'running': {'on': 'n1'}}, {'id': 'a', 'cores': 3, 'submit': '-9m', 'limit': '60m'},
                  {'id': 'b', 'cores': 4, 'submit': '-8m', 'limit': '60m'}, {'id': 'c', 'cores': 1, 'submit': '-7m', 'limit': '200m'}]""";
        assertThat(starts(site))
                .as("a reservation holds processors, so c runs beside a")
                .isEqualTo("r@0 a@60 b@200 c@0");
        assertThat(starts(site, "RESERVATIONDEPTH=2")).isEqualTo("r@0 a@60 b@120 c@180");
    }

    @Test
    void currentHighestGivesAReservationUpAndHighestKeepsIt() {
        String site = ONE_CORE + """
                'credentials': [{'kind': 'user', 'name': 'boss', 'priority': 1000}],
                'jobs': [{'id': 'r', 'limit': '60m', 'running': {'on': 'n1'}}, {'id': 'a', 'limit': '10m'}, {'id': 'vip', 'user': 'boss', 'submit': '+5m', 'limit': '10m'}]""";
        assertThat(starts(site, "USERWEIGHT=1")).isEqualTo("r@0 a@70 vip@60");
        assertThat(starts(site, "USERWEIGHT=1", "keep-promises=on")).isEqualTo("r@0 a@60 vip@70");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "node-order=first; n1",
                "node-order=smallest; n2",
                "node-order=tightest; n4",
                "node-order=formula,PRIORITYF=JOBCOUNT; n4",
                "node-order=formula,PRIORITYF=APROCS - 20 * JOBCOUNT; n1"
            })
    void theAllocationPolicyPicksTheNode(String settings, String node) {
        assertThat(Fixtures.plan(site("""
                'nodes': [{'names': 'n1', 'cores': 8, 'memory': '3G'}, {'names': 'n2', 'cores': 2, 'memory': '4G'},
                          {'names': 'n3', 'cores': 4, 'memory': '5G'}, {'names': 'n4', 'cores': 16, 'memory': '64G'}],
                'reservations': [{'name': 'soon', 'nodes': 'n3', 'start': '+2h', 'end': '+3h'}],
                'jobs': [{'id': 'r', 'cores': 1, 'limit': '9h', 'running': {'on': 'n4'}}, {'id': 'a', 'cores': 1, 'limit': '1h'}]""", settings.split(",")))).containsExactly("a starts 0 " + node);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "maxjob; 1; a1@0 a2@10 a3@20 b1@0 b2@10",
                "maxjob; 1,2; a1@0 a2@0 a3@10 b1@0 b2@1",
                "maxproc; 1,3; a1@0 a2@0 a3@1 b1@0 b2@10",
                "maxproc; 4; a1@0 a2@0 a3@0 b1@0 b2@10"
            })
    void aSoftLimitYieldsOnlyToIdleProcessorsAndAHardOneNever(String kind, String limit, String expected) {
        assertThat(starts(FOUR_CORES + """
                'credentials': [{'kind': 'user', 'name': 'DEFAULT', 'limits': {'%s': '%s'}}],
                'jobs': [{'id': 'a1', 'user': 'a', 'limit': '10m'}, {'id': 'a2', 'user': 'a', 'limit': '10m'}, {'id': 'a3', 'user': 'a', 'limit': '10m'},
                  {'id': 'b1', 'user': 'b', 'limit': '10m'}, {'id': 'b2', 'user': 'b', 'limit': '10m'}]""".formatted(kind, limit))).isEqualTo(expected);
    }

    @Test
    void aJobOverTheLimitOnWaitingJobsGainsNoPriority() {
        String site = ONE_CORE + """
                'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxijob': '%d'}}],
                'jobs': [{'id': 'r', 'limit': '60m', 'running': {'on': 'n1'}}, {'id': 'a1', 'user': 'a', 'limit': '10m'}, {'id': 'a2', 'user': 'a', 'limit': '10m'},
                  {'id': 'b', 'user': 'b', 'submit': '+30m', 'limit': '10m'}]""";
        assertThat(starts(site.formatted(2))).isEqualTo("r@0 a1@60 a2@70 b@80");
        assertThat(starts(site.formatted(1))).isEqualTo("r@0 a1@60 a2@80 b@70");
    }

    @Test
    void aStandingReservationAdmitsItsListAndASystemOneNobody() {
        String site = FOUR_CORES + """
                'reservations': [{'name': 'day', 'nodes': 'ALL', 'end': '+2h', 'repeat': 'daily', 'access': [%s]}],
                'jobs': [{'id': 'short', 'limit': '30m'}, {'id': 'own', 'user': 'ada', 'limit': '3h'}, {'id': 'other', 'limit': '3h'}]""";
        assertThat(starts(site.formatted("'user:ada', 'timelimit:1800'"))).isEqualTo("short@0 own@0 other@90");
        assertThat(starts(site.formatted("'user:ada', 'timelimit:1800*'"))).isEqualTo("short@0 own@90 other@90");
        assertThat(starts(site.formatted(""))).isEqualTo("short@120 own@120 other@120");
    }

    @ParameterizedTest
    @CsvSource({"DEFERTIME=3600, a@180", "DEFERTIME=2700, a@135", "DEFERCOUNT=1, a@never", "defer-time=never, a@130"})
    void aRefusedStartIsDeferredAndAtLastHeld(String setting, String expected) {
        assertThat(starts(FOUR_CORES + """
                'faults': [{'kind': 'full-node', 'job': 'r', 'believed': [{'nodes': 'n1', 'cores': 1}]}],
                'jobs': [{'id': 'r', 'cores': 3, 'limit': '130m', 'running': {'on': 'n1'}}, {'id': 'a', 'cores': 2, 'limit': '10m'}]""", setting)).isEqualTo("r@0 " + expected);
    }
}
