package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Power;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.time.Times;

/** Reads which nodes Slurm's power saving has switched off, and after how long it would do so to each. */
final class SlurmPower {
    private final long usual;
    private final Set<String> sparedNodes;
    private final Set<String> sparedPartitions;
    private final Map<String, Long> byPartition = new HashMap<>();
    private final Map<String, List<String>> partitionsOfNodes = new HashMap<>();

    SlurmPower(Listings listings, SlurmConfig config) {
        usual = config.seconds("SuspendTime");
        String spared = config.text("SuspendExcNodes");

        sparedNodes = spared.contains(":") ? Set.of() : Set.copyOf(HostList.expand(spared));
        sparedPartitions = Set.copyOf(SlurmValues.list(config.text("SuspendExcParts")));
        listings.of(Stanza.Kind.PARTITION).forEach(partition -> {
            String name = partition.text("PartitionName");
            if (!partition.text("SuspendTime").matches("GLOBAL|")) {
                byPartition.put(name, partition.read("SuspendTime", SlurmConfig::secondsOrNever));
            }
            if ((byPartition.containsKey(name) || sparedPartitions.contains(name))
                    && !partition.text("Nodes").equals("ALL")) {
                partition
                        .read("Nodes", HostList::expand)
                        .forEach(node -> partitionsOfNodes
                                .computeIfAbsent(node, none -> new ArrayList<>())
                                .add(name));
            }
        });
    }

    /** A node's own time comes before its partitions', those before the site's, and among them the longest time. */
    Power of(Fields node) {
        String name = node.text("NodeName");
        List<String> partitions = partitionsOfNodes.getOrDefault(name, List.of());
        long after = sparedNodes.contains(name) || partitions.stream().anyMatch(sparedPartitions::contains)
                ? Times.FOREVER
                : node.lists("SuspendTime")
                        ? node.read("SuspendTime", SlurmConfig::secondsOrNever)
                        : partitions.stream()
                                .mapToLong(one -> byPartition.getOrDefault(one, usual))
                                .max()
                                .orElse(usual);
        String state = node.text("State");
        if (state.contains("POWERED_DOWN") || state.contains("POWERING_DOWN") || state.contains("~")) {
            return new Power(after, Power.ALREADY);
        }
        if (after == Times.FOREVER) {
            return Power.ALWAYS_ON;
        }
        long lastBusy = state.startsWith("IDLE") ? node.time("LastBusyTime") : Times.NONE;
        return new Power(after, lastBusy == Times.NONE ? Times.FOREVER : lastBusy + after);
    }
}
