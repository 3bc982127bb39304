package org.slipway.model.format.slurm;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Memory;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Resources;
import org.slipway.model.format.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.NodeNeed;
import org.slipway.model.workload.Request;

/** Reads what running jobs hold of each node, or works it out where the listing was made without {@code -d}. */
final class SlurmAllocations {
    private static final Pattern DETAIL =
            Pattern.compile("\\sNodes=(\\S+) CPU_IDs=(\\S+) Mem=(\\d+)(?: GRES(?:_IDX)?=(\\S*))?");
    private static final Pattern GPU_INDICES = Pattern.compile("gpu[^(,]*\\(IDX:([\\d,-]+)\\)");

    private final Cluster cluster;
    private final boolean shared;
    private final Notes warnings;
    /** Of the cores that each node reports as allocated, those that no job read so far holds. */
    private final int[] unexplained;

    SlurmAllocations(Cluster cluster, Policy policy, int[] allocatedCores, Notes warnings) {
        this.cluster = cluster;
        this.shared = policy.get(Settings.SHARE_NODES);
        this.unexplained = allocatedCores;
        this.warnings = warnings;
    }

    /** Jobs on fewer nodes must be read first: what they leave tells how the wider ones are spread. */
    Allocation read(Fields job, Request request, NodeSet nodes) {
        Allocation allocation = !shared || request.perNode().exclusive()
                ? Allocation.whole(nodes, cluster)
                : detailed(job).orElseGet(() -> spread(job, request, nodes));
        allocation
                .shares()
                .forEach(share -> share.nodes()
                        .forEach(node -> unexplained[node] -= share.each().cores()));
        return allocation;
    }

    private Optional<Allocation> detailed(Fields job) {
        List<Allocation.Share> shares = DETAIL.matcher(job.entry().text())
                .results()
                .map(line -> new Allocation.Share(
                        cluster.named(line.group(1)),
                        new Resources(
                                ids(line.group(2)),
                                Memory.parse(line.group(3)),
                                gpus(requireNonNullElse(line.group(4), "")))))
                .toList();
        return shares.isEmpty() ? Optional.empty() : Optional.of(Allocation.of(shares));
    }

    private static int gpus(String gres) {
        int byIndex = GPU_INDICES
                .matcher(gres)
                .results()
                .mapToInt(indices -> ids(indices.group(1)))
                .sum();
        return byIndex > 0 ? byIndex : SlurmValues.gpus(gres);
    }

    private static int ids(String ranges) {
        return HostList.expand("[" + ranges + "]").size();
    }

    private Allocation spread(Fields job, Request request, NodeSet nodes) {
        if (nodes.size() > 1) {
            warnings.add(
                    "Without 'scontrol -d show jobs', the cores per node are estimated for jobs", job.text("JobId"));
        }
        int[] members = nodes.stream().toArray();
        int[] cores = new int[members.length];
        Arrays.fill(cores, 1);
        int left = request.cores() - members.length;
        for (boolean gave = true; gave && left > 0; ) {
            gave = false;
            int step = Math.max(1, left / members.length);
            for (int i = 0; i < members.length && left > 0; i++) {
                int room = members.length == 1 ? cluster.node(members[i]).size().cores() : unexplained[members[i]];
                if (cores[i] < room) {
                    int given = Math.min(step, room - cores[i]);
                    cores[i] += given;
                    left -= given;
                    gave = true;
                }
            }
        }
        NodeNeed need = request.perNode();
        return Allocation.of(nodes, node -> {
            int share = cores[Arrays.binarySearch(members, node)];
            Resources size = cluster.node(node).size();
            return new Resources(share, Math.min(size.memoryMb(), need.memoryFor(share, size)), need.gpusFor(share));
        });
    }
}
