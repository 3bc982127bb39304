package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;

/** What a capture says of a node's sockets and specialised cores. */
class SocketCaptureTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"a, false", "b, true"})
    void theRestOfAPartlyUsedSocketGoesOnlyToAnotherPartition(String partition, boolean atOnce) {
        Scenario site = Fixtures.scenario(3, """
        'policy': {'preset': 'slurm', 'share-nodes': 'on'},
        'nodes': [{'names': 'n1', 'cores': 16, 'sockets': [8, 8], 'wholeSockets': true}],
        'partitions': [{'name': 'a', 'nodes': 'n1'}, {'name': 'b', 'nodes': 'n1'}],
        'jobs': [{'id': 'r', 'partition': 'a', 'cores': 12, 'limit': '1h', 'running': {'shares': [{'nodes': 'n1', 'cores': 12}]}},
          {'id': 'w', 'partition': '%s', 'cores': 2, 'limit': '1h'}]""".formatted(partition));
        Run run = Fixtures.run(site);
        assertThat(run.start(1) == run.begin()).isEqualTo(atOnce);
        assertThat(run.allocation(1).on(0).cores()).isEqualTo(atOnce ? 2 : 16);
    }

    @Test
    void specialisedCoresOutlastSaving() throws IOException {
        Input input = ChangedCapture.open(folder, Map.of("CPUEfctv=16", "CPUEfctv=14"));
        assertThat(input.snapshot().cluster().node(0).layout().specialised()).isEqualTo(2);
        NativeWriter.save(input, folder.resolve("saved.json"));
        assertThat(Inputs.open(folder.resolve("saved.json").toString()).snapshot())
                .isEqualTo(input.snapshot());
    }
}
