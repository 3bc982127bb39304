package org.slipway.model.io.slurm.conf;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Reads {@code topology.conf}, or the output of {@code scontrol show topology}. */
public final class TopologyConf {
    private static final Pattern SIGNS =
            Pattern.compile("(?i)[>\\h]*(SwitchName\\h*=|BlockName\\h*=.*\\h(Nodes|BlockIndex)\\h*=)");

    private final List<ConfLine> lines = new ArrayList<>();

    public static boolean recognises(String head) {
        return Patterns.opensLine(SIGNS, head);
    }

    public void read(Source source) {
        ConfLine.read(source).stream()
                .filter(line -> line.has("SwitchName", "BlockName", "AggregatedBlock", "BlockSizes")
                        && !line.has("MidPlanes", "TotalNodes"))
                .forEach(lines::add);
    }

    public void report(Notes notModelled) {
        lines.forEach(line -> ConfFields.TOPOLOGY.report(line.values(), notModelled, Notes.Reach.CLUSTER, ""));
    }

    /** Of a file with both, the plugin says which counts. A switch that is given twice is taken from its first line. */
    public Network network(Cluster cluster, String plugin, Notes warnings) {
        boolean blocks = !with("BlockName").isEmpty()
                && (plugin.endsWith("block") || with("SwitchName").isEmpty());
        String key = blocks ? "BlockName" : "SwitchName";
        Map<String, Network.Unit> units = new LinkedHashMap<>();
        List<ConfLine> own = with(key);
        own.forEach(line ->
                units.putIfAbsent(line.text(key), line.at().check(() -> unit(line, key, cluster, warnings))));
        for (ConfLine line : own) {
            for (String child : HostList.expand(line.text("Switches"))) {
                if (!units.containsKey(child)) {
                    throw line.at().bad("switch " + child + " is not listed; the file may be cut off");
                }
            }
        }
        List<Network.Unit> listed = List.copyOf(units.values());
        if (listed.isEmpty()) {
            return Network.NONE;
        }
        NodeSet outside = listed.stream().map(Network.Unit::nodes).reduce(cluster.all(), NodeSet::minus);
        if (!outside.isEmpty()) {
            warnings.add("Nodes that the topology lacks get no job that is placed by it", cluster.hostList(outside));
        }
        ConfLine sized = with("BlockSizes").stream().findFirst().orElse(own.get(0));
        return blocks
                ? sized.at().check(() -> Network.blocks(listed, sizes()))
                : own.get(0).at().check(() -> Network.tree(listed));
    }

    private static Network.Unit unit(ConfLine line, String key, Cluster cluster, Notes warnings) {
        if (key.equals("SwitchName") && !line.has("Nodes", "Switches")) {
            throw new BadInputException(
                    "switch " + line.text(key) + " has neither Nodes nor Switches; the file may be cut off");
        }
        for (String host : hosts(line)) {
            if (cluster.find(host) < 0) {
                warnings.add("Nodes of the topology that the cluster lacks are left out", host);
            }
        }
        NodeSet known = NodeSet.of(hosts(line).stream().mapToInt(cluster::find).filter(node -> node >= 0));
        return new Network.Unit(line.text(key), known, HostList.expand(line.text("Switches")));
    }

    private static List<String> hosts(ConfLine line) {
        return HostList.expand(line.text("Nodes").replace("(null)", ""));
    }

    private List<ConfLine> with(String key) {
        return lines.stream().filter(line -> line.has(key)).toList();
    }

    private List<Integer> sizes() {
        String stated =
                with("BlockSizes").isEmpty() ? "" : with("BlockSizes").get(0).text("BlockSizes");
        Stream<Integer> seen = with("BlockSize").stream().map(line -> SlurmValues.count(line.text("BlockSize")));
        Stream<Integer> listed = SlurmValues.list(stated).stream().map(SlurmValues::count);
        return (stated.isEmpty() ? seen.distinct().sorted() : listed).toList();
    }

    public Stream<String> hosts() {
        return lines.stream()
                .flatMap(line -> line.at().check(() -> hosts(line)).stream())
                .distinct()
                .limit(Limits.NODES)
                .sorted(SlurmValues.HOST_ORDER);
    }
}
