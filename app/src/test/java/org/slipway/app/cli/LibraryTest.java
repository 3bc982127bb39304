package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.api.Changes;
import org.slipway.model.api.Explanation;
import org.slipway.model.api.JobTimes;
import org.slipway.model.api.SlipwayException;
import org.slipway.model.api.Study;

/** The library gives the values that the command line prints. */
class LibraryTest {
    private static final String CAPTURE = "../model/src/test/resources/capture";
    private static final ObjectMapper JSON = new ObjectMapper();

    private static JsonNode printed(String... args) throws IOException {
        StringWriter out = new StringWriter();
        String[] all =
                Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray(String[]::new);
        assertThat(SlipwayCommand.execute(all, new PrintWriter(out), new PrintWriter(new StringWriter())))
                .isZero();
        return JSON.readTree(out.toString());
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(item.asText()));
        return texts;
    }

    private static List<String> rows(JsonNode array, String... columns) {
        List<String> rows = new ArrayList<>();
        array.forEach(row -> rows.add(Stream.of(columns)
                .map(column -> row.get(column).asText())
                .toList()
                .toString()));
        return rows;
    }

    private static String time(Optional<LocalDateTime> time) {
        return time.map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format).orElse("");
    }

    @Test
    void warningsAndWhatIsNotModelled(@TempDir Path folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(CAPTURE))) {
            for (Path file : files.toList()) {
                String text = Files.readString(file).replace("CoreSpec=*", "CoreSpec=2");
                Files.writeString(folder.resolve(file.getFileName()), text);
            }
        }
        Study study = Study.open(folder.toString()).preset("easy");
        JsonNode facts = printed("inspect", folder.toString());
        assertThat(study.warnings()).isNotEmpty().isEqualTo(texts(facts.get("warnings")));
        assertThat(study.notModelled()).isNotEmpty().isEqualTo(texts(facts.get("notModelled")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sample:backfill", CAPTURE})
    void whyEachJobWaits(String input) throws IOException {
        Study study = Study.open(input);
        assertThat(study.plan()).isNotEmpty();
        for (JobTimes job : study.plan()) {
            Explanation why = study.why(job.job());
            JsonNode facts = printed("why", job.job(), input);
            Map.of(
                            "job",
                            why.job(),
                            "sentence",
                            why.sentence(),
                            "reason",
                            why.reason(),
                            "code",
                            why.code(),
                            "start",
                            time(why.start()),
                            "startWithout",
                            time(why.startWithout()),
                            "hint",
                            why.hint(),
                            "testCost",
                            why.testCost())
                    .forEach((key, value) ->
                            assertThat(value).as(key).isEqualTo(facts.path(key).asText()));
            assertThat(why.waits()).isEqualTo(facts.has("reason"));
            if (why.waits()) {
                assertThat(why.observedCode())
                        .isEqualTo(facts.get("observedCode").asText());
                assertThat(why.notModelled()).isEqualTo(facts.get("notModelled").asText());
                assertThat(JSON.writeValueAsString(why.funnel()))
                        .isEqualTo(facts.get("funnel").toString());
            }
            assertThat(time(why.likelyStart()))
                    .isEqualTo(facts.path("likelyStart").asText());
            assertThat(why.rank()).isEqualTo(facts.path("rank").asInt());
            assertThat(why.changes()).isEqualTo(texts(facts.path("changes")));
            assertThat(why.nodesNeeded()).isEqualTo(facts.path("nodesNeeded").asInt());
            assertThat(why.limitToStartNow().orElse(Duration.ZERO))
                    .hasSeconds(facts.path("limitToStartNow").asLong());
            assertThat(why.waitsFor()).isEqualTo(texts(facts.path("waitsFor")));
            assertThat(why.jobs()).isEqualTo(texts(facts.path("jobs")));
            assertThat(why.reservations()).isEqualTo(texts(facts.path("reservations")));
        }
        assertThatThrownBy(() -> study.why("nobody"))
                .isInstanceOf(SlipwayException.class)
                .hasMessageContaining("there is no job nobody");
    }

    @Test
    void theComparisonOfTwoStudies() throws IOException {
        Study before = Study.open("sample:backfill");
        Study after = Study.open("sample:backfill").apply("scontrol hold 104");
        Changes changes = after.against(before, 10);
        JsonNode facts = printed("compare", "sample:backfill", "--do", "scontrol hold 104");
        assertThat(changes.summary()).isEqualTo(facts.get("summary").asText());
        assertThat(changes.replay()).isEqualTo(facts.get("replay").asText());
        assertThat(changes.noise()).isNotEmpty().isEqualTo(facts.get("noise").asText());
        assertThat(after.against(before).noise()).isEmpty();
        assertThat(changes.metricsBefore()).isEqualTo(before.run().metrics());
        assertThat(changes.metricsAfter()).isEqualTo(after.run().metrics()).isNotEqualTo(changes.metricsBefore());
        assertThat(changes.byJob())
                .isNotEmpty()
                .map(move -> List.of(move.job(), time(move.before()), time(move.after()))
                        .toString())
                .isEqualTo(rows(facts.get("changes"), "job", "before", "after"));
        for (Map.Entry<String, List<Changes.Group>> by : Map.of(
                        "user", changes.byUser(), "account", changes.byAccount(), "size", changes.bySize())
                .entrySet()) {
            JsonNode groups = printed("compare", "sample:backfill", "--do", "scontrol hold 104", "--by", by.getKey())
                    .get("changes");
            assertThat(by.getValue())
                    .map(group -> List.of(
                                    group.name(),
                                    group.jobs(),
                                    group.sooner(),
                                    group.later(),
                                    group.waitBefore().toSeconds(),
                                    group.waitAfter().toSeconds())
                            .toString())
                    .isEqualTo(rows(groups, by.getKey(), "jobs", "sooner", "later", "waitBefore", "waitAfter"));
        }
    }

    @Test
    void onlyStudiesOfOneSnapshotAreCompared() {
        assertThat(Study.open(CAPTURE).against(Study.open(CAPTURE)).summary()).isEqualTo("No start moves.");
        assertThatThrownBy(() -> Study.open(CAPTURE).against(Study.open("sample:backfill")))
                .isInstanceOf(SlipwayException.class)
                .hasMessageContaining("same snapshot");
    }
}
