package org.slipway.views.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.resource.Resource;
import org.slipway.views.Benches;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

class NodeListTest {
    private final Workspace workspace = Benches.open("campus");
    private final Cluster cluster = workspace.moment().cluster();
    private final NodeList list = new NodeList(workspace, new Errand(workspace, Runnable::run, Runnable::run));

    private NodeSet listed(String words) {
        list.shown().set(true);
        workspace.navigation().listNodes(words);
        return NodeSet.of(list.listing().get().nodes().stream().mapToInt(node -> node));
    }

    @Test
    void aWordIsAStateAPartitionAHostListOrPartOfAReason() {
        NodeSet out = cluster.all().minus(cluster.up());
        assertThat(out.size()).isPositive();
        assertThat(listed("out")).isEqualTo(out);
        assertThat(workspace.navigation().page().get()).isEqualTo(Page.MACHINE);
        Partition last = cluster.partitions().get(cluster.partitions().size() - 1);
        assertThat(listed(last.name())).isEqualTo(last.nodes());
        assertThat(listed("OUT partition:" + last.name()))
                .isEqualTo(last.nodes().intersection(out));
        NodeSet some = NodeSet.of(1, 2, 3, cluster.size() - 1);
        assertThat(listed(cluster.hostRanges(some))).isEqualTo(some);
        assertThat(list.hostList()).isEqualTo(cluster.hostRanges(some));
        assertThat(listed(cluster.node(out.first()).note()).contains(out.first()))
                .isTrue();
        assertThat(listed("n[1-")).isEqualTo(NodeSet.EMPTY);
    }

    @Test
    void whatIsFreeIsWhatNoJobHoldsOnNodesInService() {
        NodeStates states = new NodeStates(workspace.moment());
        for (Resource kind : Resource.STANDARD) {
            long held = workspace
                    .moment()
                    .plan()
                    .underWay()
                    .mapToLong(slot -> slot.allocation().total(kind, cluster.up()))
                    .sum();
            assertThat(cluster.all().stream()
                            .mapToLong(node -> states.free(node, kind))
                            .sum())
                    .isEqualTo(cluster.total(kind, cluster.up()) - held);
        }
        states.census()
                .forEach((state, count) ->
                        assertThat(listed(state.word()).size()).isEqualTo(count));
    }

    @Test
    void itIsSortedByAColumnAndNotMadeWhileHidden() {
        list.order().set(new NodeList.Order("Free cores", false));
        assertThat(list.listing().get().nodes()).isEmpty();
        listed("");
        NodeStates states = new NodeStates(workspace.moment());
        assertThat(list.listing().get().nodes().stream()
                        .map(node -> states.free(node, Resource.CORES))
                        .toList())
                .hasSize(cluster.size())
                .isSortedAccordingTo(Comparator.reverseOrder());
    }
}
