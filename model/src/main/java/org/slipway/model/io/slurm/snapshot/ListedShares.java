package org.slipway.model.io.slurm.snapshot;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.snapshot.GenericResources.Item;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** Reads the lines in which {@code scontrol -d} says what a running job holds of each node. */
final class ListedShares {
    private static final int MOST_THREADS = 8;

    static final Pattern DETAIL =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=(\\S+) Mem=(\\d+)(?: (?:GRES|GRES_IDX)=(\\S*))?");

    private final Cluster cluster;
    private final SlurmMachine machine;
    private final NodeSet shareCores;

    ListedShares(Cluster cluster, SlurmMachine machine) {
        this.cluster = cluster;
        this.machine = machine;
        shareCores = cluster.partitions().stream()
                .filter(Partition::coresOverlap)
                .map(Partition::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
    }

    Optional<Allocation> of(Fields job) {
        List<MatchResult> lines = DETAIL.matcher(job.stanza().text()).results().toList();
        int threads = machine.knowsThreads() ? 0 : idsPerCpu(job, lines);
        List<Allocation.Share> shares =
                lines.stream().flatMap(line -> shares(line, threads)).toList();
        return shares.isEmpty() ? Optional.empty() : Optional.of(Allocation.of(shares));
    }

    /** Where a node's CPUs are its cores, the numbers still count threads. Without the nodes, the job's total tells. */
    static int idsPerCpu(Fields job, List<MatchResult> lines) {
        long ids = lines.stream()
                .mapToLong(line -> (long) HostList.expand(line.group(1)).size()
                        * GenericResources.numbers(line.group(2)).size())
                .sum();
        return (int) Math.max(1, Math.min(MOST_THREADS, ids / Math.max(1, ImpliedNodes.least(job, "NumCPUs"))));
    }

    private Stream<Allocation.Share> shares(MatchResult line, int threads) {
        NodeSet nodes = cluster.named(line.group(1));
        List<Integer> ids = GenericResources.numbers(line.group(2));
        List<Item> gres = GenericResources.items(requireNonNullElse(line.group(4), ""));
        Resources listed = GenericResources.amounts(gres.stream()).with(Resource.MEMORY, Memory.parse(line.group(3)));

        Map<Allocation.Share, NodeSet.Builder> alike = new LinkedHashMap<>();
        nodes.forEach(node -> {
            int each = threads > 0 ? threads : machine.idsPerCpu(node);
            List<Integer> cpus = each == 1
                    ? ids
                    : ids.stream().map(id -> id / each).distinct().toList();
            boolean seated = cluster.node(node).hasUnlikeDevices() || shareCores.contains(node);
            Allocation.Share share = new Allocation.Share(
                    NodeSet.EMPTY,
                    on(node, listed.with(Resource.CORES, withTheirSockets(node, cpus.size()))),
                    seated ? seats(node, cpus, gres) : null);
            alike.computeIfAbsent(share, first -> new NodeSet.Builder()).add(node);
        });
        return alike.entrySet().stream()
                .map(one -> new Allocation.Share(
                        one.getValue().build(),
                        one.getKey().each(),
                        one.getKey().seats()));
    }

    /** A socket with specialised cores counts as large as the others. */
    private long withTheirSockets(int node, int cpus) {
        Node host = cluster.node(node);
        return host.layout().wholeSockets() && host.layout().specialised() > 0
                ? Math.min(
                        host.size().cores(), Times.ceiling(cpus, host.layout().grain()))
                : cpus;
    }

    /** Without the generic resources that the node does not count, and with the types of the others where it has one. */
    Resources on(int node, Resources held) {
        Resources size = cluster.node(node).size();
        Resources counted =
                Resources.of(held.kinds(), kind -> kind.isGeneric() && size.get(kind) == 0 ? 0 : held.get(kind));
        return cluster.node(node).hasUnlikeDevices()
                        && cluster.node(node).gpuType().isEmpty()
                ? counted
                : counted.typedFrom(size);
    }

    /** Null if the listing does not say which GPUs the job has. */
    private @Nullable Seats seats(int node, List<Integer> cpus, List<Item> gres) {
        BitSet specialised = machine.specialised(node);
        BitSet cores = new BitSet();
        int all = cluster.node(node).size().cores();
        cpus.stream()
                .map(cpu -> cpu - specialised.get(0, cpu).cardinality())
                .filter(core -> core < all)
                .forEach(cores::set);
        List<Integer> gpus = new ArrayList<>();
        Map<Integer, Integer> parts = new HashMap<>();
        for (Item item : gres) {
            if (item.name().equals("gpu") && item.detail().matches("IDX:[\\d,-]+")) {
                gpus.addAll(GenericResources.numbers(item.detail()));
            } else if (item.isPart() && item.detail().matches("[\\d/,]+")) {
                List<String> byGpu = SlurmValues.list(item.detail());
                IntStream.range(0, byGpu.size())
                        .forEach(gpu ->
                                parts.put(gpu, SlurmValues.count(byGpu.get(gpu).split("/", -1)[0])));
            } else if (item.name().equals("gpu") || item.isPart()) {
                return null;
            }
        }
        parts.values().removeIf(count -> count == 0);
        return new Seats(cores, gpus, parts);
    }
}
