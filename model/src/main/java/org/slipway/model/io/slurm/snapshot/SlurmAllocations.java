package org.slipway.model.io.slurm.snapshot;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.snapshot.GenericResources.Item;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.Seats;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Reads what running jobs hold of each node, or works it out where the listing was made without {@code -d}. */
final class SlurmAllocations {
    private static final int MOST_THREADS = 8;

    static final Pattern DETAIL =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=(\\S+) Mem=(\\d+)(?: (?:GRES|GRES_IDX)=(\\S*))?");

    /** A job on several nodes whose shares are not listed, with the GPUs that it has in all if it asked for them so. */
    private record Estimated(String id, Request request, NodeSet nodes, int gpus) {}

    private final Cluster cluster;
    private final boolean shared;
    private final Notes warnings;

    /** Of the cores that each node reports as allocated, those that no job read so far holds. */
    private final int[] unexplained;

    private final SlurmMachine machine;
    private final NodeSet shareCores;
    private final CoreSpread spread;
    private final Map<String, Allocation> known = new HashMap<>();
    private final List<Estimated> estimated = new ArrayList<>();

    SlurmAllocations(Cluster cluster, Policy policy, SlurmMachine machine, Notes warnings) {
        this.machine = machine;
        shareCores = cluster.partitions().stream()
                .filter(Partition::coresOverlap)
                .map(Partition::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
        this.cluster = cluster;
        this.shared = policy.get(Settings.SHARE_NODES);
        this.unexplained = machine.allocatedCores();
        this.warnings = warnings;

        spread = new CoreSpread(unexplained);
    }

    /** Hears of every running job, before {@link #settle}. */
    void note(Fields job, Request asked, NodeSet nodes) {
        Request request = withStatedMemory(job, asked);
        String id = job.text("JobId");
        boolean whole = !shared || request.need().exclusive();
        Optional<Allocation> certain = whole ? Optional.of(Allocation.whole(nodes, cluster)) : detailed(job);
        if (certain.isEmpty() && nodes.size() <= 1) {
            IntUnaryOperator cores =
                    node -> Math.min(request.cores(), cluster.node(node).size().cores());
            certain = Optional.of(sized(request, nodes, cores));
        }
        if (certain.isPresent()) {
            known.put(id, certain.get());
            // The nodes no longer count the cores of a job that was suspended by hand.
            for (Allocation.Share share :
                    SlurmTerms.held(job, request, certain.get()).shares()) {
                share.nodes().forEach(node -> unexplained[node] -= share.each().cores());
            }
        } else {
            warnings.add("Without 'scontrol -d show jobs', the cores per node are estimated for jobs", id);
            spread.claim(id, nodes, request.cores());
            boolean inAll =
                    job.read("TresPerNode", SlurmValues::gpus) + job.read("TresPerTask", SlurmValues::gpus) == 0;
            estimated.add(new Estimated(id, request, nodes, inAll ? job.read("TresPerJob", SlurmValues::gpus) : 0));
        }
    }

    /** Memory for each CPU is not given for threads that a job holds and does not use. Its total tells. */
    private static Request withStatedMemory(Fields job, Request request) {
        long total = job.read(
                "AllocTRES", tres -> Memory.parse(StringUtils.defaultIfEmpty(SlurmValues.tres(tres, "mem"), "0")));
        boolean perCore = request.need().perCore().memoryMb() > 0;
        return perCore && total > 0 && total % request.cores() == 0
                ? request.with(request.need().withMemoryPerCore(total / request.cores()))
                : request;
    }

    void settle() {
        spread.settle();
        // What the nodes do not report, or no listing of them does, goes wherever there are cores.
        int[] reported = machine.allocatedCores();
        Arrays.setAll(
                unexplained,
                node -> unexplained[node] + cluster.node(node).size().cores() - reported[node]);
        spread.settle();
        spread.overflow(node -> cluster.node(node).size().cores());
        estimated.forEach(job ->
                known.put(job.id(), sized(job.request(), job.nodes(), node -> spread.cores(job.id(), node))));
        spreadGpus(estimated.stream()
                .filter(job -> job.gpus() >= job.nodes().size())
                .toList());
    }

    /** GPUs that were asked for in all need not be even, and are shared out as the cores are. */
    private void spreadGpus(List<Estimated> jobs) {
        if (jobs.isEmpty()) {
            return;
        }
        int[] reported = machine.allocatedGpus();
        int[] left = reported.clone();
        Set<String> ids = jobs.stream().map(Estimated::id).collect(Collectors.toSet());
        known.entrySet().stream()
                .filter(job -> !ids.contains(job.getKey()))
                .flatMap(job -> job.getValue().shares().stream())
                .forEach(share ->
                        share.nodes().forEach(node -> left[node] -= share.each().gpus()));
        CoreSpread gpus = new CoreSpread(left);
        jobs.forEach(job -> gpus.claim(job.id(), job.nodes(), job.gpus()));
        gpus.settle();
        Arrays.setAll(left, node -> left[node] + cluster.node(node).size().gpus() - reported[node]);
        gpus.settle();
        for (Estimated job : jobs) {
            Allocation even = of(job.id());
            known.put(
                    job.id(), Allocation.of(job.nodes(), node -> withGpus(even.on(node), gpus.cores(job.id(), node))));
        }
    }

    private static Resources withGpus(Resources held, int gpus) {
        return Resources.of(
                held.kinds(), kind -> kind.family() == Resource.GPUS && held.get(kind) > 0 ? gpus : held.get(kind));
    }

    Allocation of(String id) {
        return Objects.requireNonNull(known.get(id));
    }

    private Optional<Allocation> detailed(Fields job) {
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
    private Resources on(int node, Resources held) {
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

    private Allocation sized(Request request, NodeSet nodes, IntUnaryOperator cores) {
        NodeNeed need = request.need();
        return Allocation.of(nodes, node -> {
            int share = cores.applyAsInt(node);
            Resources size = cluster.node(node).size();
            Resources held = need.shareFor(share, size);
            return on(node, held.with(Resource.MEMORY, Math.min(size.memoryMb(), held.memoryMb())));
        });
    }
}
