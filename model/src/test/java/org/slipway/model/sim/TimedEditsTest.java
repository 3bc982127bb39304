package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.io.Changes;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;

class TimedEditsTest {
    /** Unedited, 1 runs for an hour on both nodes, then 2 and 3 for an hour on one each, and then 4. */
    private static final Scenario SITE = Fixtures.scenario("""
            'nodes': [{'names': 'n[1-2]', 'cores': 4}],
            'jobs': [
              {'id': '1', 'nodes': 2, 'limit': '1h'},
              {'id': '2', 'nodes': 1, 'limit': '1h'},
              {'id': '3', 'nodes': 1, 'limit': '1h'},
              {'id': '4', 'nodes': 2, 'limit': '1h'}]""");

    private static Scenario after(String commands) {
        Scenario scenario = SITE;
        for (String command : commands.split(";")) {
            scenario = scenario.withAll(Commands.parse(command, scenario));
        }
        return scenario;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at +30m scontrol hold 2                                       | 1@0 2@never 3@60 4@120
            at +90m scontrol hold 2                                       | 1@0 2@60 3@60 4@120
            at +30m scontrol hold 2; at +200m scontrol release 2          | 1@0 2@200 3@60 4@120
            at +10m scancel 1                                             | 1@0 2@10 3@10 4@70
            at +10m scancel 4; at +5h sbatch -N1 -t 10                    | 1@0 2@60 3@60 4@never 5@300
            at +10m scontrol update JobId=1 TimeLimit=90                  | 1@0 2@90 3@90 4@150
            at +40m scontrol update JobId=1 TimeLimit=20                  | 1@0 2@40 3@40 4@100
            at +10m scontrol update NodeName=n2 State=DRAIN Reason=x      | 1@0 2@60 3@120 4@never
            at +70m scontrol update NodeName=n2 State=DOWN Reason=x; at +80m scontrol update NodeName=n2 State=RESUME | 1@0 2@60 3@80 4@140
            at +20m add 2 like n1                                         | 1@0 2@20 3@20 4@60
            at +10m set queue-order=largest                               | 1@0 2@120 3@120 4@60
            at +10m scontrol create reservation StartTime=now+80minutes Duration=30 Nodes=ALL Users=root | 1@0 2@120 3@120 4@180
            """)
    void anEditActsFromItsTimeOn(String commands, String starts) {
        for (String preset : List.of("easy", "slurm")) {
            assertThat(Fixtures.starts(Fixtures.run(after("preset " + preset + ";" + commands))))
                    .as(preset)
                    .isEqualTo(starts);
        }
    }

    @Test
    void thePlanKnowsOfAnEditOnlyOnceItIsMade() {
        Run run = Fixtures.run(after("at +30m scontrol update JobId=2 TimeLimit=20"));

        assertThat(run.planAt(29 * 60).waiting().get(0).end()).isEqualTo(120 * 60);
        assertThat(run.planAt(30 * 60).waiting().get(0).end()).isEqualTo(80 * 60);
        assertThat(run.asOf(29 * 60).tasks().job(1).limit()).isEqualTo(3600);
        assertThat(run.asOf(30 * 60).tasks().job(1).limit()).isEqualTo(1200);
    }

    @Test
    void nodesCountAsCapacityOnlyOnceTheyAreAdded() {
        Run run = Fixtures.run(after("at +20m add 2 like n1"));

        // 360 node-minutes of work, on 2 nodes for 20 minutes and on 4 for 100.
        assertThat(Metrics.of(run).values().get(Metric.CORE_USE)).isCloseTo(360.0 / 440, within(1e-9));
    }

    @Test
    void aJobThatIsSubmittedLaterDoesNotWaitUntilThen() {
        Run run = Fixtures.run(after("at +10m sbatch -N1 -t 10"));

        assertThat(PendingDiagnosis.at(run, 0, 4)).isEmpty();
        assertThat(PendingDiagnosis.at(run, 600, 4)).isPresent();
    }

    @Test
    void anExportedScriptRunsNoneOfThem() {
        Changes changes =
                Changes.of(after("at +2h scancel 4; scontrol hold 3; at +1h scontrol release 3"), Observations.NONE);

        assertThat(changes.commands()).containsExactly("scontrol hold 3");
        assertThat(changes.later()).containsExactly("3600: scontrol release 3", "7200: scancel 4");
        assertThat(changes.script().lines().filter(line -> !line.startsWith("#")))
                .containsExactly("scontrol hold 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at +1h                                      | at TIME COMMAND
            at +1h scontrol reboot ASAP n1              | drain the nodes then
            at +1h set load=50                          | load shapes the jobs of the whole run
            at +1h set fair-share-weight=100            | switch it on from the start
            at +1h scancel 2; at +2h scontrol hold 2    | there is no job 2
            """)
    void whatCannotHaveATimeIsRefused(String commands, String message) {
        assertThatThrownBy(() -> Fixtures.run(after(commands)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
