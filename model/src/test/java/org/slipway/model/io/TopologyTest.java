package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.Agreement;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;

class TopologyTest {
    @TempDir
    Path folder;

    private static final String NODES = "2026-01-05T09:00:00\nNo jobs in the system\n"
            + IntStream.rangeClosed(1, 4)
                    .mapToObj(n -> "NodeName=n" + n + " CPUAlloc=0 CPUTot=4 RealMemory=1000 State=IDLE\n")
                    .collect(Collectors.joining());

    private Input open(String listings, String name, String conf) throws IOException {
        Files.writeString(folder.resolve("listings.txt"), listings);
        Files.writeString(folder.resolve(name), conf);
        return Inputs.open(folder.toString());
    }

    /** Each is the lab's capture of Slurm 24.11, in one file. */
    @ParameterizedTest
    @ValueSource(strings = {"tree", "blocks"})
    void everyJobGetsSlurmsStartAndNodesOnlyByTheTopology(String kind) {
        Input input = Inputs.open("src/test/resources/topology/" + kind + ".txt.gz");
        Plan plan =
                new Simulator(input.scenario()).run().planAt(input.snapshot().now());
        assertThat(Agreement.of(input, new RunCache()).orElseThrow().differences())
                .isEmpty();
        assertThat(plan.waiting())
                .hasSizeGreaterThan(70)
                .allMatch(entry -> entry.nodes()
                        .equals(input.snapshot()
                                .cluster()
                                .named(input.observations()
                                        .plannedNodes()
                                        .get(input.snapshot()
                                                .jobs()
                                                .get(entry.job())
                                                .id()))));
        assertThat(Agreement.of(
                                input.withScenario(Scenario.of(Fixtures.with(input.scenario(), "topology=off")
                                        .edited())),
                                new RunCache())
                        .orElseThrow()
                        .differences())
                .hasSizeGreaterThan(20);
    }

    @Test
    void aFileMayHaveCommentsContinuationsAndAnyLetterCase() throws IOException {
        Input input = open(
                NODES,
                "topology.conf",
                "# racks\r\nswitchname=a nodes=n[1-2],gone # first\r\nSwitchName=b \\\r\n  Nodes=n3\r\nSwitchName=top Switches=a,b\r\n");
        assertThat(input.snapshot().cluster().network().units())
                .extracting(unit -> unit.name() + unit.nodes())
                .containsExactly("a[0..1]", "b[2..2]", "top[0..2]");
        assertThat(input.warnings())
                .anyMatch(warning -> warning.endsWith("left out: gone"))
                .anyMatch(warning -> warning.endsWith("placed by it: n4"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "SwitchName=top Switches=a,c; switch c is not listed",
                "SwitchName=b; switch b has neither Nodes nor Switches",
                "SwitchName=b Nodes=n[3-; is not a host list"
            })
    void aMistakeIsReportedWithItsLine(String line, String message) {
        assertThatThrownBy(() -> open(NODES, "topology.conf", "SwitchName=a Nodes=n[1-2]\n" + line))
                .hasMessageContaining("topology.conf:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void aJobNeverSpansTwoTreesAndSegmentsEachLieInOneBlock() {
        String nodes = "'nodes': [{'names': 'n[1-8]'}], ";
        assertThat(
                        Fixtures.plan(
                                Fixtures.scenario(
                                        2,
                                        nodes
                                                + "'switches': [{'name': 'a', 'nodes': 'n[1-4]'}, {'name': 'b', 'nodes': 'n[5-8]'}], 'jobs': [{'id': 1, 'nodes': 5, 'limit': 60}]")))
                .containsExactly("1 never-fits");
        assertThat(
                        Fixtures.plan(
                                Fixtures.scenario(
                                        2,
                                        nodes
                                                + "'baseBlocks': [{'name': 'a', 'nodes': 'n[1-4]'}, {'name': 'b', 'nodes': 'n[5-8]'}], 'jobs': [{'id': 1, 'limit': 60, 'running': {'on': 'n[1-2,5-6]'}}, {'id': 2, 'nodes': 4, 'limit': 60}, {'id': 3, 'nodes': 4, 'segment': 2, 'limit': 60}]")))
                .containsExactly("2 promised 1 n[5-8]", "3 backfills 0 n[3-4,7-8]");
    }
}
