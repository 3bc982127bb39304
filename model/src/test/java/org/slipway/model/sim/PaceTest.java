package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.scenario.Scenario;

/** When the main scheduler runs and how far it goes. Backfill is made rare, so that it hides nothing. */
class PaceTest {
    private static final Scenario SITE = scenario(3, """
            'policy': {'preset': 'slurm', 'backfill-interval': '1h', 'main-interval': '1h'}, 'nodes': [{'names': 'n[1-4]', 'cores': 8}],
            'partitions': [{'name': 'a', 'nodes': 'n[1-2]'}, {'name': 'b', 'nodes': 'n[3-4]'}],
            'jobs': [{'id': 'r', 'limit': '12m', 'running': {'on': 'n[1-2]'}}, {'id': 'w', 'nodes': 1, 'limit': '5h', 'array': '1-2'},
              {'id': 'x', 'partition': 'b', 'nodes': 1, 'limit': '5h', 'submit': '+10m'}, {'id': 'y', 'partition': 'b', 'nodes': 1, 'limit': '5h', 'submit': '+13m'}]""");

    @ParameterizedTest
    @CsvSource({
        "defer=off, w_1@12 w_2@12 x@10 y@13",
        "batch_sched_delay=300, w_1@12 w_2@12 x@10 y@15",
        "batch_sched_delay=300 defer=on, w_1@15 w_2@15 x@10 y@15",
        "main-gap=4m, w_1@14 w_2@14 x@10 y@14",
        "CompleteWait=180, w_1@12 w_2@12 x@10 y@13",
        "CompleteWait=180 completing-time=5m, w_1@15 w_2@15 x@10 y@15",
        "CompleteWait=180 completing-time=5m reduce_completing_frag=on, w_1@15 w_2@15 x@10 y@13",
        "sched_max_job_start=1, w_1@12 w_2@13 x@10 y@60",
        "partition_job_depth=1, w_1@12 w_2@13 x@10 y@13",
        "main-interval=never, w_1@60 w_2@60 x@60 y@60"
    })
    void parametersPutPassesOffOrCutThemShort(String settings, String expected) {
        assertThat(starts(run(SITE, settings.split(" ")))).isEqualTo("r@0 " + expected);
    }

    @Test
    void aJobAtItsLimitKeepsItsPlaceOnlyIfTheSiteSaysSo() {
        Scenario site = scenario(3, """
                'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-2]', 'cores': 8}], 'accounting': [{'qos': 'q', 'limits': {'group.cores': 8}}],
                'jobs': [{'id': 'r', 'qos': 'q', 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'held', 'qos': 'q', 'nodes': 1, 'limit': '1h'}, {'id': 'j', 'nodes': 1, 'limit': '2h'}]""");
        assertThat(starts(run(site))).isEqualTo("r@0 held@60 j@0");
        assertThat(starts(run(site, "assoc_limit_stop=on"))).isEqualTo("r@0 held@60 j@60");
        assertThat(plan(site, "assoc_limit_stop=on")).containsExactly("held promised 8 n2", "j promised 60 n1");
    }

    @Test
    void aPartitionHasItsOwnOverrun() {
        Scenario site = scenario(3, """
                'nodes': [{'names': 'n1'}], 'partitions': [{'name': 'a', 'nodes': 'n1', 'yielding': {'overrun': '5m'}}],
                'jobs': [{'id': 'late', 'limit': '10m', 'runTime': '1h'}, {'id': 'next', 'limit': '10m'}]""");
        assertThat(starts(run(site))).isEqualTo("late@0 next@15");
    }
}
