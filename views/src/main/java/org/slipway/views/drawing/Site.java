package org.slipway.views.drawing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;

/** What the views derive from a snapshot once, and keep across its what-ifs: groups, racks and colours. */
public final class Site {
    /** Up to this many nodes, the chart opens on a row for each. */
    private static final int SMALL = 128;

    private static final int MOST_RACKS = 64;

    private final Snapshot snapshot;
    private final Cluster cluster;
    private final boolean named;
    private final List<Group> groups = new ArrayList<>();
    private final List<Group> racks = new ArrayList<>();
    private final Map<Colouring.By, Colouring> colourings = new ConcurrentHashMap<>();

    public Site(Snapshot snapshot) {
        this(snapshot, snapshot.cluster());
    }

    private Site(Snapshot snapshot, Cluster cluster) {
        this.snapshot = snapshot;
        this.cluster = cluster;
        int rackSize = cluster.size() <= 64 ? 8 : cluster.size() <= SMALL ? 16 : 32;
        while (cluster.size() > rackSize * MOST_RACKS) {
            rackSize *= 2;
        }
        List<Group> real = Racks.of(cluster);
        racks.addAll(real);
        named = !real.isEmpty();
        for (Map.Entry<List<String>, NodeSet> members : byPartitions(cluster).entrySet()) {
            List<Group> own = real.isEmpty()
                    ? racks(cluster, members.getValue(), rackSize)
                    : real.stream()
                            .map(rack ->
                                    new Group(rack.label(), rack.nodes().intersection(members.getValue()), List.of()))
                            .filter(rack -> !rack.nodes().isEmpty())
                            .toList();
            racks.addAll(real.isEmpty() ? own : List.of());
            String label = members.getKey().isEmpty() ? "in no partition" : String.join(" + ", members.getKey());
            groups.add(new Group(label, members.getValue(), small() || own.size() == 1 ? List.of() : own));
        }
    }

    /** Nodes with the same partitions form one group, so a node in two is drawn once. The smallest is named first. */
    private static Map<List<String>, NodeSet> byPartitions(Cluster cluster) {
        List<Map.Entry<List<String>, NodeSet>> parts = List.of(Map.entry(List.of(), cluster.all()));
        for (Partition partition : cluster.partitions().stream()
                .sorted(Comparator.comparingInt(one -> one.nodes().size()))
                .toList()) {
            parts = parts.stream()
                    .flatMap(part -> Stream.of(
                            Map.entry(
                                    Stream.concat(part.getKey().stream(), Stream.of(partition.name()))
                                            .toList(),
                                    part.getValue().intersection(partition.nodes())),
                            Map.entry(part.getKey(), part.getValue().minus(partition.nodes()))))
                    .filter(part -> !part.getValue().isEmpty())
                    .toList();
        }
        Map<List<String>, NodeSet> ordered = new LinkedHashMap<>();
        parts.stream()
                .sorted(Comparator.comparingInt(part -> part.getValue().first()))
                .forEach(part -> ordered.merge(part.getKey(), part.getValue(), NodeSet::union));
        return ordered;
    }

    /** Where the real racks are not known: runs of nodes in the cluster's order. A rack that is a quarter full also ends where the names change. */
    private static List<Group> racks(Cluster cluster, NodeSet nodes, int size) {
        List<Group> racks = new ArrayList<>();
        int[] members = nodes.stream().toArray();
        int from = 0;
        for (int to = 1; to <= members.length; to++) {
            if (to == members.length
                    || to - from == size
                    || (to - from >= size / 4
                            && !cluster.prefix(members[to]).equals(cluster.prefix(members[to - 1])))) {
                NodeSet rack = NodeSet.of(Arrays.copyOfRange(members, from, to));
                racks.add(new Group(cluster.hostList(rack), rack, List.of()));
                from = to;
            }
        }
        return racks;
    }

    /** Without any edit. */
    public Snapshot snapshot() {
        return snapshot;
    }

    /** This site, unless edits have added nodes or moved some between partitions. */
    public Site fitting(Cluster edited) {
        return edited.size() == cluster.size()
                        && edited.partitions().stream()
                                .map(Partition::nodes)
                                .toList()
                                .equals(cluster.partitions().stream()
                                        .map(Partition::nodes)
                                        .toList())
                        && edited.node(edited.size() - 1)
                                .name()
                                .equals(cluster.node(cluster.size() - 1).name())
                ? this
                : new Site(snapshot, edited);
    }

    /** The machine that the groups and racks are of. */
    public Cluster cluster() {
        return cluster;
    }

    /** As {@link #hosts} reads them. */
    public List<String> rackNames() {
        return IntStream.range(0, racks.size())
                .mapToObj(place -> "rack "
                        + (named
                                ? racks.get(place).label()
                                : place + 1 + " (" + racks.get(place).label() + ")"))
                .toList();
    }

    /** A host list as it is; or that of {@code rack NAME}, where a number is the one that its name ends in or, with no names, its place. */
    public String hosts(String text) {
        Matcher rack = Pattern.compile("(?i)rack (.+?)( \\(.*\\))?").matcher(text.strip());
        if (!rack.matches()) {
            cluster.someNamed(text.strip());
            return text.strip();
        }
        String wanted = rack.group(1);
        return IntStream.range(0, racks.size())
                .filter(place -> named
                        ? racks.get(place).label().equals(wanted)
                                || racks.get(place)
                                        .label()
                                        .replaceFirst(".*?0*(\\d+)$", "$1")
                                        .equals(wanted)
                        : wanted.equals(Integer.toString(place + 1)))
                .mapToObj(place -> cluster.hostList(racks.get(place).nodes()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "there is no rack " + wanted + "; there are " + Phrases.list(rackNames())));
    }

    public boolean small() {
        return cluster.size() <= SMALL;
    }

    public List<Group> groups() {
        return Collections.unmodifiableList(groups);
    }

    public List<Group> racks() {
        return Collections.unmodifiableList(racks);
    }

    public Colouring colouring(Colouring.By by) {
        return colourings.computeIfAbsent(by, key -> new Colouring(key, snapshot));
    }

    /** What the machine calls a node. */
    public String nodeWord(long count) {
        return snapshot.nodeWord(count);
    }

    public String describeNodes(long count) {
        return snapshot.describeNodes(count);
    }
}
