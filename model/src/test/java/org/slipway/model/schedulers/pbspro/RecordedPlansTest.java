package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Plans captures of a real OpenPBS without its estimates and comments, and holds the plan against those. */
class RecordedPlansTest {
    @ParameterizedTest
    @CsvSource({"strict, 66", "formula, 10", "chunks, 66", "limits, 52", "psets, 61"})
    void everyStartAndVnodeAgrees(String kind, int estimates, @TempDir Path blind) throws IOException {
        Path capture = Fixtures.shared("pbs/" + kind);
        PathUtils.copyDirectory(capture, blind);
        ObjectMapper json = new ObjectMapper();
        JsonNode listing = json.readTree(capture.resolve("qstat.json").toFile());
        listing.get("Jobs").forEach(job -> ((ObjectNode) job).remove(List.of("estimated", "comment")));
        Files.delete(blind.resolve("qstat.json"));
        json.writeValue(blind.resolve("qstat.json").toFile(), listing);
        Input input = Inputs.open(blind.toString());
        Observations theirs = Fixtures.opened(capture.toString()).observations();
        List<String> expected = theirs.estimates().entrySet().stream()
                .map(one -> one.getKey() + " " + one.getValue() + " "
                        + input.snapshot().cluster().named(theirs.plannedNodes().get(one.getKey())))
                .toList();

        Run run = Fixtures.run(input.scenario());

        assertThat(input.observations().estimates()).isEmpty();
        assertThat(input.observations().notModelled()).isEmpty();
        assertThat(run.planAt(run.begin()).waiting().stream()
                        .filter(entry -> entry.start() != Times.NONE)
                        .map(entry -> run.tasks().job(entry.job()).id() + " " + entry.start() + " " + entry.nodes()))
                .hasSize(estimates)
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}
