package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;

class EditsTest {
    private static final String SITE = """
    'policy': {'preset': 'easy'}, 'nodes': [{'names': 'n[1-2]', 'cores': 4}],
    'partitions': [{'name': 'main', 'nodes': 'n[1-2]'}, {'name': 'side', 'nodes': 'n2'}],
    'jobs': [{'id': '1', 'nodes': 2, 'cores': 8, 'limit': '1h', 'user': 'ada'},
             {'id': '2', 'nodes': 2, 'cores': 8, 'limit': '1h', 'user': 'ben'},
             {'id': '3', 'nodes': 1, 'cores': 4, 'limit': '2h', 'user': 'ada'}]""";

    @TempDir
    Path folder;

    private static Scenario edited(Scenario scenario, String commands) {
        Scenario result = scenario;
        for (String command : commands.split(" && ", -1)) {
            result = result.withAll(Commands.parse(command, result));
        }
        return result;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "scontrol hold 1; 1@never 2@0 3@60",
                "qhold 1 && qrls 1; 1@0 2@60 3@120",
                "scancel 1; 2@0 3@60",
                "qdel 2; 1@0 3@60",
                "scontrol update JobId=3 Priority=900; 1@120 2@180 3@0",
                "scontrol update JobId=1 TimeLimit=30; 1@0 2@30 3@90",
                "scontrol update JobId=1 NumNodes=1; 1@0 2@60 3@120",
                "scontrol update NodeName=n1 State=DOWN; 1@never 2@never 3@0",
                "scontrol delete NodeName=n1; 1@never 2@never 3@0",
                "add 2 like n1; 1@0 2@0 3@60",
                "sbatch -N 1 -t 20; 1@0 2@60 3@120 4@120",
                "scontrol create reservation StartTime=now+90minutes Duration=30 Nodes=ALL; 1@0 2@120 3@180",
                "setres -s +1:30:00 -d 30:00 -n m ALL && releaseres m; 1@0 2@60 3@120",
                "setres -s +1:30:00 -d 30:00 -n m ALL && scontrol update ReservationName=m StartTime=now+2hours; 1@0 2@60 3@150",
                "scontrol update PartitionName=main MaxTime=90; 1@0 2@60 3@never",
                "scontrol update JobId=3 Partition=side && scontrol update PartitionName=main State=DOWN; 1@never 2@never 3@0",
                "add 4 like n1 && sacctmgr modify user ada set MaxJobs=1; 1@0 2@0 3@60"
            })
    void aCommandChangesTheRunAndSurvivesSaving(String commands, String starts) {
        Scenario scenario = edited(Fixtures.scenario(SITE), commands);
        assertThat(Fixtures.starts(Fixtures.run(scenario))).isEqualTo(starts);

        NativeWriter.save(Input.of("site", scenario.base()).withScenario(scenario), folder.resolve("saved.json"));
        assertThat(Inputs.open(folder.resolve("saved.json").toString())
                        .scenario()
                        .edited())
                .isEqualTo(scenario.edited());
        assertThat(scenario.withEdits(scenario.edits().stream()
                                .<Edit>map(Edit.Off::new)
                                .toList())
                        .edited())
                .isEqualTo(scenario.base());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "scontrol hold 104",
                "scancel 101",
                "scontrol update JobId=105 Priority=7 TimeLimit=1-0 NumNodes=3",
                "scontrol update NodeName=n[03-04] State=DRAIN",
                "scontrol reboot ASAP n01",
                "scontrol create reservation StartTime=now+1hour Duration=2:00:00 Nodes=n[01-08] Flags=MAINT",
                "sbatch -N 2 --ntasks-per-node 4 -c 2 --mem 4G -t 90 -a 1-9%2 -d afterok:104 -J 'two words' run.sh 5",
                "sacctmgr modify user astro1 set MaxJobs=2 GrpTRES=cpu=64"
            })
    void whatIsExportedMakesTheSameScenario(String command) {
        Scenario base = Inputs.open("sample:backfill").scenario();
        Scenario scenario = edited(base, command);
        assertThat(scenario.edited()).isNotEqualTo(base.edited());
        assertThat(edited(
                                base,
                                String.join(
                                        " && ",
                                        Changes.of(scenario, Observations.NONE).commands()))
                        .edited())
                .isEqualTo(scenario.edited());
    }

    @Test
    void anExportedLineKeepsTheSitesOtherParameters() {
        Scenario scenario = edited(Inputs.open("sample:backfill").scenario(), "set bf_window=2880");
        assertThat(Changes.of(scenario, Observations.of(Past.NONE, "bf_continue,bf_window=1440,defer"))
                        .configuration())
                .singleElement()
                .asString()
                .contains("bf_continue", "defer", "bf_window=2880")
                .doesNotContain("1440");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "rm -rf x; the commands are",
                "scancel 9; there is no job 9",
                "sbatch --sockets-per-node=2 -t 5; is not modelled",
                "sbatch -N 1; give the job a time limit",
                "scontrol update PartitionName=none State=UP; none"
            })
    void aCommandThatCannotBeDoneSaysWhy(String command, String message) {
        assertThatThrownBy(() -> edited(Fixtures.scenario(SITE), command))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
