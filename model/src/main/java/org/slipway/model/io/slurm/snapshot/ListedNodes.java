package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.Notes;

/** Finds the nodes that a record names. Slurm lists none that is FUTURE, though partitions and jobs may name it. */
record ListedNodes(Cluster cluster, Notes warnings) {
    NodeSet named(String hostList) {
        if (hostList.isEmpty() || hostList.equalsIgnoreCase("ALL")) {
            return cluster.named(hostList);
        }
        List<String> hosts = HostList.expand(hostList);
        hosts.stream()
                .filter(host -> cluster.find(host) < 0)
                .forEach(host -> warnings.add(
                        "Nodes that are named but not listed are left out. They are FUTURE or hidden, or else the listing of nodes is cut off",
                        host));
        return cluster.known(hosts.stream());
    }

    boolean hasAll(String hostList) {
        for (String host : HostList.expand(hostList)) {
            if (cluster.find(host) < 0) {
                return false;
            }
        }
        return true;
    }
}
