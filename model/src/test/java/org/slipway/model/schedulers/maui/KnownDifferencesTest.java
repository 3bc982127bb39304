package org.slipway.model.schedulers.maui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Times;

class KnownDifferencesTest {
    private static Optional<String> mark(String preset, String end, String repeat, String poll) {
        String fields = """
                'policy': {'preset': '%s'}, 'nodes': [{'names': 'n[1-4]'}], 'jobs': [{'id': 'a', 'limit': '1h'}],
                'reservations': [{'name': 'day', 'nodes': 'n[2-3]', 'end': '%s', 'repeat': '%s'}]""".formatted(preset, end, repeat);
        return Schedulers.knownDifference(Fixtures.with(Fixtures.scenario(2, fields), "RMPOLLINTERVAL=" + poll));
    }

    @Test
    void anEndOnAPollIsMarkedWithItsTimeAndTheFirstNode() {
        Snapshot any = Fixtures.scenario(2, "'nodes': [{'names': 'n1'}]").base();
        assertThat(mark("maui", "+10m", "daily", "60"))
                .get()
                .asString()
                .contains("from " + any.timeBase().full(any.now() + 600) + " on", "reservation day", "keep n2 closed");
        // A day is 6 s more than a whole number of such polls, so the second end meets one.
        assertThat(mark("maui", "+1s", "daily", "7"))
                .get()
                .asString()
                .contains(any.timeBase().full(any.now() + Times.DAY + 1));
    }

    @ParameterizedTest
    @CsvSource({"maui, +601s, daily", "maui, +10m, never", "easy, +10m, daily", "maui, 2040-01-02T00:00:00, daily"})
    void noOtherIsMarked(String preset, String end, String repeat) {
        assertThat(mark(preset, end, repeat, "60")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "HIGHEST, 4, '', on shared nodes",
        "HIGHEST, 1, MAXJOB=2, a throttle",
        "HIGHEST, 1, MAXIJOB=2, ''",
        "HIGHEST, 1, '', ''",
        "CURRENTHIGHEST, 4, MAXJOB=2, ''"
    })
    void highestIsMarkedOnSharedNodesAndWithThrottles(
            String policy, int cores, String throttle, String cause, @TempDir Path folder) throws IOException {
        Path site = Files.writeString(folder.resolve("site.json"), """
        {"slipway": 2, "now": "2026-03-02T00:00:00", "nodes": [{"names": "n1", "cores": %d}], "jobs": [{"id": "a", "limit": "1h"}]}""".formatted(cores));
        Path config = Files.writeString(
                folder.resolve("maui.cfg"),
                "BACKFILLPOLICY FIRSTFIT\nRESERVATIONPOLICY " + policy + "\nUSERCFG[DEFAULT] PRIORITY=1 " + throttle);
        Optional<String> mark = Schedulers.knownDifference(
                Inputs.open(site.toString(), config.toString()).scenario());
        assertThat(mark.isEmpty()).isEqualTo(cause.isEmpty());
        assertThat(mark.orElse("")).contains(cause);
    }
}
