package org.slipway.views.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.TimeBase;

class SiteTest {
    private static Cluster cluster(String hosts) {
        return Cluster.of(
                "c",
                HostList.expand(hosts).stream()
                        .map(name -> Node.plain(name, new Resources(1, 0, 0)))
                        .toList());
    }

    private static String racks(Cluster cluster) {
        return new Site(Snapshot.of(cluster, Policy.of(Textbook.EASY), 0, TimeBase.CALENDAR))
                .racks().stream()
                        .map(rack -> rack.label() + ":" + rack.nodes().size())
                        .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "r[1-2]n[01-40],gpu[1-3]; r1:40 r2:40 gpu:3",
                "x[10-11]c[0-1]s[0-3]b0n[0-1]; x10c0:8 x10c1:8 x11c0:8 x11c1:8",
                "compute-[0-1]-[1-9]; compute-0:9 compute-1:9",
                "n[01-12]; n[01-08]:8 n[09-12]:4"
            })
    void racksComeFromNames(String hosts, String expected) {
        assertThat(racks(cluster(hosts))).isEqualTo(expected);
    }

    @Test
    void theTopologyComesBeforeTheNames() {
        Network network = Network.tree(List.of(
                new Network.Unit("leaf", NodeSet.range(4, 12), List.of()),
                new Network.Unit("top", NodeSet.EMPTY, List.of("leaf"))));
        assertThat(racks(cluster("r[1-2]n[1-8]").withNetwork(network))).isEqualTo("leaf:8 other nodes:8");
    }
}
