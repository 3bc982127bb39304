package org.slipway.model.io.slurm.tables;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.Location;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Puts the rows of {@code sinfo} in the words of {@code scontrol}. A node has a row for each of its partitions. */
public final class NodeTable {
    private static final Map<String, String> STATES = Names.pairs(
            "ALLOC=ALLOCATED MIX=MIXED DRNG=DRAINING FAILG=FAILING UNK=UNKNOWN FUTR=FUTURE COMP=COMPLETING RESV=RESERVED POWRING_DN=POWERING_DOWN POWERED_DN=POWERED_DOWN");
    private static final Map<String, String> COLUMNS = Names.pairs(
            "CPUTot=cpus RealMemory=memory TmpDisk=tmpdisk Weight=weight AllocMem=allocmem GresUsed=gresused");

    private static final Map<String, String> OF_PARTITION = Names.pairs("""
OverSubscribe=oversubscribe PreemptMode=preemptmode PriorityJobFactor=priojobfactor PriorityTier=priotier
DefaultTime=defaulttime AllowGroups=groups MaxCPUsPerNode=maxcpuspernode""");

    private static final Pattern JOB_SIZE = Pattern.compile("(\\d+)(?:-(?:(\\d+)|[a-z]+))?");

    private NodeTable() {}

    public static void read(SlurmTable table, Listings listings) {
        NodeGroups nodes = new NodeGroups();
        Map<String, Map<String, String>> partitions = new LinkedHashMap<>();
        table.forEachRow(row -> {
            String hosts = row.text("nodelist", "hostnames");
            List<String> names = HostList.expand(hosts);
            Map<String, String> node = node(row, Math.max(1, names.size()));
            String[] cores = row.text("cpusaiot").split("/", -1);
            nodes.add(names, node, cores.length == 4 ? SlurmValues.amount(cores[0]) : -1, row.at());
            if (!row.text("partition").isEmpty()) {
                Map<String, String> partition =
                        partitions.computeIfAbsent(row.text("partition").replace("*", ""), name -> new HashMap<>());
                partition.merge("Nodes", hosts, (known, more) -> known + "," + more);
                describe(row, partition);
            }
        });
        nodes.addTo(listings);
        Location header = table.source().at(1);
        partitions.forEach(
                (name, fields) -> listings.add(Stanza.Kind.PARTITION, name, header, Stanza.Origin.TABLE, fields));
    }

    private static void describe(Row row, Map<String, String> partition) {
        partition.put("Default", row.text("partition").endsWith("*") ? "YES" : "NO");
        String avail = row.text("avail").toUpperCase(Locale.ROOT);
        partition.put("State", avail.isEmpty() ? "UP" : avail.replaceFirst("^INACT$", "INACTIVE"));
        long limit = row.text("timelimit").isEmpty() ? Times.FOREVER : SlurmValues.limit(row.text("timelimit"));
        partition.put("MaxTime", limit >= Times.YEAR ? "UNLIMITED" : Durations.clock(limit));
        OF_PARTITION.forEach((key, column) -> partition.put(key, row.text(column)));
        // A narrow column cuts the word short.
        partition.computeIfPresent("OverSubscribe", (key, word) -> word.startsWith("EXCL") ? "EXCLUSIVE" : word);
        Matcher sizes = JOB_SIZE.matcher(row.text("jobsize"));
        if (sizes.matches()) {
            partition.put("MinNodes", sizes.group(1));
            partition.put(
                    "MaxNodes",
                    sizes.group(2) != null
                            ? sizes.group(2)
                            : row.text("jobsize").contains("-") ? "" : sizes.group(1));
        }
        partition
                .entrySet()
                .removeIf(field -> field.getValue().isEmpty() && !field.getKey().equals("Nodes"));
    }

    private static Map<String, String> node(Row row, int count) {
        Map<String, String> node = new HashMap<>();
        // A plus says that some nodes of the row have more.
        COLUMNS.forEach((key, column) -> node.put(key, row.text(column).replace("+", "")));
        String state = row.text("statecomplete", "state").toUpperCase(Locale.ROOT);
        String word = state.replaceAll("[^A-Z_+]", "");
        String marks = (state.contains("*") ? "*" : "") + (state.contains("~") ? "+POWERED_DOWN" : "");
        node.put("State", STATES.getOrDefault(word, word) + marks);
        node.put("Features", row.text("activefeatures", "availfeatures", "features"));
        node.put("Gres", row.text("gres"));
        node.put("Reason", row.text("reason").equals("none") ? "" : row.text("reason"));
        String[] cores = row.text("cpusaiot").split("/", -1);
        if (cores.length == 4) {

            node.put("CPUTot", Integer.toString(SlurmValues.count(cores[3]) / count));
        }
        node.values().removeIf(String::isEmpty);
        return node;
    }
}
