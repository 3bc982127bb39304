package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** Makes the cluster and its advance reservations of the listings of nodes, partitions, licences and reservations. */
public final class SlurmMachine {

    private final Listings listings;
    private final SlurmConfig config;
    private final NodeSet.Builder rebooting = new NodeSet.Builder();
    private final Map<Integer, BitSet> specialised = new HashMap<>();
    private final Map<Integer, Integer> unseenThreads = new HashMap<>();

    /** Of each resource that is not used up, how much each node has. */
    private final Map<Resource, Map<Integer, Long>> unconsumed = new HashMap<>();

    private boolean knowsThreads;
    private @Nullable Node previous;
    private final SlurmPower power;
    private final MachineRemarks remarks;
    private final Notes warnings;
    private final Notes notModelled;
    private final Map<String, NodeSet.Builder> partitionsOfNodes = new LinkedHashMap<>();

    private final List<Integer> allocatedCores = new ArrayList<>();
    private final Map<Integer, Integer> failedParts = new HashMap<>();

    public SlurmMachine(Listings listings, SlurmConfig config, Notes warnings, Notes notModelled) {
        this.listings = listings;
        this.config = config;
        this.warnings = warnings;
        this.notModelled = notModelled;
        power = new SlurmPower(listings, config);
        remarks = new MachineRemarks(notModelled);
    }

    public Cluster cluster(String name) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        listings.of(Stanza.Kind.NODE).forEach(fields -> {
            Node node = sharingParts(fields.at().check(() -> node(fields)));
            if (nodes.putIfAbsent(node.name(), node) != null) {
                throw fields.at().bad("node " + node.name() + " is listed twice; open one capture at a time");
            }
            allocatedCores.add(allocated(fields));
            if (failedCards(fields) > 0) {
                failedParts.put(nodes.size() - 1, -1 << (Wiring.PARTS - 2 * failedCards(fields)));
                warnings.add(
                        "Slurm does not print which node cards have failed, so the last are taken to have, on",
                        node.name());
            }
            noteRarities(fields, nodes.size() - 1);
            remarks.node(fields, node.state() == Node.State.UP && !awaitsReboot(fields));

            for (String partition : SlurmValues.list(fields.text("Partitions"))) {
                partitionsOfNodes
                        .computeIfAbsent(partition, key -> new NodeSet.Builder())
                        .add(nodes.size() - 1);
            }
        });
        Cluster bare = Cluster.of(name, List.copyOf(nodes.values()));
        listings.of(Stanza.Kind.PARTITION).forEach(remarks::partition);
        listings.of(Stanza.Kind.LICENCE).forEach(remarks::licence);
        Map<String, Integer> licences = new HashMap<>();
        listings.of(Stanza.Kind.LICENCE)
                .forEach(fields ->
                        licences.put(fields.text("LicenseName"), fields.required("Total", SlurmValues::count)));
        return Cluster.of(
                name,
                bare.nodes(),
                new SlurmPartitions(listings, config, warnings, notModelled).read(bare, partitionsOfNodes),
                licences);
    }

    /** Where a table gives only the state, a mixed node is taken to have one core in use. */
    static int allocated(Fields node) {
        String state = node.text("State");
        boolean full = state.startsWith("ALLOCATED") || state.startsWith("DRAINING");
        return node.count("CPUAlloc", full ? node.count("CPUTot", 1) : state.startsWith("MIXED") ? 1 : 0);
    }

    /** The cores that each node itself reports as allocated. */
    public int[] allocatedCores() {
        return allocatedCores.stream().mapToInt(Integer::intValue).toArray();
    }

    int[] allocatedGpus() {
        return listings.of(Stanza.Kind.NODE)
                .mapToInt(node -> Math.max(
                        node.read("GresUsed", SlurmValues::gpus),
                        node.read("AllocTRES", tres -> SlurmValues.firstCount(SlurmValues.tres(tres, "gres/gpu")))))
                .toArray();
    }

    /** Whether the nodes are listed with their sockets, and so with how Slurm counts their threads. */
    boolean knowsThreads() {
        return knowsThreads;
    }

    /** Of a Blue Gene's midplanes. */
    public Map<Integer, Integer> failedParts() {
        return failedParts;
    }

    private static int failedCards(Fields node) {
        long cores = Math.max(1, node.count("CPUTot", 1));
        return (int) (Times.ceiling(Math.min(cores, node.count("CPUErr", 0)) * (Wiring.PARTS / 2), cores) / cores);
    }

    /** The nodes that will reboot once they are empty, and then take jobs again. */
    public NodeSet rebooting() {
        return rebooting.build();
    }

    /** The CPUs of a node that are kept for the system, by Slurm's numbers. */
    BitSet specialised(int node) {
        return specialised.getOrDefault(node, new BitSet());
    }

    /** How many of the numbers in a job's {@code CPU_IDs} stand for one of a node's CPUs. */
    int idsPerCpu(int node) {
        return unseenThreads.getOrDefault(node, 1);
    }

    /** The nodes with so much of a resource that is not used up; null if it is an ordinary one. */
    @Nullable
    NodeSet having(Resource kind, long amount) {
        Map<Integer, Long> byNode = unconsumed.get(kind);
        return byNode == null
                ? null
                : NodeSet.of(byNode.keySet().stream()
                        .filter(node -> byNode.getOrDefault(node, 0L) >= amount)
                        .mapToInt(node -> node)
                        .sorted());
    }

    ListedNodes listed(Cluster cluster) {
        return new ListedNodes(cluster, warnings);
    }

    SlurmConfig config() {
        return config;
    }

    private void noteRarities(Fields fields, int node) {
        knowsThreads |= fields.lists("Sockets");
        if (awaitsReboot(fields)) {
            rebooting.add(node);
        }
        if (SlurmLayouts.threads(fields) < fields.count("ThreadsPerCore", 1)) {
            unseenThreads.put(node, fields.count("ThreadsPerCore", 1));
        }
        if (!fields.text("CPUSpecList").isEmpty()) {
            specialised.put(node, SlurmLayouts.specialised(fields));
        }
        Resources lasting = GenericResources.amounts(
                fields.read("Gres", GenericResources::items).stream().filter(item -> !item.consumed()));
        lasting.kinds().stream()
                .filter(kind -> lasting.get(kind) > 0)
                .forEach(kind -> unconsumed
                        .computeIfAbsent(kind, first -> new HashMap<>())
                        .put(node, lasting.get(kind)));
    }

    /** Drained or down only for a reboot, after which it is to resume. */
    private static boolean awaitsReboot(Fields node) {
        String state = node.text("State");
        return (state.contains("REBOOT_ISSUED") || (state.contains("REBOOT") && state.contains("DRAIN")))
                && (node.text("NextState").equals("RESUME")
                        || (node.text("NextState").isEmpty()
                                && node.text("Reason").startsWith("Reboot ASAP")));
    }

    /** Those that give every job whole nodes. */
    Set<String> exclusivePartitions() {
        return listings.of(Stanza.Kind.PARTITION)
                .filter(SlurmJobRules::exclusive)
                .map(fields -> fields.text("PartitionName"))
                .collect(Collectors.toSet());
    }

    /** Most nodes are like the one before. With its parts they take less memory, and a pass over them less time. */
    private Node sharingParts(Node node) {
        previous = previous != null && node.isLike(previous) ? previous.renamed(node.name()) : node;
        return previous;
    }

    private Node node(Fields fields) {
        String name = fields.text("NodeName");
        int cores = fields.required(fields.key("CPUEfctv", "CPUTot"), SlurmValues::count);
        long memory = fields.required("RealMemory", Memory::parse) - fields.read("MemSpecLimit", Memory::parse, 0L);
        Resources devices = GenericResources.amounts(
                fields.read("Gres", GenericResources::items).stream().filter(GenericResources.Item::consumed));
        Function<String, Node.State> reported =
                text -> SlurmValues.nodeState(failedCards(fields) > 0 ? text.replace("ERROR", "MIXED") : text);
        Node.State state = cores == 0
                ? Node.State.DOWN
                : awaitsReboot(fields) ? Node.State.UP : fields.required("State", reported);
        Resources size = devices.with(Resource.CORES, Math.max(1, cores)).with(Resource.MEMORY, memory);
        NodeLayout layout = SlurmLayouts.of(fields, size.cores(), config.selects("CR_SOCKET"));
        String features = fields.text(fields.key("ActiveFeatures", "AvailableFeatures", "Features"));
        int weight = (int) Math.min(Integer.MAX_VALUE, fields.read("Weight", SlurmValues::amount, 1L));
        String note = state == Node.State.UP ? "" : fields.text("Reason");
        return new Node(name, size, layout, SlurmValues.list(features), weight, state, note, power.of(fields));
    }

    public List<AdvanceReservation> reservations(Cluster cluster) {
        return listings.of(Stanza.Kind.RESERVATION)
                .map(fields -> fields.at().check(() -> reservation(fields, cluster)))
                .toList();
    }

    private AdvanceReservation reservation(Fields fields, Cluster cluster) {
        String name = fields.text("ReservationName");
        NodeSet nodes = fields.required(fields.key("Midplanes", "Nodes"), new ListedNodes(cluster, warnings)::named);
        List<String> flags = fields.required("Flags", SlurmValues::list);
        AdvanceReservation.Repeat repeat = Stream.of(AdvanceReservation.Repeat.values())
                .filter(one -> flags.contains(one.name()))
                .findFirst()
                .orElse(AdvanceReservation.Repeat.NEVER);
        Set<AdvanceReservation.Flag> known = Stream.of(AdvanceReservation.Flag.values())
                .filter(flag -> flags.contains(flag.name()))
                .collect(Collectors.toSet());
        boolean magnetic = known.contains(AdvanceReservation.Flag.MAGNETIC);
        remarks.reservation(fields);
        long start = fields.required("StartTime", TimeBase.CALENDAR::parse);
        long end = fields.required("EndTime", TimeBase.CALENDAR::parse);
        List<String> users = SlurmValues.list(magnetic ? fields.text("Users") : "");
        List<String> accounts = SlurmValues.list(magnetic ? fields.text("Accounts") : "");
        AdvanceReservation.Terms terms = new AdvanceReservation.Terms(known, users, accounts, List.of());
        return new AdvanceReservation(name, start, end, nodes, flags.contains("MAINT"), repeat, terms, Times.NONE);
    }
}
