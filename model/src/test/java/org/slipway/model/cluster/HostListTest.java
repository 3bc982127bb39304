package org.slipway.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.resource.Resources;

class HostListTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "n[01-03,07],gpu1; n01 n02 n03 n07 gpu1",
                "n[8-11]; n8 n9 n10 n11",
                "r[1-2]n[1-2]-ib; r1n1-ib r1n2-ib r2n1-ib r2n2-ib",
                "bgp[000x011]; bgp000 bgp001 bgp010 bgp011",
                "a b,,c; a b c",
                "q[09x0B]; q09 q0A q0B"
            })
    void expands(String list, String hosts) {
        assertThat(HostList.expand(list)).containsExactly(hosts.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "n[1-3; never closed",
                "n1]; do not pair",
                "n[3-1]; backwards",
                "n[a]; not a number",
                "n[]; not a number",
                "n[1-999999999999]; more than",
                "a[1-9999]b[1-9999]; more than"
            })
    void refuses(String list, String cause) {
        assertThatThrownBy(() -> HostList.expand(list)).hasMessageContaining(cause);
    }

    @Test
    void anySetOfNodesPrintsAsAListThatNamesTheSameNodes() {
        Cluster cluster = Cluster.of(
                "c",
                HostList.expand("login,n[8-12],n[098-101],x1y,gpu[1-3],head,7,8").stream()
                        .map(name -> Node.plain(name, new Resources(1, 0, 0)))
                        .toList());
        assertThat(cluster.hostList(cluster.all())).isEqualTo("login,n[8-12,098-101],x1y,gpu[1-3],head,[7-8]");
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            NodeSet set = NodeSet.of(
                    random.ints(random.nextInt(12), 0, cluster.size()).toArray());
            assertThat(cluster.named(cluster.hostList(set))).isEqualTo(set);
        }
    }
}
