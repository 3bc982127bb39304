package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.time.Times;

/** Reads the listing of partitions. */
public record SlurmPartitions(Listings listings, SlurmConfig config, Notes warnings, Notes notModelled) {
    /** With the first partition's billing weights, as the values from which a what-if sets out. */
    public Policy withBilling(Policy policy) {
        TresWeights weights = listings.of(Stanza.Kind.PARTITION)
                .findFirst()
                .map(fields -> fields.read("TRESBillingWeights", TresWeights::parse))
                .orElse(TresWeights.NONE);
        return weights.isEmpty()
                ? policy
                : policy.with(MultifactorSettings.CORE_BILLING.is(percent(weights.of(Tres.CORES))))
                        .with(MultifactorSettings.MEMORY_BILLING.is(percent(weights.of(Tres.MEMORY) * 1024)))
                        .with(MultifactorSettings.GPU_BILLING.is(percent(weights.of(Tres.GPUS))));
    }

    /** Within what the settings take. */
    private static long percent(double weight) {
        return Math.max(0, Math.min(100_000_000, Math.round(100 * weight)));
    }

    /** Nodes may name partitions that are not listed. */
    List<Partition> read(Cluster cluster, Map<String, NodeSet.Builder> partitionsOfNodes) {
        List<Partition> partitions = new ArrayList<>();
        SlurmPartitionTerms terms = new SlurmPartitionTerms(listings, notModelled);
        listings.of(Stanza.Kind.PARTITION)
                .forEach(fields -> partitions.add(
                        fields.text("Default").equals("YES") ? 0 : partitions.size(),
                        partition(fields, cluster, terms)));
        partitionsOfNodes.forEach((name, nodes) -> {
            if (partitions.stream().noneMatch(partition -> partition.name().equals(name))) {
                warnings.add(
                        "Partitions missing from the output of 'scontrol -a show partitions' are taken from the nodes, with no limits",
                        name);
                partitions.add(Partition.plain(name, nodes.build()));
            }
        });
        return partitions;
    }

    private Partition partition(Fields fields, Cluster cluster, SlurmPartitionTerms terms) {
        String name = fields.text("PartitionName");

        String nodesKey = fields.key("Midplanes", "BasePartitions", "Nodes");
        NodeSet nodes = fields.required(nodesKey, new ListedNodes(cluster, warnings)::named);
        int maxNodes = fields.count("MaxNodes", Integer.MAX_VALUE);
        return new Partition(
                name,
                nodes,
                fields.count(fields.key("PriorityTier", "Priority"), 1),
                fields.count(fields.key("PriorityJobFactor", "Priority"), 1),
                fields.read("MaxTime", SlurmValues::limit, Times.FOREVER),
                // A Blue Gene's limit is in compute nodes.
                maxNodes == Integer.MAX_VALUE || (nodesKey.equals("Nodes") && !config.isBlueGene())
                        ? maxNodes
                        : (maxNodes - 1) / Wiring.MIDPLANE_NODES + 1,
                fields.required("State", state -> state.equals("UP") || state.equals("DRAIN")),
                fields.text("QoS"),
                SlurmYielding.read(fields),
                SlurmSharing.read(fields, config, notModelled),
                terms.read(fields, new SlurmJobRules(config).read(fields)));
    }
}
