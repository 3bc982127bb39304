package org.slipway.model.io.slurm.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.NodeSet;

class CoreSpreadTest {
    @Test
    void jobsAndNodesBothKeepTheirTotals() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int[][] real = new int[6][8];
            for (int[] job : real) {
                random.ints(3, 0, 8).forEach(node -> job[node] = 1 + random.nextInt(12));
            }
            int[] unexplained = IntStream.range(0, 8)
                    .map(node -> Stream.of(real).mapToInt(job -> job[node]).sum())
                    .toArray();
            List<NodeSet> nodes = Stream.of(real)
                    .map(job -> NodeSet.of(
                            IntStream.range(0, 8).filter(node -> job[node] > 0).toArray()))
                    .toList();

            CoreSpread spread = new CoreSpread(unexplained);
            IntStream.range(0, 6)
                    .forEach(job -> spread.claim(
                            "j" + job, nodes.get(job), IntStream.of(real[job]).sum()));
            spread.settle();

            assertThat(unexplained).as("seed " + seed).containsOnly(0);
            IntStream.range(0, 6)
                    .forEach(job -> assertThat(nodes.get(job).stream()
                                    .map(node -> spread.cores("j" + job, node))
                                    .sum())
                            .isEqualTo(IntStream.of(real[job]).sum()));
        }
    }
}
