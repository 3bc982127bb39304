package org.slipway.model.explain.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.io.Inputs;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

class OverviewTest {
    /** Two partitions share g1 and g2. Job 1 leaves a GPU of g1 with no core, and job 3 waits for both nodes. */
    private static final String SITE = """
            {"slipway": 3, "policy": {"preset": "conservative"},
             "nodes": [{"names": "c[1-2]", "cores": 8, "memory": "16G"},
                       {"names": "c[3-4]", "cores": 8, "memory": "16G", "state": "drained", "note": "fan"},
                       {"names": "c5", "cores": 8, "memory": "16G", "state": "down"},
                       {"names": "g[1-2]", "cores": 8, "memory": "16G", "gpus": 2}],
             "partitions": [{"name": "all", "nodes": "c[1-5],g[1-2]"}, {"name": "gpu", "nodes": "g[1-2]"}],
             "reservations": [{"name": "old", "nodes": "c1", "start": "-3h", "end": "-2h", "maintenance": true},
                              {"name": "patch", "nodes": "c1", "start": "+1d", "end": "+25h", "maintenance": true, "repeat": "daily"}],
             "jobs": [
               {"id": 1, "partition": "gpu", "nodes": 1, "cores": 8, "gpus": 1, "memory": "4G", "limit": "3h",
                "running": {"since": "-1h", "shares": [{"nodes": "g1", "cores": 8, "gpus": 1, "memory": "4G"}]}},
               {"id": 2, "user": "bo", "cores": 1, "limit": "1h", "submit": "-9h", "held": true, "array": "1-10"},
               {"id": 3, "user": "ada", "partition": "gpu,all", "nodes": 2, "cores": 2, "gpus": 2, "limit": "1h", "submit": "-2h"},
               {"id": 4, "user": "bo", "nodes": 1, "cores": 3, "require": "c1", "limit": "1h", "submit": "-1h"}]}
            """;

    private static Overview at(Input input, long after) {
        long time = input.snapshot().now() + after;
        Run run = new Simulator(input.scenario()).runUntil(DuePromises.needs(time));
        return Overview.of(input, run, run.planAt(time));
    }

    private static String use(Overview overview, Overview.Part part, Resource kind) {
        ResourceUse use = part.uses().stream()
                .filter(one -> one.kind() == kind)
                .findFirst()
                .orElseThrow();
        return Math.round(use.busy()) + "+" + Math.round(use.starting()) + "/" + use.capacity()
                + use.idle().stream()
                        .map(idle -> ", " + Math.round(idle.amount()) + " "
                                + idle.why().key() + " " + overview.cluster().hostList(idle.nodes()))
                        .collect(Collectors.joining());
    }

    @Test
    void whatIsIdleHasItsCauseAndItsNodesAndASharedNodeCountsOnce() {
        Overview overview = at(Inputs.pasted(SITE).input(), 0);
        assertThat(use(overview, overview.whole(), Resource.CORES))
                .isEqualTo("8+3/56, 24 drained c[3-5], 13 noDemand c[1-2], 8 reserved g2");
        assertThat(overview.whole().running()).isOne();
        assertThat(Stream.of(
                        overview.whole(),
                        overview.partitions().get(0),
                        overview.partitions().get(1)))
                .map(part -> use(overview, part, Resource.GPUS))
                .containsOnly("1+0/4, 2 reserved g2, 1 stranded g1");
    }

    @Test
    void aJobWaitsInEachOfItsPartitionsAndOnceInAll() {
        Overview overview = at(Inputs.pasted(SITE).input(), 0);
        Backlog whole = overview.whole().backlog();
        assertThat(List.of(whole.jobs(), (int) whole.tasks())).containsExactly(3, 12);
        assertThat(whole.medianWait()).isEqualTo(2 * Times.HOUR);
        assertThat(whole.longest())
                .extracting(one -> one.job().id(), Backlog.Waiter::waited, Backlog.Waiter::reason)
                .startsWith(tuple("2", 9 * Times.HOUR, Reason.HELD), tuple("3", 2 * Times.HOUR, Reason.PROMISED));
        assertThat(whole.users()).containsExactly(new Backlog.Count<>("bo", 2), new Backlog.Count<>("ada", 1));
        assertThat(overview.partitions())
                .extracting(part -> part.backlog().jobs())
                .containsExactly(3, 1);
    }

    @Test
    void nodesOutAreGroupedByReasonAndARepeatingMaintenanceIsListedOnce() {
        Overview overview = at(Inputs.pasted(SITE).input(), 0);
        assertThat(overview.out())
                .extracting(
                        Overview.Out::state,
                        Overview.Out::reason,
                        one -> overview.cluster().hostList(one.nodes()))
                .containsExactly(tuple(Node.State.DRAINED, "fan", "c[3-4]"), tuple(Node.State.DOWN, "", "c5"));
        assertThat(overview.reservations())
                .extracting(AdvanceReservation::name, one -> one.start() - overview.at())
                .containsExactly(tuple("patch", Times.DAY));
    }

    @Test
    void itFollowsTheRun() {
        Overview overview = at(Inputs.pasted(SITE).input(), 150 * Times.MINUTE);
        assertThat(use(overview, overview.whole(), Resource.GPUS)).isEqualTo("4+0/4");
        assertThat(overview.whole().backlog().longest())
                .extracting(Backlog.Waiter::waited)
                .containsExactly(690 * Times.MINUTE);
    }

    @Test
    void aPromiseThatTheRunMissesIsKnownOnlyOnceTheRunHasGotThere() {
        Input kept = Inputs.pasted(SITE).input();
        assertThat(at(kept, 0).promises()).isEqualTo(new DuePromises(true, 1, List.of()));
        Input input = Inputs.pasted(SITE.replace("\"jobs\":", """
                "outages": [{"nodes": "g2", "start": "+1h", "end": "+5h", "kind": "drained"}], "jobs":""")).input();
        long now = input.snapshot().now();
        assertThat(at(input, 0).promises().missed())
                .containsExactly(new DuePromises.Miss("3", now + 2 * Times.HOUR, now + 5 * Times.HOUR));
        Run begun = new Simulator(input.scenario()).run();
        assertThat(Overview.of(input, begun, begun.planAt(now)).promises().known())
                .isFalse();
    }

    @Test
    void theProcessorsOfATraceAreIdleWhereThePlanLeavesThem() {
        Input input = Inputs.pasted("""
                ; MaxProcs: 8
                1 0 0 100 5 -1 -1 5 100 -1 1 1 1 1 1 1 -1 -1
                2 10 0 100 6 -1 -1 6 100 -1 1 1 1 1 1 1 -1 -1
                """).input();
        assertThat(Stream.of(5L, 20L))
                .map(after -> at(input, after).whole().uses().get(0).idle())
                .containsExactly(
                        List.of(new ResourceUse.Idle(Idleness.NO_DEMAND, 3, NodeSet.range(5, 8))),
                        List.of(new ResourceUse.Idle(Idleness.RESERVED, 3, NodeSet.range(5, 8))));
    }

    /** What is busy comes from the plan, and what is idle from the meter. */
    @ParameterizedTest
    @ValueSource(strings = {"backfill", "gpus", "bluegene", "phantom-block", "full-node"})
    void busyStartingAndIdleAddUpToTheCapacity(String sample) {
        for (long after : List.of(0L, Times.HOUR)) {
            Overview overview = at(Inputs.open("sample:" + sample), after);
            assertThat(Stream.concat(Stream.of(overview.whole()), overview.partitions().stream())
                            .flatMap(part -> part.uses().stream()))
                    .filteredOn(use -> use.kind() != Resource.MEMORY && !Kinds.isPart(use.kind(), overview.cluster()))
                    .isNotEmpty()
                    .allSatisfy(use -> assertThat(use.busy()
                                    + use.starting()
                                    + use.idle().stream()
                                            .mapToDouble(ResourceUse.Idle::amount)
                                            .sum())
                            .isCloseTo((double) use.capacity(), within(1e-6)));
        }
    }
}
