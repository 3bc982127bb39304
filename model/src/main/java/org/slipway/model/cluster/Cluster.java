package org.slipway.model.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;

/** The machine. A node's place in {@link #nodes()} is its identity everywhere else. */
public final class Cluster {
    private final String name;
    private final List<Node> nodes;
    private final List<Partition> partitions;
    private final @Nullable Torus torus;
    private final Network network;
    private final Map<String, Integer> licences;
    private final Optional<BoxNames> boxNames;

    /** For each kind that has been asked for, the total of the nodes before each. Charts ask at every frame. */
    private final Map<Resource, long[]> runningTotals = new ConcurrentHashMap<>();
    // Built on first use, which a run over a trace never gets to. A race only builds one twice.
    private volatile @Nullable Map<String, Integer> indexByName;
    private volatile @Nullable HostNames hostNames;
    private volatile @Nullable NodeSet up;
    private volatile @Nullable ResourceIndex resources;

    private Cluster(
            String name,
            List<Node> nodes,
            List<Partition> partitions,
            @Nullable Torus torus,
            Network network,
            Map<String, Integer> licences) {
        if (nodes.isEmpty()) {
            throw new BadInputException("a cluster needs at least one node");
        }
        if (torus != null && torus.size() != nodes.size()) {
            throw new BadInputException(
                    "a torus of " + torus.lengths() + " needs " + torus.size() + " midplanes, not " + nodes.size());
        }
        this.name = name;
        this.nodes = List.copyOf(nodes);
        this.partitions = partitions.isEmpty()
                ? List.of(Partition.plain("all", NodeSet.range(0, nodes.size())))
                : List.copyOf(partitions);
        this.torus = torus;
        this.network = network;
        boxNames = torus == null ? Optional.empty() : BoxNames.of(torus, nodes);
        this.licences = Collections.unmodifiableMap(new TreeMap<>(licences));
    }

    /** With no torus and no network. The first partition is the default one. */
    public static Cluster of(String name, List<Node> nodes, List<Partition> partitions, Map<String, Integer> licences) {
        return new Cluster(name, nodes, partitions, null, Network.NONE, licences);
    }

    /** Nodes in one partition, with no torus and no licences. */
    public static Cluster of(String name, List<Node> nodes) {
        return of(name, nodes, List.of(), Map.of());
    }

    public String name() {
        return name;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public Node node(int index) {
        return nodes.get(index);
    }

    public int size() {
        return nodes.size();
    }

    public NodeSet all() {
        return NodeSet.range(0, nodes.size());
    }

    public List<Partition> partitions() {
        return partitions;
    }

    public Optional<Partition> partition(String partitionName) {
        for (Partition one : partitions) {
            if (one.name().equals(partitionName)) {
                return Optional.of(one);
            }
        }
        return Optional.empty();
    }

    public @Nullable Torus torus() {
        return torus;
    }

    public Network network() {
        return network;
    }

    public Cluster withTorus(@Nullable Torus changed) {
        return new Cluster(name, nodes, partitions, changed, network, licences);
    }

    public Cluster withNetwork(Network changed) {
        return new Cluster(name, nodes, partitions, torus, changed, licences);
    }

    /** How many of each licence exist. */
    public Map<String, Integer> licences() {
        return licences;
    }

    public NodeSet where(Predicate<Node> test) {
        NodeSet.Builder found = new NodeSet.Builder();
        for (int i = 0; i < nodes.size(); i++) {
            if (test.test(nodes.get(i))) {
                found.add(i);
            }
        }
        return found.build();
    }

    public NodeSet up() {
        NodeSet known = up;
        if (known == null) {
            known = where(node -> node.state() == Node.State.UP);
            up = known;
        }
        return known;
    }

    /** The standard kinds of resource, and the generic ones that some node has. */
    public ResourceIndex resources() {
        ResourceIndex known = resources;
        if (known == null) {
            known = ResourceIndex.of(nodes.stream().map(Node::size));
            resources = known;
        }
        return known;
    }

    public long total(Resource resource, NodeSet set) {
        long[] before = runningTotals.computeIfAbsent(resource, this::runningTotal);
        long total = 0;
        for (int r = 0; r < set.rangeCount(); r++) {
            total += before[set.to(r)] - before[set.from(r)];
        }
        return total;
    }

    private long[] runningTotal(Resource resource) {
        long[] before = new long[nodes.size() + 1];
        for (int node = 0; node < nodes.size(); node++) {
            before[node + 1] = before[node] + nodes.get(node).size().get(resource);
        }
        return before;
    }

    /** The nodes of a host list, or all of them for {@code ALL}. */
    public NodeSet named(String hostList) {
        if (hostList.isEmpty()) {
            return NodeSet.EMPTY;
        }
        if (hostList.equalsIgnoreCase("ALL") && !index().containsKey(hostList)) {
            return all();
        }
        return NodeSet.of(HostList.expand(hostList).stream().mapToInt(this::indexOf));
    }

    /** The same, for an edit, which must name at least one. */
    public NodeSet someNamed(String hostList) {
        NodeSet found = named(hostList);
        if (found.isEmpty()) {
            throw new BadInputException("name at least one node, or ALL");
        }
        return found;
    }

    /** Those of some hosts that it has. */
    public NodeSet known(Stream<String> hosts) {
        return NodeSet.of(hosts.mapToInt(this::find).filter(node -> node >= 0).toArray());
    }

    public Partition partitionNamed(String partitionName) {
        return partition(partitionName)
                .orElseThrow(
                        () -> new BadInputException("there is no partition " + partitionName + "; the partitions are "
                                + partitions.stream().map(Partition::name).collect(Collectors.joining(", "))));
    }

    public Cluster with(List<Node> newNodes, List<Partition> newPartitions) {
        return new Cluster(name, newNodes, newPartitions, torus, network, licences);
    }

    /** A node's place, or -1 if there is none of that name. */
    public int find(String host) {
        return index().getOrDefault(host, -1);
    }

    private int indexOf(String host) {
        Integer found = index().get(host);
        if (found == null) {
            throw new BadInputException("there is no node " + host + " in the list of nodes");
        }
        return found;
    }

    public String hostList(NodeSet set) {
        return boxNames.map(boxes -> boxes.format(set)).orElseGet(() -> hostRanges(set));
    }

    /** A host list with no boxes, so that it keeps the cluster's order. */
    public String hostRanges(NodeSet set) {
        return names().format(set);
    }

    /** A node's name without its trailing number. */
    public String prefix(int node) {
        return names().prefix(node);
    }

    public Cluster withNodes(NodeSet changed, UnaryOperator<Node> change) {
        List<Node> copy = new ArrayList<>(nodes);
        changed.forEach(i -> copy.set(i, change.apply(copy.get(i))));
        return new Cluster(name, copy, partitions, torus, network, licences);
    }

    private Map<String, Integer> index() {
        Map<String, Integer> index = indexByName;
        if (index == null) {
            index = new HashMap<>();
            for (int i = 0; i < nodes.size(); i++) {
                index.put(nodes.get(i).name(), i);
            }
            indexByName = index;
        }
        return index;
    }

    private HostNames names() {
        HostNames names = hostNames;
        if (names == null) {
            names = new HostNames(nodes);
            hostNames = names;
        }
        return names;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cluster that
                && name.equals(that.name)
                && nodes.equals(that.nodes)
                && partitions.equals(that.partitions)
                && Objects.equals(torus, that.torus)
                && network.equals(that.network)
                && licences.equals(that.licences);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, nodes.size(), partitions);
    }
}
