package org.slipway.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.slipway.model.sched.placement.NodeMask;

class NodeSetTest {
    @Property(seed = "1", tries = 300)
    void setsAndMasksAgreeWithPlainSets(
            @ForAll Set<@IntRange(max = 140) Integer> a, @ForAll Set<@IntRange(max = 140) Integer> b) {
        NodeSet first = set(a.stream());
        NodeSet second = set(b.stream());
        assertThat(first.union(second)).isEqualTo(set(Stream.concat(a.stream(), b.stream())));
        assertThat(first.intersection(second)).isEqualTo(set(a.stream().filter(b::contains)));
        assertThat(first.minus(second)).isEqualTo(set(a.stream().filter(node -> !b.contains(node))));
        assertThat(IntStream.range(0, 142).filter(first::contains).boxed()).containsExactlyInAnyOrderElementsOf(a);
        assertThat(NodeMask.of(first, 141).count(second))
                .isEqualTo(first.intersection(second).size());
        assertThat(NodeMask.of(first, 141).remove(second).toSet()).isEqualTo(first.minus(second));
    }

    private static NodeSet set(Stream<Integer> nodes) {
        return NodeSet.of(nodes.mapToInt(Integer::intValue).toArray());
    }
}
