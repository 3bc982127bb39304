package org.slipway.model.io.slurm.commands;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.conf.SlurmConf;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.snapshot.SlurmMachine;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;

/** Reads the definition of nodes from a command, with the keys of a line of {@code slurm.conf}. */
final class NodeWords {
    private static final List<String> KEYS = List.of(
            "CPUs",
            "Sockets",
            "CoresPerSocket",
            "ThreadsPerCore",
            "RealMemory",
            "MemSpecLimit",
            "CoreSpecCount",
            "TmpDisk",
            "Gres",
            "Features",
            "Feature",
            "Weight");

    private NodeWords() {}

    /** With no {@code Partitions}, they join those that have every node, as under {@code Nodes=ALL}. */
    static List<Edit> create(Assignments options, Cluster cluster) {
        String names = options.take("NodeName");
        options.ignore("State");
        if (!options.has("CPUs", "CoresPerSocket") || !options.has("RealMemory")) {
            throw new BadInputException("new nodes need CPUs= and RealMemory=");
        }
        List<String> partitions = options.optional("Partitions", "Partition")
                .map(SlurmValues::list)
                .orElseGet(() -> cluster.partitions().stream()
                        .filter(one -> one.nodes().equals(cluster.all()))
                        .map(Partition::name)
                        .toList());
        StringBuilder line = new StringBuilder("NodeName=new");
        KEYS.forEach(key -> options.optional(key)
                .ifPresent(value -> line.append(' ').append(key).append('=').append(value)));
        return options.only(
                List.of(new NodeEdit.Create(names, read(line.toString()), partitions)),
                "new nodes have Partitions, " + String.join(", ", KEYS));
    }

    private static Node read(String line) {
        Listings listings = new Listings();
        Notes notes = new Notes();
        SlurmConf.read(
                List.of(Source.of("the new nodes", line.getBytes(StandardCharsets.UTF_8))), listings, notes, notes);
        return new SlurmMachine(listings, new SlurmConfig(listings, notes, notes), notes, notes)
                .cluster("")
                .node(0);
    }
}
