package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.RandomSites;

class NativeFileTest {
    @TempDir
    Path folder;

    private Input savedAndReopened(Input input) {
        NativeWriter.save(input, folder.resolve("saved.json"));
        return Inputs.open(folder.resolve("saved.json").toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sample:backfill",
                "sample:campus",
                "sample:slipping",
                "src/test/resources/series",
                "sample:bluegene",
                "sample:intrepid",
                "sample:mira",
                "src/test/resources/topology/tree.txt.gz",
                "src/test/resources/topology/blocks.txt.gz",
                "src/test/resources/capture"
            })
    void whatIsSavedOpensWhole(String location) {
        Input input = Inputs.open(location);
        assertThat(savedAndReopened(input))
                .usingRecursiveComparison()
                .withEqualsForType(Snapshot::equals, Snapshot.class)
                .ignoringFields("title", "others.title")
                .isEqualTo(input);
    }

    @Test
    void generatedSitesOpenWhole() {
        for (long seed = 0; seed < 60; seed++) {
            Snapshot snapshot = RandomSites.troubled(seed).base();
            assertThat(savedAndReopened(Input.of("random", snapshot)).snapshot())
                    .isEqualTo(snapshot);
        }
    }

    /** Between them, the fixtures have every field of each format version. They are never to be changed. */
    @ParameterizedTest
    @CsvSource({"version-1.json, 8", "version-2.json, 22", "version-2-torus.json, 0", "version-3.json, 3"})
    void aFileOfEachVersionOpensWithEveryField(String name, int edits) throws IOException {
        Path fixture = Path.of("src/test/resources", name);
        Input input = Inputs.open(fixture.toString());
        assertThat(input.scenario().edits()).hasSize(edits);
        assertThat(savedAndReopened(input).scenario().edited())
                .isEqualTo(input.scenario().edited());
        ObjectMapper json = new ObjectMapper();
        assertKept(
                name,
                json.readTree(fixture.toFile()),
                json.readTree(folder.resolve("saved.json").toFile()));
    }

    /** A later version may add settings, and nothing else. */
    private static void assertKept(String where, JsonNode old, JsonNode saved) {
        old.properties().forEach(field -> {
            JsonNode kept = saved.path(field.getKey());
            switch (field.getKey()) {
                case "slipway" ->
                    assertThat(kept.asInt())
                            .isGreaterThanOrEqualTo(field.getValue().asInt());
                case "policy" ->
                    assertThat(kept.properties()).containsAll(field.getValue().properties());
                case "series" -> assertKept(where + " series", field.getValue().get(0), kept.path(0));
                default -> assertThat(kept).as(where + " " + field.getKey()).isEqualTo(field.getValue());
            }
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'jobs': [{'id': 1, 'limt': '1h'}]}; there is no field \"limt\" here",
                "'jobs': [{'id': 1}]}; \"limit\" is missing",
                "'jobs': [{'id': 1, 'limit': 'soon'}]}; 'soon' is not a duration",
                "'jobs': [{'id': 1, 'limit': 9, 'cores': 'x'}]}; \"cores\" must be a whole number",
                "'jobs': [{'id': 1, 'limit': 9, 'cores': 0}]}; a job needs at least one core",
                "'jobs': [{'id': 1, 'limit': 9}, {'id': 1, 'limit': 9}]}; job 1 is listed twice",
                "'jobs': [{'id': 1, 'li; the file ends too early",
                "'policy': {'depth': 3}}; there is no setting 'depth'",
                "'edits': [{'hold': '5'}]}; there is no job 5",
                "'torus': [2, 2, 2]}; a torus of [2, 2, 2] needs 8",
                "'jobs': 3}; \"jobs\" must be a list"
            })
    void aMistakeIsReportedWithItsLine(String thirdLine, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.json"),
                ("{'slipway': 1, // by hand\n'nodes': [{'names': 'n[1-2]'},],\n" + thirdLine).replace('\'', '"'));
        assertThatThrownBy(() -> Inputs.open(file.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("mine.json:3: " + message);
    }

    @Test
    void aNewerFormatIsRefusedAsSuch() throws IOException {
        Path file = Files.writeString(folder.resolve("next.json"), "{\"slipway\": 99, \"novelty\": true}");
        assertThatThrownBy(() -> Inputs.open(file.toString())).hasMessageContaining("format version 99");
    }

    @Test
    void aFailedSaveLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("work.json"), "earlier");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("work.json: No space left");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("work.json");
    }
}
