package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.time.Times;

/** Reads the listing of partitions. */
public record SlurmPartitions(Listings listings, SlurmConfig config, Notes warnings, Notes notModelled) {
    /** Fields that affect scheduling, with the values at which they do not. */
    private static final Map<String, Pattern> NEUTRAL = Names.pairs("MinNodes=[01] ReqResv=NO", Pattern::compile);

    /** With the first partition's billing weights, which stand for those of all. */
    public Policy withBilling(Policy policy) {
        List<String> distinct = listings.of(Stanza.Kind.PARTITION)
                .map(fields -> fields.text("TRESBillingWeights").toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        if (distinct.size() > 1) {
            notModelled.add("TRESBillingWeights that differ between partitions (the first partition's are used)");
        }
        String weights = distinct.stream().findFirst().orElse("");
        return weights.isEmpty()
                ? policy
                : policy.with(MultifactorSettings.CORE_BILLING.is(percent(weights, "cpu")))
                        .with(MultifactorSettings.MEMORY_BILLING.is(percent(weights, "mem")))
                        .with(MultifactorSettings.GPU_BILLING.is(percent(weights, "gres/gpu")));
    }

    /** The weight of memory is for a megabyte unless it names another unit, and is wanted for a gigabyte. */
    private static long percent(String weights, String resource) {
        Matcher weight =
                Pattern.compile("(\\d{0,6}\\.?\\d{1,12})([kmgt]?)").matcher(SlurmValues.tres(weights, resource));
        if (!weight.matches()) {
            return 0;
        }
        double perUnit = !resource.equals("mem")
                ? 1
                : Math.pow(1024, 2 - "kmgt".indexOf(weight.group(2).isEmpty() ? "m" : weight.group(2)));
        return Math.min(100_000_000, Math.round(100 * Double.parseDouble(weight.group(1)) * perUnit));
    }

    /** Nodes may name partitions that are not listed. */
    List<Partition> read(Cluster cluster, Map<String, NodeSet.Builder> partitionsOfNodes) {
        List<Partition> partitions = new ArrayList<>();
        listings.of(Stanza.Kind.PARTITION)
                .forEach(fields -> partitions.add(
                        fields.text("Default").equals("YES") ? 0 : partitions.size(), partition(fields, cluster)));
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

    private Partition partition(Fields fields, Cluster cluster) {
        String name = fields.text("PartitionName");
        fields.beyond(NEUTRAL)
                .forEach(key -> notModelled.add(
                        "Partition setting " + key + "=" + fields.text(key), Notes.Reach.PARTITION, name));

        String nodesKey = fields.key("Midplanes", "BasePartitions", "Nodes");
        NodeSet nodes = fields.required(nodesKey, cluster::named);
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
                SlurmYielding.read(fields, notModelled),
                SlurmSharing.read(fields, notModelled));
    }
}
