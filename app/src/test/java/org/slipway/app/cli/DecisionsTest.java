package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.time.Times;

/** Questions that an admin asks, from the command to the answer. */
class DecisionsTest {
    private static final String NEXT_TUESDAY =
            "scontrol create reservation StartTime=2026-03-10T08:00 Duration=8:00:00 Nodes=ALL Flags=MAINT Users=root";

    @TempDir
    Path folder;

    private static Cli run(String... args) {
        Cli result = Cli.run(args);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private static JsonNode json(String... args) throws IOException {
        return new ObjectMapper()
                .readTree(run(Stream.concat(Stream.of(args), Stream.of("--format=json"))
                                .toArray(String[]::new))
                        .out());
    }

    @Test
    void maintenanceNextTuesdayIsUnknownOrCostsSomething() throws IOException {
        Cli known = run("compare", "sample:backfill", "--do", NEXT_TUESDAY, "--runs=0");
        assertThat(known.out()).contains("The effect is unknown").doesNotContain("No start moves");
        assertThat(known.err()).contains("--future busy");
        assertThat(run("simulate", "sample:backfill", "--do", NEXT_TUESDAY, "--set", "load=80")
                        .err())
                .contains("before the change is over");

        JsonNode busy = json("compare", "sample:backfill", "--do", NEXT_TUESDAY, "--future=busy", "--runs=3");
        assertThat(busy.get("metrics")).anySatisfy(row -> {
            assertThat(row.get("metric").asText()).isEqualTo("meanWait");
            assertThat(row.get("change").asDouble()).isGreaterThan(1800);
            assertThat(row.get("noise").asText()).isEqualTo("beyond");
        });
    }

    @Test
    void noSlotIsFreeByDefault() throws IOException {
        JsonNode advice = json("advise", "sample:backfill", "--down=ALL", "--from=2026-03-10T08:00", "--every=2d");
        assertThat(advice.get("assumptions").asText()).contains("new jobs", "Fri 13 Mar");
        assertThat(advice.get("proposals"))
                .hasSize(4)
                .allMatch(slot -> slot.get("delay").asLong() > Times.DAY);
    }

    @Test
    void moreGpuNodesShowThatGpuJobsWaitLess() throws IOException {
        JsonNode found = json("compare", "sample:campus", "--do", "add 16 like gpu01", "--runs=0", "--by=resource");
        // Without the runs that tell noise, a reshuffled account can move more. No other partition does.
        JsonNode first = found.get("groups")
                .valueStream()
                .filter(group -> group.get("who").asText().startsWith("partition"))
                .findFirst()
                .orElseThrow();
        assertThat(first.get("who").asText()).isEqualTo("partition gpu");
        assertThat(first.get("waitBefore").asDouble() / Times.HOUR).isCloseTo(5.2, within(0.1));
        assertThat(first.get("waitAfter").asDouble() / Times.HOUR).isCloseTo(3.9, within(0.1));
        assertThat(found.get("changes").findValuesAsText("resource")).containsOnly("cores only", "GPUs");
    }

    @Test
    void aReportNamesEachOptionAndSaysWhatItIs() throws IOException {
        Path site = Files.writeString(folder.resolve("site.json"), """
                {"slipway": 3, "nodes": [{"names": "n1"}],
                 "jobs": [{"id": "1", "limit": "1h"}, {"id": "2", "limit": "1h"}, {"id": "3", "limit": "1h"}]}""");
        Input input = Inputs.open(site.toString());
        List<Draft> drafts = List.of(
                new Draft("<i>One more", List.of(new NodeEdit.Add(1, "n1"))),
                new Draft("Two more", List.of(new NodeEdit.Add(2, "n1"))));
        NativeWriter.save(input.withDrafts(drafts), site);
        Path file = folder.resolve("report.html");
        run(
                "compare",
                site.toString(),
                "--against=1",
                "--with=all",
                "--or",
                "scontrol hold 3",
                "--question=Buy <b>?",
                "--html=" + file);

        Document page = Jsoup.parse(file);
        assertThat(page.select("h1").text()).isEqualTo("Buy <b>?");
        assertThat(page.select(".recommendation").text()).contains("choose “Two more”");
        assertThat(page.select("th").eachText())
                .contains("<i>One more", "Two more")
                .doesNotContain("Before", "After");
        assertThat(page.select("tr").eachText()).contains("<i>One more The cluster with 1 change: Add 1 like n1.");
        assertThat(page.select("h2").eachText())
                .containsSubsequence(
                        "Assumptions",
                        "The options",
                        "Side by side",
                        "Who gains and who loses",
                        "How far the model agrees with this cluster");
        assertThat(page.select("i, b, script, link, [src]")).isEmpty();
    }

    @Test
    void aTuningHasAReportToo() throws IOException {
        Path file = folder.resolve("tuning.html");
        JsonNode tuning = json("tune", "sample:backfill", "--vary", "backfill-window=1h,1d", "--html=" + file);
        assertThat(Jsoup.parse(file).select(".recommendation").text())
                .endsWith(tuning.get("summary").asText());
    }
}
