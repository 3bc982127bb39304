package org.slipway.views.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;

class FactsTest {
    private final Moment moment = Benches.open("gpus").moment();

    private Map<String, String> ofNode(String name) {
        return Facts.of(moment, Selection.ofNode(moment.cluster().find(name))).details();
    }

    @Test
    void aNodeTellsWholeGpusFromDividedOnes() {
        assertThat(ofNode("l1"))
                .containsEntry("GPUs", "0 of 2 held whole, 2 divided")
                .containsEntry("GPU shards", "2 of 8 in use")
                .doesNotContainKey("l40s GPUs");
        assertThat(ofNode("l2")).containsEntry("GPU shards", "0 of 8 in use, 8 blocked by whole GPUs");
    }

    @Test
    void theClusterCountsAShardAsItsFraction() {
        Map<String, String> details = new HashMap<>();
        ResourceFacts.putCluster(details, moment);
        // Thirteen of one type; two and two quarters of the other.
        assertThat(details)
                .containsEntry("GPUs", "78% of 20 GPUs in use")
                .containsEntry("l40s GPUs", "63% of 4 in use");
    }

    @Test
    void aPartThatHasItsNodesIsNotAboutToStart() {
        Facts facts = Facts.of(moment, moment.select("213"));
        assertThat(facts.state()).isEqualTo("Waits for its other parts");
        assertThat(facts.details()).containsEntry("Part of", "heterogeneous job 213");
    }
}
