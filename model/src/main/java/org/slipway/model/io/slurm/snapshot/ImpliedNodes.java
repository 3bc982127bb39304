package org.slipway.model.io.slurm.snapshot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.JobPhase;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Times;

/** Stands in for what no listing says of the nodes: those that jobs and partitions name, each large enough for its jobs. */
final class ImpliedNodes {
    private final Set<String> hosts = new TreeSet<>(SlurmValues.HOST_ORDER);
    private final Set<String> features = new TreeSet<>();
    private final Set<String> partitions = new TreeSet<>();
    private final Map<String, long[]> held = new HashMap<>();

    /** The hosts that a job has to itself, which are therefore just as large as its share. */
    private final Map<String, long[]> whole = new HashMap<>();

    private long cores = 1;
    private long memory = 1;
    private long disk;
    private long gpus;
    private long nodes = 1;
    private long unplaced;
    private String gpuType = "";

    void take(Fields job) {
        Stream.of("NodeList", "ReqNodeList", "ExcNodeList", "SchedNodeList").forEach(key -> name(job, key));
        Patterns.all("(?<![*\\w.-])[\\w.-]+", job.text("Features")).forEach(name -> features.add(name.group()));
        partitions.addAll(SlurmValues.list(job.text("Partition")));
        int own = Math.max(1, least(job, "NumNodes"));
        long each = Times.ceiling(Math.max(least(job, "NumCPUs"), (long) own * job.count("MinCPUsNode", 1)), own) / own;
        String gres = job.key("TresPerNode", "Gres", "TresPerJob");
        long[] need = {
            each,
            Math.max(job.read("MinMemoryNode", Memory::parse, 0L), each * job.read("MinMemoryCPU", Memory::parse, 0L)),
            job.read(gres, SlurmValues::gpus)
        };
        nodes = Math.max(nodes, own);
        job.at().run(() -> Limits.check(nodes, Limits.NODES, "nodes"));
        disk = Math.max(disk, job.read("MinTmpDiskNode", Memory::parse, 0L));
        gpuType = gpuType.isEmpty() ? job.read(gres, SlurmValues::gpuType) : gpuType;
        fit(need);
        if (JobPhase.of(job) == JobPhase.RUNNING) {
            unplaced += job.text("NodeList").isEmpty() ? own : 0;
            Map<String, long[]> shares = job.at().check(() -> StatedShares.of(job, need));
            shares.forEach((host, share) ->
                    fit(held.merge(host, share, (a, b) -> new long[] {a[0] + b[0], a[1] + b[1], a[2] + b[2]})));
            boolean alone = job.lists("Exclusive")
                    ? job.text("Exclusive").equals("NODE")
                    : job.text(job.key("OverSubscribe", "Shared")).matches("NO|0");
            if (alone && job.lists("NumCPUs")) {
                whole.putAll(shares);
            }
        }
    }

    private void fit(long[] need) {
        cores = Math.max(cores, need[0]);
        memory = Math.max(memory, need[1]);
        gpus = Math.max(gpus, need[2]);
    }

    void name(Fields record, String key) {
        List<String> named = record.text(key).equals("ALL") ? List.of() : record.read(key, HostList::expand);
        record.at().run(() -> {
            Limits.check(named.size(), Limits.NODES, "nodes");
            hosts.addAll(named);
            Limits.check(hosts.size(), Limits.NODES, "nodes");
        });
    }

    /** Those that are named and, if the machine is {@code all} to be made up, enough more for every job. */
    Set<String> hosts(boolean all) {
        long wanted = all ? Math.min(Limits.NODES, Math.max(nodes, held.size() + unplaced)) : 0;
        for (int number = 1; hosts.size() < wanted; number++) {
            hosts.add("unlisted" + number);
        }
        return hosts;
    }

    List<String> inUse() {
        return hosts.stream().filter(held::containsKey).toList();
    }

    Map<String, String> size() {
        return Names.pairs("CPUTot=" + cores + " RealMemory=" + memory + " TmpDisk=" + disk + " State=IDLE");
    }

    /** What comes before the {@link #size} and the {@link #traits} that do for any host. */
    Map<String, String> ownSize(String host) {
        long[] share = whole.get(host);
        return share == null
                ? Map.of()
                : Map.of("CPUTot", Long.toString(Math.max(1, share[0])), "Gres", gres(share[2]));
    }

    private String gres(long count) {
        return "gpu:" + (gpuType.isEmpty() ? "" : gpuType + ":") + count;
    }

    Map<String, String> traits() {
        return Map.of("Gres", gres(gpus), "Features", String.join(",", features));
    }

    Map<String, String> membership() {
        return Map.of("Partitions", String.join(",", partitions));
    }

    static int least(Fields job, String key) {
        return job.read(key, text -> SlurmValues.count(text.split("[-,:]", -1)[0]), 1);
    }
}
