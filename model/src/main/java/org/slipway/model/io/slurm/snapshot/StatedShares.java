package org.slipway.model.io.slurm.snapshot;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.resource.Memory;

/** What a running job's own record says that it holds of each of its hosts: cores, megabytes and GPUs. */
final class StatedShares {
    private StatedShares() {}

    /** Where the listing was made without {@code -d}, its totals are dealt out evenly. {@code least} is of each node. */
    static Map<String, long[]> of(Fields job, long[] least) {
        Map<String, long[]> shares = new LinkedHashMap<>();
        List<MatchResult> lines =
                ListedShares.DETAIL.matcher(job.stanza().text()).results().toList();
        int threads = ListedShares.idsPerCpu(job, lines);
        for (MatchResult line : lines) {
            long[] share = {
                GenericResources.numbers(line.group(2)).size() / threads,
                Memory.parse(line.group(3)),
                SlurmValues.gpus(Objects.requireNonNullElse(line.group(4), ""))
            };
            HostList.expand(line.group(1)).forEach(host -> shares.put(host, share));
        }
        List<String> hosts = job.read("NodeList", HostList::expand);
        String tres = job.text(job.key("AllocTRES", "TRES"));
        String memory = SlurmValues.tres(tres, "mem");
        long cores = Math.max(hosts.size(), ImpliedNodes.least(job, "NumCPUs"));
        // The numbers count threads on some nodes and cores on others.
        if (job.lists("NumCPUs")
                && shares.values().stream().mapToLong(share -> share[0]).sum() != cores) {
            shares.clear();
        }
        long megabytes = memory.isEmpty() ? 0 : Memory.parse(memory);
        long gpus = SlurmValues.firstCount(SlurmValues.tres(tres, "gres/gpu"));
        for (int i = 0; i < hosts.size(); i++) {
            shares.putIfAbsent(hosts.get(i), new long[] {
                job.lists("NumCPUs") ? part(cores, hosts.size(), i) : least[0],
                Math.max(least[1], part(megabytes, hosts.size(), 0)),
                gpus > 0 ? part(gpus, hosts.size(), i) : least[2]
            });
        }
        return shares;
    }

    private static long part(long total, int parts, int index) {
        return total / parts + (index < total % parts ? 1 : 0);
    }
}
