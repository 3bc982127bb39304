package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;

/** What jobs ask for and what operators set aside is honoured under every preset. */
class RequestTest {
    private static final String MIXED = """
            'nodes': [{'names': 'c[1-2]', 'cores': 8, 'memory': '32G', 'features': ['intel']}, {'names': 'c3', 'cores': 8, 'memory': '32G', 'features': ['amd', 'ib']},
              {'names': 'g1', 'cores': 8, 'memory': '64G', 'gpus': 2, 'gpuType': 'a100'}, {'names': 'old', 'cores': 64, 'state': 'drained'}],
            """;

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void memoryAndGpusRunOutBeforeCores(Preset preset) {
        Scenario jobs = scenario(
                MIXED
                        + "'jobs': [{'id': 'g', 'gpus': 1, 'limit': '10m', 'array': '1-3'}, {'id': 'm', 'memory': '40G', 'limit': '10m', 'array': '1-2', 'submit': '+30m'}]");
        assertThat(starts(run(jobs, preset.key()))).isEqualTo("g_1@0 g_2@0 g_3@10 m_1@30 m_2@40");
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void gatesOpenInTurn(Preset preset) {
        Scenario jobs = scenario(MIXED + """
                'licences': {'solver': 3},
                'jobs': [{'id': '1', 'limit': '10m', 'licences': {'solver': 2}}, {'id': '2', 'limit': '10m', 'licences': {'solver': 2}}, {'id': '3', 'limit': '5m', 'dependency': 'afterok:1:2'},
                  {'id': '4', 'limit': '5m', 'begin': '+7m'}, {'id': '5', 'limit': '5m', 'array': '1-3%2'}, {'id': '6', 'limit': '5m', 'held': true},
                  {'id': '7', 'limit': '5m', 'dependency': 'after:2'}, {'id': '8', 'limit': '5m', 'dependency': 'afterok:6?afterany:5'}, {'id': '9', 'limit': '5m', 'dependency': 'afternotok:1'}]""");
        assertThat(starts(run(jobs, preset.key())))
                .isEqualTo("1@0 2@10 3@20 4@7 5_1@0 5_2@0 5_3@5 6@never 7@10 8@10 9@never");
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void jobsThatCanNeverRunSayWhyAndBlockNoOne(Preset preset) {
        Scenario jobs = scenario(MIXED + """
                'partitions': [{'name': 'p', 'nodes': 'ALL', 'maxTime': '1h'}],
                'jobs': [{'id': 'huge', 'nodes': 6, 'limit': '1m'}, {'id': 'fat', 'nodes': 1, 'cores': 64, 'limit': '1m'}, {'id': 'long', 'limit': '2h'}, {'id': 'lost', 'partition': 'q', 'limit': '1m'},
                  {'id': 'type', 'gpus': 1, 'gpuType': 'h100', 'limit': '1m'}, {'id': 'ok', 'constraint': 'intel|amd&ib', 'limit': '1m'}, {'id': 'same', 'nodes': 2, 'constraint': '[amd|intel]', 'limit': '1m'}]""");
        assertThat(plan(jobs, preset.key()))
                .containsExactly(
                        "huge never-fits",
                        "fat nodes-down",
                        "long partition-limit",
                        "lost partition-down",
                        "type never-fits",
                        "ok starts 0 c3",
                        "same starts 0 c[1-2]");
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void onlyItsOwnJobsRunInAReservation(Preset preset) {
        Scenario jobs = scenario("""
                'nodes': [{'names': 'n[1-2]', 'cores': 4}], 'reservations': [{'name': 'course', 'nodes': 'ALL', 'start': '+60m', 'end': '+120m'}],
                'jobs': [{'id': 'in', 'nodes': 1, 'limit': '30m', 'reservation': 'course'}, {'id': 'short', 'nodes': 1, 'limit': '59m'}, {'id': 'long', 'nodes': 1, 'limit': '61m'}]""");
        assertThat(starts(run(jobs, preset.key()))).isEqualTo("in@60 short@0 long@120");
    }

    @Test
    void slurmKeepsAWholeNodeForOneCore() {
        Scenario jobs = scenario("""
                'nodes': [{'names': 'n1', 'cores': 8, 'gpus': 1}],
                'jobs': [{'id': 'a', 'cores': 1, 'gpus': 1, 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'b', 'gpus': 1, 'limit': '1h'}, {'id': 'c', 'limit': '3h'}]""");
        assertThat(plan(jobs, "easy")).containsExactly("b promised 60 n1", "c backfills 0 n1");
        assertThat(plan(jobs, "slurm")).containsExactly("b promised 60 n1", "c promised 120 n1");
    }

    @Test
    void onATorusEnoughFreeMidplanesNeedNotMakeABox() {
        Scenario jobs = scenario("""
                'torus': [1, 2, 2], 'nodes': [{'names': 'bgp[000x011]', 'cores': 2048}],
                'jobs': [{'id': 'a', 'limit': '10m', 'running': {'on': 'bgp000'}}, {'id': 'b', 'limit': '20m', 'running': {'on': 'bgp011'}},
                  {'id': 'pair', 'nodes': 2, 'limit': '20m'}, {'id': 'three', 'nodes': 3, 'limit': '5m'}]""");
        assertThat(plan(jobs, "conservative"))
                .containsExactly("pair promised 10 bgp[000x001]", "three promised 30 bgp[000x011]");
    }

    @Test
    void editsChangeTheRunAndLeaveTheSnapshotAlone() {
        Scenario jobs = scenario(
                "'nodes': [{'names': 'n[1-2]', 'cores': 4}], 'jobs': [{'id': '1', 'nodes': 2, 'limit': '60m'}, {'id': '2', 'nodes': 1, 'limit': '30m'}]");
        Map<String, String> expected = Map.of(
                "scontrol hold 1",
                "1@never 2@0",
                "scontrol update JobId=1 TimeLimit=20",
                "1@0 2@20",
                "scontrol update jobid=1 timelimit=+0:10:00",
                "1@0 2@70",
                "scontrol update NodeName=n1 State=DRAIN Reason=\"bad fan\"",
                "1@never 2@0",
                "scontrol create reservation StartTime=now+45minutes Duration=60 Nodes=ALL Flags=maint Users=root",
                "1@105 2@0");
        expected.forEach((command, starts) -> assertThat(starts(run(jobs.withAll(Commands.parse(command, jobs)))))
                .as(command)
                .isEqualTo(starts));
        assertThat(starts(run(jobs))).isEqualTo("1@0 2@60");
        assertThatThrownBy(() -> jobs.with(new JobEdit.Hold("9", true))).hasMessage("there is no job 9");
        assertThatThrownBy(() -> Commands.parse("scontrol update JobId=1 TimeLimit=5 Nice=3", jobs.edited()))
                .hasMessageStartingWith("Nice cannot be changed");
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void aGenericResourceRunsOutLikeAnyOther(Preset preset) {
        Scenario scenario = Fixtures.scenario(3, """
                'nodes': [{'names': 'n1', 'cores': 8}, {'names': 'n2', 'cores': 8, 'resources': {'fpga': 3}}],
                'jobs': [
                  {'id': 'a', 'cores': 1, 'limit': '10m', 'resources': {'fpga': 2}},
                  {'id': 'b', 'cores': 1, 'limit': '20m', 'resources': {'fpga': 1}},
                  {'id': 'c', 'cores': 1, 'limit': '10m', 'resources': {'fpga': 3}},
                  {'id': 'd', 'cores': 1, 'limit': '10m', 'resources': {'nic': 1}}]""");

        assertThat(Fixtures.starts(Fixtures.run(scenario, preset.key()))).isEqualTo("a@0 b@0 c@20 d@never");
        assertThat(Fixtures.plan(scenario, preset.key())).contains("a starts 0 n2", "d never-fits");
    }
}
