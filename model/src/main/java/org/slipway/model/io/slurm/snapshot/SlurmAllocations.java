package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Finds what running jobs hold of each node, and works it out where the listing was made without {@code -d}. */
final class SlurmAllocations {

    /** A job on several nodes whose shares are not listed, with the GPUs that it has in all if it asked for them so. */
    private record Estimated(String id, Request request, NodeSet nodes, int gpus) {}

    private final Cluster cluster;
    private final boolean shared;
    private final Notes warnings;

    /** Of the cores that each node reports as allocated, those that no job read so far holds. */
    private final int[] unexplained;

    private final SlurmMachine machine;
    private final ListedShares listed;
    private final CoreSpread spread;
    private final Map<String, Allocation> known = new HashMap<>();
    private final List<Estimated> estimated = new ArrayList<>();

    SlurmAllocations(Cluster cluster, Policy policy, SlurmMachine machine, Notes warnings) {
        this.machine = machine;
        listed = new ListedShares(cluster, machine);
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
        Optional<Allocation> certain = whole ? Optional.of(Allocation.whole(nodes, cluster)) : listed.of(job);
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

    private Allocation sized(Request request, NodeSet nodes, IntUnaryOperator cores) {
        NodeNeed need = request.need();
        return Allocation.of(nodes, node -> {
            int share = cores.applyAsInt(node);
            Resources size = cluster.node(node).size();
            Resources held = need.shareFor(share, size);
            return listed.on(node, held.with(Resource.MEMORY, Math.min(size.memoryMb(), held.memoryMb())));
        });
    }
}
