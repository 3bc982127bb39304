package org.slipway.model.io.slurm.tables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Limits;
import org.slipway.model.message.Location;

/**
 * Makes nodes of the rows of {@code sinfo}, each of which gives only the sum of its nodes' allocated cores. A node has a
 * row for each of its partitions, so the smaller rows tell what is left for the other nodes of the larger.
 */
final class NodeGroups {
    private record Group(List<String> hosts, Map<String, String> fields, long allocated, Location at) {}

    private final List<Group> groups = new ArrayList<>();
    private final Set<String> hosts = new HashSet<>();

    /** {@code allocated} is negative if the row does not say. */
    void add(List<String> names, Map<String, String> fields, long allocated, Location at) {
        groups.add(new Group(names, fields, allocated, at));
        hosts.addAll(names);
        Limits.check(hosts.size(), Limits.NODES, "nodes");
    }

    void addTo(Listings listings) {
        Map<String, Stanza> nodes = new TreeMap<>(SlurmValues.HOST_ORDER);
        Map<String, Long> allocated = new HashMap<>();
        groups.sort(Comparator.comparingInt(group -> group.hosts().size()));
        for (Group group : groups) {
            List<String> open = group.hosts().stream()
                    .filter(host -> !nodes.containsKey(host))
                    .toList();
            long left = Math.max(
                    0,
                    group.allocated()
                            - group.hosts().stream()
                                    .mapToLong(host -> allocated.getOrDefault(host, 0L))
                                    .sum());
            for (int i = 0; i < open.size(); i++) {
                Stanza node = Stanza.Kind.NODE.stanza(open.get(i), group.at(), Stanza.Origin.TABLE, group.fields());
                long share = left / open.size() + (i < left % open.size() ? 1 : 0);
                allocated.put(open.get(i), share);
                nodes.put(
                        open.get(i),
                        group.allocated() < 0 ? node : node.under(Map.of("CPUAlloc", Long.toString(share))));
            }
        }
        nodes.values().forEach(node -> listings.add(Stanza.Kind.NODE, node));
    }
}
