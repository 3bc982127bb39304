package org.slipway.views.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.workspace.Workspace;

class BasisTest {
    @TempDir
    Path folder;

    private Workspace open() throws IOException {
        Path file = Files.writeString(folder.resolve("own.json"), """
                {"slipway": 2, "nodes": [{"names": "n[1-4]", "cores": 8}], "jobs": [
                  {"id": "1", "nodes": 3, "cores": 24, "limit": "2h", "running": {"on": "n[1-3]"}},
                  {"id": "2", "nodes": 4, "limit": "1h"}, {"id": "3", "nodes": 1, "limit": "1h", "submit": "+1h"}]}""");
        return Benches.open(Inputs.open(file.toString()));
    }

    @Test
    void thePresentIsWhatRunsAndWaitsAtThePlayhead() throws IOException {
        Present now = Present.of(open().moment());

        assertThat(now.cores().share()).isEqualTo(0.75);
        assertThat(now.jobs()).isEqualTo(1);
    }

    @Test
    void aRunSaysWhichJobsArrive() throws IOException {
        Scenario scenario = open().scenario().get();

        assertThat(Basis.brief(scenario, 0, 3 * Times.HOUR))
                .isEqualTo("a run of 3h with 1 known arrival, until it drains");
        assertThat(Basis.load(scenario.with(new PolicyEdit.Change(Settings.LOAD.is(80L)))))
                .isEqualTo("a continuing load of 80% for 3d");
    }
}
