package org.slipway.views.drawing.gantt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.NodeSet;

class NodeSpansTest {
    @Test
    void everySetOfSixNodesFindsThoseThatItMeets() {
        List<NodeSet> all = IntStream.range(0, 64)
                .mapToObj(bits -> NodeSet.of(IntStream.range(0, 6).filter(node -> (bits >> node & 1) == 1)))
                .toList();
        NodeSpans spans = new NodeSpans(all.size(), all::get);

        for (int bits = 0; bits < 64; bits++) {
            int wanted = bits;
            assertThat(spans.on(all.get(bits)))
                    .isEqualTo(IntStream.range(0, 64)
                            .filter(other -> (other & wanted) != 0)
                            .toArray());
        }
    }
}
