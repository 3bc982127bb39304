package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;

/** What sites turn on beyond plain backfill, with the schedules worked out on paper. */
class SiteRulesTest {
    private static final String FOUR_NODES =
            "'nodes': [{'names': 'n[1-2]', 'cores': 8, 'features': ['a']}, {'names': 'n[3-4]', 'cores': 8, 'features': ['b'], 'gpus': 2, 'disk': '100G'}],";
    private static final Scenario BUSY = scenario("'policy': {'preset': 'slurm'}," + FOUR_NODES + """
            'jobs': [{'id': 'r', 'limit': '60m', 'running': {'on': 'ALL'}}, {'id': '1', 'user': 'u', 'nodes': 1, 'limit': '10m', 'submit': '-9m', 'priority': 30},
              {'id': '2', 'user': 'u', 'nodes': 1, 'limit': '10m', 'submit': '-8m', 'priority': 20}, {'id': '3', 'user': 'v', 'nodes': 1, 'limit': '10m', 'submit': '-1m', 'priority': 10}]""");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "bf_max_job_user=1; promised not-tested promised",
                "bf_max_job_part=2; promised promised not-tested",
                "bf_job_part_count_reserve=1; promised depth depth",
                "bf_min_prio_reserve=25; promised too-low too-low",
                "bf_min_age_reserve=120; promised promised too-low",
                "bf_max_time=2 test-cost=1000000; promised promised not-tested",
                "bf_node_space_size=3; promised not-tested not-tested"
            })
    void slurmsBackfillSettingsDecideWhoIsTestedAndPromised(String settings, String reasons) {
        assertThat(plan(BUSY, settings.split(" ")).stream().map(line -> line.split(" ")[1]))
                .containsExactly(reasons.split(" "));
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void limitsHoldJobsBackAndTheFirstDefinitionWins(Preset preset) {
        Scenario jobs = scenario(FOUR_NODES + """
                'accounting': [{'account': 'root'}, {'account': 'lab', 'parent': 'root', 'limits': {'group.cores': 12, 'job.seconds': 900}}, {'account': 'lab', 'user': 'u', 'limits': {'user.jobs': 1}},
                  {'account': 'lab', 'user': 'v'}, {'qos': 'wide', 'limits': {'user.jobs': 2}}],
                'jobs': [{'id': 'u', 'user': 'u', 'account': 'lab', 'limit': '10m', 'array': '1-2'}, {'id': 'v', 'user': 'v', 'account': 'lab', 'cores': 6, 'limit': '10m', 'array': '1-2'},
                  {'id': 'long', 'user': 'v', 'account': 'lab', 'limit': '16m'}, {'id': 'q', 'user': 'u', 'account': 'lab', 'qos': 'wide', 'limit': '10m', 'array': '1-3', 'submit': '+30m'}]""");
        assertThat(starts(run(jobs, preset.key())))
                .isEqualTo("u_1@0 u_2@10 v_1@0 v_2@10 long@never q_1@30 q_2@30 q_3@40");
        assertThat(starts(run(jobs, preset.key(), "enforce-limits=off")))
                .isEqualTo("u_1@0 u_2@0 v_1@0 v_2@0 long@0 q_1@30 q_2@30 q_3@30");
    }

    @ParameterizedTest
    @CsvSource({"off, big@0 small@0 urgent@100", "requeue, big@0 small@30 urgent@10", "cancel, big@0 small@0 urgent@10"
    })
    void aHigherTierPreemptsNoMoreThanItMust(String mode, String expected) {
        Scenario jobs = scenario("""
                'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-4]', 'cores': 8}], 'partitions': [{'name': 'low', 'nodes': 'ALL'}, {'name': 'high', 'nodes': 'n4', 'tier': 2}],
                'jobs': [{'id': 'big', 'limit': '200m', 'running': {'on': 'n[1-3]'}}, {'id': 'small', 'limit': '100m', 'running': {'on': 'n4'}},
                  {'id': 'urgent', 'partition': 'high', 'nodes': 1, 'limit': '20m', 'submit': '+10m'}]""");
        Run run = run(jobs, "preemption=" + mode);
        assertThat(starts(run)).isEqualTo(expected);
        assertThat(run.end(1) / 60)
                .isEqualTo(Map.of("off", 100L, "requeue", 130L, "cancel", 10L).get(mode));
    }

    @Test
    void fairShareLetsTheLightUserPassAsTheHeavyOnesUsageGrows() {
        Scenario jobs = scenario("""
                'nodes': [{'names': 'n1'}],
                'jobs': [{'id': 'h', 'user': 'heavy', 'limit': '10m', 'array': '1-3'}, {'id': 'l', 'user': 'light', 'limit': '10m'}]""");
        assertThat(starts(run(jobs))).isEqualTo("h_1@0 h_2@10 h_3@20 l@30");
        assertThat(starts(run(jobs, "fair-share-weight=100"))).isEqualTo("h_1@0 h_2@20 h_3@30 l@10");
        assertThat(starts(run(jobs, "fair-share-weight=100", "fair-share=classic")))
                .isEqualTo("h_1@0 h_2@20 h_3@30 l@10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "slurm"})
    void requestsGetTheirKindsOfNode(String preset) {
        Map<String, String> expected = Map.of(
                "'nodes': 3, 'constraint': '[a*1&b*2]'",
                "n[1,3-4]",
                "'nodes': 2, 'maxNodes': 3, 'grows': true",
                "n[1-3]",
                "'cores': 3, 'gpusPerTask': 1",
                "n[3-4]",
                "'disk': '50G'",
                "n3");
        expected.forEach((request, nodes) -> assertThat(
                        plan(scenario(FOUR_NODES + "'jobs': [{'id': 'x', 'limit': '1h', " + request + "}]"), preset))
                .containsExactly("x starts 0 " + nodes));
    }

    @Test
    void hardwareThreadsAreHandedOutByTheCore() {
        assertThat(
                        starts(
                                run(
                                        scenario(
                                                "'nodes': [{'names': 'n1', 'cores': 4, 'threads': 2}], 'jobs': [{'id': 'x', 'cores': 1, 'limit': '10m', 'array': '1-3'}]"))))
                .isEqualTo("x_1@0 x_2@0 x_3@10");
    }

    @Test
    void aJobSettlesForTheLongestLimitThatFitsBeforeAPromise() {
        Run run = run(
                scenario(
                        FOUR_NODES
                                + "'jobs': [{'id': 'r', 'limit': '45m', 'running': {'on': 'n1'}}, {'id': 'wide', 'nodes': 4, 'limit': '1h'}, {'id': 'x', 'nodes': 1, 'limit': '5h', 'minLimit': '30m'}]"));
        assertThat(starts(run)).isEqualTo("r@0 wide@45 x@0");
        assertThat(run.end(2)).isEqualTo(45 * Times.MINUTE);
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void aDailyReservationComesAgain(Preset preset) {
        Scenario jobs = scenario(
                FOUR_NODES
                        + "'reservations': [{'name': 'd', 'nodes': 'ALL', 'start': '+1h', 'end': '+2h', 'repeat': 'daily'}], 'jobs': [{'id': 'x', 'limit': '2h', 'submit': '+2d'}]");
        assertThat(run(jobs, preset.key()).start(0)).isEqualTo(2 * Times.DAY + 2 * Times.HOUR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "slurm"})
    void plannedLicencesKeepSmallJobsFromStarvingALargeOne(String preset) {
        Scenario jobs = scenario(FOUR_NODES + """
    'licences': {'solver': 2}, 'jobs': [{'id': 'r', 'limit': '20m', 'licences': {'solver': 1}, 'running': {'on': 'n1'}},
      {'id': 'big', 'limit': '10m', 'licences': {'solver': 2}}, {'id': 'small', 'limit': '30m', 'licences': {'solver': 1}, 'submit': '+1m'}]""");
        assertThat(starts(run(jobs, preset))).isEqualTo("r@0 big@31 small@1");
        assertThat(starts(run(jobs, preset, "bf_licenses=on"))).isEqualTo("r@0 big@20 small@30");
    }

    @ParameterizedTest
    @CsvSource({"easy, r@0 big@20 small@0", "slurm, r@0 big@20 small@30"})
    void slurmWantsLicencesFreeInAJobsLastSecondToo(String preset, String expected) {
        Scenario jobs = scenario(FOUR_NODES + """
    'licences': {'solver': 2}, 'jobs': [{'id': 'r', 'limit': '20m', 'licences': {'solver': 1}, 'running': {'on': 'n1'}},
      {'id': 'big', 'limit': '10m', 'licences': {'solver': 2}}, {'id': 'small', 'limit': '20m', 'licences': {'solver': 1}}]""");
        assertThat(starts(run(jobs, preset, "bf_licenses=on"))).isEqualTo(expected);
    }

    @Test
    void afterAFailedAttemptTheFullLimitMustClearAReservation() {
        Scenario jobs = scenario("""
    'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-2]'}],
    'reservations': [{'name': 'exam', 'nodes': 'n1', 'start': '+2h', 'end': '+3h'}],
    'jobs': [{'id': 'r', 'nodes': 2, 'limit': '5m', 'running': {'on': 'n[1-2]'}}, {'id': 'a', 'nodes': 2, 'limit': '55m'},
      {'id': 'elastic', 'nodes': 1, 'limit': '4h', 'minLimit': '10m'}]""");
        assertThat(Fixtures.plan(jobs)).last().asString().startsWith("elastic").endsWith(" n2");
    }

    @Test
    void tasksWithGpusGoWhereMostAreFree() {
        Scenario jobs = scenario("""
    'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'g[1-3]', 'cores': 8, 'gpus': 4}],
    'jobs': [{'id': 'r', 'cores': 1, 'gpus': 2, 'limit': '1h', 'running': {'shares': [{'nodes': 'g1', 'cores': 1, 'gpus': 2}]}},
      {'id': 'wide', 'cores': 4, 'gpusPerTask': 2, 'limit': '1h'}]""");
        assertThat(Fixtures.plan(jobs)).singleElement().asString().endsWith(" g[2-3]");
    }

    @ParameterizedTest
    @CsvSource({"high, a@0 b@20 new@10", "normal, a@0 b@0 new@100"})
    void aQosPreemptsThoseThatItListsTheLowestFirst(String qos, String expected) {
        Scenario jobs =
                scenario("'policy': {'preemption': 'requeue', 'preempt-by': 'qos'}," + FOUR_NODES + """
    'accounting': [{'qos': 'high', 'preempts': ['low']}, {'qos': 'normal', 'priority': 5}, {'qos': 'low'}],
    'jobs': [{'id': 'a', 'qos': 'normal', 'limit': '100m', 'running': {'on': 'n[1-2]'}}, {'id': 'b', 'qos': 'low', 'limit': '100m', 'running': {'on': 'n[3-4]'}},
      {'id': 'new', 'nodes': 2, 'limit': '10m', 'submit': '+10m', 'qos': '""" + qos + "'}]");
        assertThat(starts(run(jobs))).isEqualTo(expected);
    }

    /** At minute 30 the first job has 8 cores for 30 minutes left, and the second brings 480 of the 720 allowed. */
    @Test
    void aLimitOnCoreMinutesCountsWhatIsLeftOfTheRunningJobs() {
        Scenario jobs = scenario(FOUR_NODES + """
    'accounting': [{'qos': 'q', 'limits': {'group.core-minutes-left': 720}}],
    'jobs': [{'id': 'a', 'qos': 'q', 'nodes': 1, 'limit': '1h', 'array': '1-2'}, {'id': 'b', 'limit': '20m'}, {'id': 'c', 'limit': '30m'}]""");
        assertThat(starts(run(jobs))).isEqualTo("a_1@0 a_2@30 b@0 c@0");
    }

    /** The job under notice has 10 minutes left to run, and 480 core minutes of its limit. The other needs 480 too. */
    @Test
    void aJobUnderNoticeCountsWithItsWholeLimit() {
        Scenario jobs = Fixtures.scenario(3, FOUR_NODES + """
    'accounting': [{'qos': 'q', 'limits': {'group.core-minutes-left': 720}}],
    'jobs': [{'id': 'a', 'qos': 'q', 'nodes': 1, 'limit': '1h', 'running': {'on': 'n1', 'until': '+10m', 'preempted': true}},
      {'id': 'b', 'qos': 'q', 'nodes': 1, 'limit': '1h'}]""");
        assertThat(run(jobs).start(1)).isGreaterThan(jobs.base().now());
    }
}
