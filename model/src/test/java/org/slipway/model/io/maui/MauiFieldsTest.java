package org.slipway.model.io.maui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

class MauiFieldsTest {
    private static final String SHOWQ = """
            2026-05-04T09:00:00
            JOBNAME USERNAME STATE PROC WCLIMIT QUEUETIME
            1 ada Idle 1 1:00:00 Mon May  4 08:00:00
            2 bob Idle 1 1:00:00 Mon May  4 08:00:00
            3 bob Dozing 1 1:00:00 Mon May  4 08:00:00
            """;

    private static Input open(Path folder, String other, String config) throws IOException {
        return Inputs.open(
                Files.writeString(folder.resolve("maui.cfg"), "SERVERHOST head\n" + config)
                        .toString(),
                Files.writeString(folder.resolve("other"), other).toString());
    }

    @Test
    void whatIsNotModelledMarksTheJobsThatItConcerns(@TempDir Path folder) throws IOException {
        Observations seen = open(
                        folder,
                        SHOWQ,
                        "BACKFILLPOLICY GREEDY\nMOODWEIGHT 3\nBYPASSWEIGHT 0\nUSERCFG[ada] MAXPE=4 MAXJOB=2\n")
                .observations();
        assertThat(seen.notModelled("1"))
                .contains("BACKFILLPOLICY=GREEDY", "MOODWEIGHT is unknown", "MAXPE (")
                .doesNotContain("BYPASS", "MAXJOB");
        assertThat(seen.notModelled("2")).contains("GREEDY").doesNotContain("MAXPE");
        assertThat(seen.notModelled("3")).contains("Dozing is unknown");
    }

    @Test
    void aFurtherDepthDoesNotReplaceTheFirst(@TempDir Path folder) throws IOException {
        Input input = open(folder, SHOWQ, "RESERVATIONDEPTH[0] 2\nRESERVATIONDEPTH[1] 9\n");
        assertThat(input.snapshot().policy().get(Settings.DEPTH)).isEqualTo(2);
        assertThat(input.notModelled()).anyMatch(remark -> remark.startsWith("A further RESERVATIONDEPTH"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"slipway\": 2, \"nodes\": [{\"names\": \"a\", \"cores\": 2}], \"jobs\": [{\"id\": 1, \"user\": \"u\", \"limit\": \"1h\"}, {\"id\": 2, \"user\": \"u\", \"limit\": \"1h\"}]}",
                "; MaxProcs: 2\n1 0 0 3600 1 -1 -1 1 3600 -1 1 7 2 -1 -1 -1 -1 -1\n2 0 0 3600 1 -1 -1 1 3600 -1 1 7 2 -1 -1 -1 -1 -1\n",
                "user,cores,limit (h),wait (s)\nu,1,1,0\nu,1,1,0\n"
            })
    void aPolicyCanBeTriedOnAnyInput(String other, @TempDir Path folder) throws IOException {
        Input input = open(folder, other, "USERCFG[DEFAULT] MAXJOB=1\nNODESETPOLICY ONEOF\n");
        Run run = Fixtures.run(input.scenario());
        assertThat(run.start(1) - run.start(0)).isEqualTo(Times.HOUR);
        assertThat(input.notModelled()).singleElement().asString().startsWith("NODESETPOLICY=ONEOF");
    }

    @Test
    void everyParameterOfTheRecordedRunsIsModelled() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.shared("maui"))) {
            assertThat(files.filter(file -> file.endsWith("maui.cfg")))
                    .isNotEmpty()
                    .allSatisfy(config -> {
                        Input saved =
                                Inputs.open(config.resolveSibling("input.json").toString());
                        Input tried =
                                Inputs.open(config.resolveSibling("input.json").toString(), config.toString());
                        assertThat(tried.notModelled()).isEqualTo(saved.notModelled());
                        assertThat(tried.snapshot().policy())
                                .isEqualTo(saved.snapshot().policy());
                    });
        }
    }

    @Test
    void thePollAndNegativePrioritiesAreRead(@TempDir Path folder) throws IOException {
        Policy policy = open(folder, SHOWQ, "RMPOLLINTERVAL 00:00:30\nENABLENEGJOBPRIORITY TRUE\n")
                .snapshot()
                .policy();
        assertThat(policy.get(MauiSettings.POLL)).isEqualTo(30);
        assertThat(policy.get(MauiSettings.NEGATIVE)).isTrue();
    }

    @Test
    void moabIsSaidToBePlannedByLikeness(@TempDir Path folder) throws IOException {
        assertThat(open(folder, SHOWQ, "SCHEDCFG[Moab] MODE=NORMAL\n").warnings())
                .anyMatch(text -> text.contains("by likeness"));
        assertThat(open(folder, SHOWQ, "").warnings()).noneMatch(text -> text.contains("by likeness"));
    }
}
