package org.slipway.model.io.slurm;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Limits;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Puts the rows of {@code sinfo} in the words of {@code scontrol}. A node has a row for each of its partitions. */
final class NodeTable {
    private static final Map<String, String> STATES = Entry.pairs(
            "ALLOC=ALLOCATED MIX=MIXED DRNG=DRAINING FAILG=FAILING UNK=UNKNOWN FUTR=FUTURE COMP=COMPLETING");
    private static final Map<String, String> COLUMNS =
            Entry.pairs("CPUTot=cpus RealMemory=memory TmpDisk=tmpdisk Weight=weight");

    private NodeTable() {}

    static void read(SlurmTable table, Listings listings) {
        Map<String, Entry> nodes = new LinkedHashMap<>();
        Map<String, Map<String, String>> partitions = new LinkedHashMap<>();
        table.forEachRow(row -> {
            String hosts = row.text("nodelist", "hostnames");
            List<String> names = HostList.expand(hosts);
            Map<String, String> node = node(row, Math.max(1, names.size()));
            names.forEach(name -> nodes.putIfAbsent(
                    name,
                    new Entry(
                            table.source().name(), row.line(), "NodeName=" + name, Entry.Origin.TABLE, List.of(node))));
            Limits.check(nodes.size(), Limits.NODES, "nodes");
            if (!row.text("partition").isEmpty()) {
                Map<String, String> partition =
                        partitions.computeIfAbsent(row.text("partition").replace("*", ""), name -> new HashMap<>());
                partition.merge("Nodes", hosts, (known, more) -> known + "," + more);
                partition.put("Default", row.text("partition").endsWith("*") ? "YES" : "NO");
                partition.put(
                        "State",
                        row.text("avail").isEmpty() ? "UP" : row.text("avail").toUpperCase(Locale.ROOT));
                partition.put(
                        "MaxTime",
                        row.text("timelimit").isEmpty()
                                ? "UNLIMITED"
                                : Durations.clock(Math.min(Times.YEAR, SlurmValues.limit(row.text("timelimit"))))
                                        .replace("365-00:00:00", "UNLIMITED"));
            }
        });
        nodes.values().stream()
                .sorted(Comparator.comparing(Entry::text, SlurmValues.HOST_ORDER))
                .forEach(node -> listings.add(Entry.Kind.NODE, node));
        partitions.forEach((name, partition) -> listings.add(
                Entry.Kind.PARTITION,
                new Entry(
                        table.source().name(),
                        table.source().linesBefore() + 1,
                        "PartitionName=" + name,
                        Entry.Origin.TABLE,
                        List.of(partition))));
    }

    private static Map<String, String> node(Row row, int count) {
        Map<String, String> node = new HashMap<>();
        // A plus says that some nodes of the row have more.
        COLUMNS.forEach((key, column) -> node.put(key, row.text(column).replace("+", "")));
        String state = row.text("state").toUpperCase(Locale.ROOT);
        String word = state.replaceAll("[^A-Z_+]", "");
        node.put(
                "State",
                STATES.getOrDefault(word, word)
                        + (state.contains("*") ? "*" : "")
                        + (state.contains("~") ? "+POWERED_DOWN" : ""));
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
