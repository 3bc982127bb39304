package org.slipway.model.io.slurm.tables;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.Location;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Puts the rows of {@code sinfo} in the words of {@code scontrol}. A node has a row for each of its partitions. */
public final class NodeTable {
    private static final Map<String, String> STATES = Names.pairs(
            "ALLOC=ALLOCATED MIX=MIXED DRNG=DRAINING FAILG=FAILING UNK=UNKNOWN FUTR=FUTURE COMP=COMPLETING");
    private static final Map<String, String> COLUMNS =
            Names.pairs("CPUTot=cpus RealMemory=memory TmpDisk=tmpdisk Weight=weight");

    private NodeTable() {}

    public static void read(SlurmTable table, Listings listings) {
        Map<String, Stanza> nodes = new LinkedHashMap<>();
        Map<String, Map<String, String>> partitions = new LinkedHashMap<>();
        table.forEachRow(row -> {
            String hosts = row.text("nodelist", "hostnames");
            List<String> names = HostList.expand(hosts);
            Map<String, String> node = node(row, Math.max(1, names.size()));
            names.forEach(name ->
                    nodes.putIfAbsent(name, Stanza.Kind.NODE.stanza(name, row.at(), Stanza.Origin.TABLE, node)));
            Limits.check(nodes.size(), Limits.NODES, "nodes");
            if (!row.text("partition").isEmpty()) {
                Map<String, String> partition =
                        partitions.computeIfAbsent(row.text("partition").replace("*", ""), name -> new HashMap<>());
                partition.merge("Nodes", hosts, (known, more) -> known + "," + more);
                partition.put("Default", row.text("partition").endsWith("*") ? "YES" : "NO");
                String avail = row.text("avail").toUpperCase(Locale.ROOT);
                partition.put("State", avail.isEmpty() ? "UP" : avail);
                long limit = row.text("timelimit").isEmpty() ? Times.FOREVER : SlurmValues.limit(row.text("timelimit"));
                partition.put("MaxTime", limit >= Times.YEAR ? "UNLIMITED" : Durations.clock(limit));
            }
        });
        nodes.values().stream()
                .sorted(Comparator.comparing(Stanza::text, SlurmValues.HOST_ORDER))
                .forEach(node -> listings.add(Stanza.Kind.NODE, node));
        Location header = table.source().at(1);
        partitions.forEach(
                (name, fields) -> listings.add(Stanza.Kind.PARTITION, name, header, Stanza.Origin.TABLE, fields));
    }

    private static Map<String, String> node(Row row, int count) {
        Map<String, String> node = new HashMap<>();
        // A plus says that some nodes of the row have more.
        COLUMNS.forEach((key, column) -> node.put(key, row.text(column).replace("+", "")));
        String state = row.text("state").toUpperCase(Locale.ROOT);
        String word = state.replaceAll("[^A-Z_+]", "");
        String marks = (state.contains("*") ? "*" : "") + (state.contains("~") ? "+POWERED_DOWN" : "");
        node.put("State", STATES.getOrDefault(word, word) + marks);
        node.put("Features", row.text("activefeatures", "availfeatures", "features"));
        node.put("Gres", row.text("gres"));
        node.put("Reason", row.text("reason").equals("none") ? "" : row.text("reason"));
        String[] cores = row.text("cpusaiot").split("/", -1);
        if (cores.length == 4) {
            node.put("CPUAlloc", Integer.toString(SlurmValues.count(cores[0]) / count));
            node.put("CPUTot", Integer.toString(SlurmValues.count(cores[3]) / count));
        }
        node.values().removeIf(String::isEmpty);
        return node;
    }
}
