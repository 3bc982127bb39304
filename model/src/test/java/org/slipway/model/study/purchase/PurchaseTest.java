package org.slipway.model.study.purchase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.Quotes;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Trials;

class PurchaseTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());

    /** The GPU node is the bottleneck, and the others are nearly idle. */
    private static final Scenario SITE = Fixtures.scenario("""
            'policy': {'preset': 'easy', 'horizon': '1d'},
            'nodes': [{'names': 'c[1-8]'}, {'names': 'g1', 'gpus': 1}],
            'partitions': [{'name': 'cpu', 'nodes': 'c[1-8]'}, {'name': 'gpu', 'nodes': 'g1'}],
            'jobs': [{'id': 'c', 'nodes': 1, 'limit': '1h', 'partition': 'cpu'},"""
            + IntStream.range(0, 8)
                    .mapToObj(job -> "{'id': '" + job + "', 'nodes': 1, 'limit': '1h', 'partition': 'gpu'}")
                    .collect(Collectors.joining(",", "", "]")));

    private static final Quote CPU = Quotes.parse("cpu 10k like c1", SITE);
    private static final Quote GPU = Quotes.parse("gpu 30k like g1", SITE);

    @Test
    void mixesKeepToTheBudgetAndSpendWhatIsLeftOver() {
        assertThat(Mix.within(100_000, List.of(CPU, GPU), 5))
                .extracting(Mix::name)
                .containsExactly("1 gpu", "5 cpu", "3 gpu", "10 cpu", "7 cpu + 1 gpu");
        assertThat(Mix.within(40_000, List.of(CPU), 9))
                .extracting(Mix::cost)
                .containsExactly(10_000L, 20_000L, 30_000L, 40_000L);
        assertThatThrownBy(() -> Mix.within(9_999, List.of(CPU, GPU), 9))
                .hasMessageContaining("buys nothing: the cheapest type, cpu, costs 10,000");
    }

    @Test
    void theMoneyGoesToTheBottleneck() {
        Purchase purchase =
                Purchase.study(SITE, Past.NONE, new Purchase.Question(60_000, List.of(CPU, GPU), 50, 5, 5), TRIALS);
        assertThat(purchase.advised("").orElseThrow().mix().name()).isEqualTo("1 gpu");
        assertThat(purchase.waits(0, "gpu"))
                .allSatisfy(
                        one -> assertThat(one.real()).isEqualTo(one.mix().name().contains("gpu")));
        assertThat(purchase.advised("cpu")).isEmpty();
        Waits today = purchase.waits(0, "").get(0);
        Waits grown = purchase.waits(50, "").get(0);
        assertThat((double) grown.tasks() / today.tasks()).isBetween(1.45, 1.55);
        assertThat(grown.before()).isGreaterThan(today.before());
    }

    @Test
    void moneyThatGainsNothingMoreIsKept() {
        Purchase purchase =
                Purchase.study(SITE, Past.NONE, new Purchase.Question(3_000_000, List.of(GPU), 0, 2, 5), TRIALS);
        assertThat(purchase.mixes()).extracting(Mix::name).containsExactly("50 gpu", "100 gpu");
        assertThat(purchase.advised("").orElseThrow().mix().name()).isEqualTo("50 gpu");
    }

    @Test
    void aNewTypeJoinsItsPartitions() {
        Quote quote = Quotes.parse("big 1.2M CPUs=64 RealMemory=512000 Gres=gpu:4 Partitions=gpu", SITE);
        Cluster cluster = SITE.with(quote.adding().apply(3)).edited().cluster();
        assertThat(quote.price()).isEqualTo(1_200_000);
        assertThat(cluster.total(Resource.GPUS, cluster.partitionNamed("gpu").nodes()))
                .isEqualTo(13);
        assertThatThrownBy(() -> Quotes.parse("big 9k CPUs=64 RealMemory=512000", SITE))
                .hasMessageContaining("which Partitions=");
        assertThatThrownBy(() -> Quotes.parse("big $9 like c1", SITE)).hasMessageContaining("not a sum of money");
        assertThatThrownBy(() -> Quotes.parse("big 9k like c9", SITE)).hasMessageContaining("no node c9");
    }
}
