package org.slipway.model.io.slurm.snapshot;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;

/** Reads what running jobs hold of each node, or works it out where the listing was made without {@code -d}. */
final class SlurmAllocations {
    private static final Pattern DETAIL =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=(\\S+) Mem=(\\d+)(?: GRES(?:_IDX)?=(\\S*))?");

    private final Cluster cluster;
    private final boolean shared;
    private final Notes warnings;
    /** Of the cores that each node reports as allocated, those that no job read so far holds. */
    private final int[] unexplained;

    private final CoreSpread spread;
    private final Map<String, Allocation> known = new HashMap<>();

    SlurmAllocations(Cluster cluster, Policy policy, int[] allocatedCores, Notes warnings) {
        this.cluster = cluster;
        this.shared = policy.get(Settings.SHARE_NODES);
        this.unexplained = allocatedCores;
        this.warnings = warnings;
        spread = new CoreSpread(unexplained);
    }

    /** Hears of every running job, before {@link #settle}. */
    void note(Fields job, Request request, NodeSet nodes) {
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
            for (Allocation.Share share : certain.get().shares()) {
                share.nodes().forEach(node -> unexplained[node] -= share.each().cores());
            }
        } else {
            warnings.add("Without 'scontrol -d show jobs', the cores per node are estimated for jobs", id);
            spread.claim(id, nodes, request.cores());
        }
    }

    void settle() {
        spread.settle();
    }

    Allocation of(String id, Request request, NodeSet nodes) {
        return Objects.requireNonNullElseGet(
                known.get(id), () -> sized(request, nodes, node -> spread.cores(id, node)));
    }

    private Optional<Allocation> detailed(Fields job) {
        List<Allocation.Share> shares =
                DETAIL.matcher(job.stanza().text()).results().map(this::share).toList();
        return shares.isEmpty() ? Optional.empty() : Optional.of(Allocation.of(shares));
    }

    private Allocation.Share share(MatchResult line) {
        NodeSet nodes = cluster.named(line.group(1));
        String gres = requireNonNullElse(line.group(4), "");
        return new Allocation.Share(nodes, new Resources(ids(line.group(2)), Memory.parse(line.group(3)), gpus(gres)));
    }

    private static int gpus(String gres) {
        int byIndex = Patterns.all("gpu[^(,]*\\(IDX:([\\d,-]+)\\)", gres)
                .mapToInt(indices -> ids(indices.group(1)))
                .sum();
        return byIndex > 0 ? byIndex : SlurmValues.gpus(gres);
    }

    private static int ids(String ranges) {
        return HostList.expand("[" + ranges + "]").size();
    }

    private Allocation sized(Request request, NodeSet nodes, IntUnaryOperator cores) {
        NodeNeed need = request.need();
        return Allocation.of(nodes, node -> {
            int share = cores.applyAsInt(node);
            Resources size = cluster.node(node).size();
            return new Resources(share, Math.min(size.memoryMb(), need.amountFor(Resource.MEMORY, share, size)), (int)
                    need.amountFor(Resource.GPUS, share));
        });
    }
}
