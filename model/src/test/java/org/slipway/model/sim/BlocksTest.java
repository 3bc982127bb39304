package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.why.Why;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;

class BlocksTest {
    private static Scenario machine(String lengths, String midplanes, String more) {
        return Fixtures.scenario(
                2,
                "'policy': {'reservation-depth': 'unlimited'}, 'torus': [" + lengths + "], 'nodes': [{'names': 'b["
                        + midplanes + "]', 'cores': 2048}], " + more);
    }

    private static Scenario ring(String more) {
        return machine("1, 1, 4", "000x003", more);
    }

    private static final String PAIRS =
            "'jobs': [{'id': 1, 'nodes': 2, 'limit': '1h'}, {'id': 2, 'nodes': 2, 'limit': '1h'}, {'id': 3, 'nodes': 1, 'limit': '1h'}]";

    @Test
    void aTorusOfTwoOnARingOfFourBlocksASecondAndAMeshDoesNot() {
        assertThat(Fixtures.plan(ring(PAIRS)))
                .containsExactly("1 starts 0 b[000x001]", "2 promised 60 b[000x001]", "3 backfills 0 b002");
        assertThat(Fixtures.plan(ring(PAIRS), "connection=mesh"))
                .containsExactly("1 starts 0 b[000x001]", "2 starts 0 b[002x003]", "3 promised 60 b000");
    }

    @Test
    void theWaitForCablesIsExplainedAndMeasured() {
        Run run = Fixtures.run(ring(PAIRS.replace("'nodes': 1,", "'nodes': 4,")));
        assertThat(Why.of(run, run.planAt(0), 1).orElseThrow().sentence())
                .contains("though 2 midplanes are free that long, the cables that would join b[002x003] are taken");
        assertThat(Fragmentation.of(run, run.planAt(0)).orElseThrow())
                .extracting(Fragmentation::free, Fragmentation::largestSize)
                .containsExactly(2, 1.0);
        assertThat(Fragmentation.overTime(run, 4))
                .extracting(Fragmentation::at, Fragmentation::free)
                .endsWith(tuple(5400L, 2));
    }

    @Test
    void forbiddingRotationDelaysAJobThatRotationWouldStart() {
        Scenario scenario = machine(
                "2, 1, 2",
                "000x101",
                "'jobs': [{'id': 1, 'limit': '1h', 'running': {'on': 'b[000x001]'}}, {'id': 2, 'geometry': '2x1x1', 'limit': '1h'}]");
        assertThat(Fixtures.plan(scenario)).containsExactly("2 starts 0 b[100x101]");
        assertThat(Fixtures.plan(scenario, "rotation=off")).containsExactly("2 promised 60 b[000x100]");
    }

    @Test
    void aBoxWrapsAroundAndIsRoundedUpWherePassThroughIsDenied() {
        Scenario scenario = ring(
                "'jobs': [{'id': 1, 'limit': '1h', 'connection': 'mesh', 'running': {'on': 'b[001x002]'}}, {'id': 2, 'nodes': 2, 'connection': 'mesh', 'limit': '1h'}, {'id': 3, 'nodes': 2, 'limit': '1h'}]");
        assertThat(Fixtures.plan(scenario, "pass-through=off"))
                .containsExactly("2 starts 0 b[000,003]", "3 promised 60 b[000x003]");
    }

    @Test
    void smallBlocksAreRoundedAlignedAndKeptOffFailedCards() {
        Run run = Fixtures.run(
                machine(
                        "1, 1, 1",
                        "000",
                        "'smallestBlock': 64, 'failedCards': {'b000': '1'}, 'jobs': [{'id': 1, 'computeNodes': 1, 'limit': 60}, {'id': 2, 'computeNodes': 130, 'limit': 60}, {'id': 3, 'computeNodes': 100, 'limit': 60}, {'id': 4, 'computeNodes': 257, 'limit': 60}]"));
        assertThat(IntStream.range(0, 3)
                        .mapToObj(task -> run.allocation(task).wiring().range()))
                .containsExactly("64-127", "256-511", "128-255");
        assertThat(run.barred(3)).isEqualTo(Reason.NODES_DOWN);
    }

    @Test
    void theLeastFragmentingChoiceLeavesRoomForTheLargerJob() {
        Scenario scenario = machine(
                "1, 2, 3",
                "000x012",
                "'jobs': [{'id': 1, 'limit': '1h', 'running': {'on': 'b012'}}, {'id': 2, 'nodes': 1, 'limit': '1h'}, {'id': 3, 'nodes': 4, 'limit': '1h'}]");
        assertThat(Fixtures.starts(Fixtures.run(scenario))).isEqualTo("1@0 2@0 3@60");
        assertThat(Fixtures.starts(Fixtures.run(scenario, "block-choice=least-fragmenting")))
                .isEqualTo("1@0 2@0 3@0");
    }

    @Test
    void onIntrepidEachLayoutAndConnectionGivesOtherWaits() {
        Scenario intrepid = Inputs.open("sample:intrepid").scenario();
        assertThat(Stream.of("layout=static", "layout=overlap", "layout=dynamic", "connection=mesh")
                        .map(setting -> Metrics.of(Fixtures.run(intrepid, setting))
                                .values()
                                .get(Metric.MEAN_WAIT)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aVersionOneTorusKeepsItsFreedomFromCables() {
        assertThat(Fixtures.plan(Fixtures.scenario("'torus': [1, 1, 4], 'nodes': [{'names': 'b[000x003]'}], " + PAIRS)))
                .startsWith("1 starts 0 b[000x001]", "2 starts 0 b[002x003]");
    }

    @Property(seed = "1", tries = 200)
    void boxNotationIsReadBackAsItIsPrinted(@ForAll long seed) {
        Cluster cluster =
                machine("2, 1, 12, 3", "0000x10B2", "'jobs': []").base().cluster();
        Random random = new Random(seed);
        int share = random.nextInt(12);
        NodeSet nodes = NodeSet.of(IntStream.range(0, cluster.size())
                .filter(node -> random.nextInt(10) < share)
                .toArray());
        assertThat(cluster.named(cluster.hostList(nodes))).isEqualTo(nodes);
    }
}
