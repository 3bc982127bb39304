package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RandomSites;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

class IdleTimeTest {
    private static IdleTime idle(Scenario scenario) {
        Simulator run = new Simulator(scenario, List.of(IdleMeter::new));
        run.finish();
        return run.watcher(IdleMeter.class).orElseThrow().result();
    }

    /** The total comes from the run's own columns, which the meter never sees. */
    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void theSharesAddUpToWhatTheRunLeavesIdle(@ForAll long seed) {
        Scenario scenario = Fixtures.with(RandomSites.of(seed), "preemption=off");
        Run run = Fixtures.run(scenario);
        for (IdleTime.Row row : idle(scenario).rows()) {
            NodeSet nodes = run.snapshot()
                    .cluster()
                    .partition(row.partition())
                    .map(Partition::nodes)
                    .orElse(run.snapshot().cluster().all());
            long held = IntStream.range(0, run.tasks().count())
                    .filter(task -> run.start(task) != Times.NONE)
                    .mapToLong(task ->
                            run.allocation(task).total(row.resource(), nodes) * (run.end(task) - run.start(task)))
                    .sum();
            assertThat(row.seconds())
                    .as("%s of %s", row.resource(), row.partition())
                    .isEqualTo(row.capacity() * (run.end() - run.begin()) - held);
        }
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void eachKindOfIdlenessIsToldApart(Preset preset) {
        Scenario site = Fixtures.scenario("""
                'nodes': [{'names': 'out', 'cores': 1, 'state': 'drained'}, {'names': 'full', 'cores': 4, 'memory': '8G', 'gpus': 2}, {'names': 'k[1-2]', 'cores': 5}, {'names': 'lim', 'cores': 7}, {'names': 'spare', 'cores': 11}],
                'partitions': [{'name': 'rest', 'nodes': 'out,full,spare'}, {'name': 'kept', 'nodes': 'k[1-2]'}, {'name': 'limited', 'nodes': 'lim'}], 'licences': {'x': 1},
                'jobs': [{'id': 'hog', 'cores': 1, 'memory': '8G', 'limit': '1h', 'running': {'on': 'full'}}, {'id': 'r', 'partition': 'kept', 'licences': {'x': 1}, 'limit': '1h', 'running': {'on': 'k1'}},
                  {'id': 'wide', 'partition': 'kept', 'nodes': 2, 'limit': '1h'}, {'id': 'l', 'partition': 'limited', 'cores': 7, 'licences': {'x': 1}, 'limit': '1h'}]""");
        List<IdleTime.Row> rows = idle(Fixtures.with(site, preset.key())).rows();
        assertThat(Stream.of(Idleness.values()).map(why -> rows.get(0).seconds(why) / 3600))
                .containsExactly(2L, 3L, 5L, 7L, 2 * 11 + 4L);
        assertThat(Stream.of(Idleness.values()).map(why -> rows.get(1).seconds(why) / 3600))
                .containsExactly(0L, 2L, 0L, 0L, 2L);
    }

    @Test
    void aNodeIsNotIdleBeforeItIsAdded() {
        Scenario site = Fixtures.scenario(
                "'nodes': [{'names': 'n1', 'cores': 4}], 'jobs': [{'id': 'a', 'nodes': 1, 'limit': '3h'}]");

        IdleTime.Row cores = idle(site.with(new Edit.At(2 * Times.HOUR, new NodeEdit.Add(1, "n1"))))
                .rows()
                .get(0);

        assertThat(cores.seconds()).isEqualTo(cores.seconds(Idleness.NO_DEMAND)).isEqualTo(4 * Times.HOUR);
    }
}
