package org.slipway.model.format.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Memory;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.format.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.NodeNeed;
import org.slipway.model.workload.Request;

/** Reads what a job asks for, and lists the parts of that which are not modelled. */
final class SlurmRequests {
    /** Job fields that affect scheduling, with the values at which they do not. */
    private static final Map<String, Pattern> NEUTRAL = new TreeMap<>(Map.of(
            "TimeMin",
            Pattern.compile(""),
            "Deadline",
            Pattern.compile(""),
            "Contiguous",
            Pattern.compile("0"),
            "MinTmpDiskNode",
            Pattern.compile("0"),
            "HetJobId",
            Pattern.compile(""),
            "Switches",
            Pattern.compile("0@.*"),
            "Prefer",
            Pattern.compile(""),
            "TresPerSocket",
            Pattern.compile(""),
            "CoreSpec",
            Pattern.compile("[*0]"),
            "BurstBuffer",
            Pattern.compile("")));

    private final Cluster cluster;
    private final boolean shared;
    private final boolean tracksMemory;
    private final Set<String> exclusivePartitions;
    private final Notes notModelled;
    private final Map<Request, Request> known = new HashMap<>();

    SlurmRequests(Cluster cluster, Policy policy, Set<String> exclusivePartitions, Notes notModelled) {
        this.cluster = cluster;
        this.shared = policy.get(Settings.SHARE_NODES);
        this.tracksMemory = shared && policy.get(Settings.TRACK_MEMORY);
        this.exclusivePartitions = exclusivePartitions;
        this.notModelled = notModelled;
    }

    Request read(Fields job, boolean pending) {
        int[] nodes = job.required("NumNodes", SlurmRequests::range);
        int cores = Math.max(1, job.required("NumCPUs", SlurmRequests::range)[0]);
        int tasksPerNode = job.read(
                "NtasksPerN:B:S:C", text -> text.startsWith("*") ? 0 : SlurmValues.count(text.split(":", -1)[0]), 0);
        NodeNeed need = need(job, nodes[0], tasksPerNode);
        // Without a range, or with one that ends at its CPUs, the number of nodes is only Slurm's guess.
        boolean guessed = pending
                && tasksPerNode == 0
                && job.text("TresPerJob").isEmpty()
                && job.text("TresPerTask").indexOf("gpu") < 0
                && (nodes.length == 1
                        || (nodes[1] > nodes[0] && nodes[1] == job.count("NumTasks", cores) && job.lists("SLUID")));
        int most = guessed ? Math.max(1, cores / need.coresPerTask()) : nodes[nodes.length - 1];
        Constraint constraint = job.read("Features", Constraint::parse);
        if (pending) {
            noteUnmodelled(job, constraint, !guessed && most > nodes[0]);
        }
        Request request = new Request(
                cores,
                guessed ? 1 : nodes[0],
                most,
                need,
                constraint,
                pending ? job.read("ReqNodeList", cluster::named) : NodeSet.EMPTY,
                pending ? job.read("ExcNodeList", cluster::named) : NodeSet.EMPTY);
        return known.computeIfAbsent(request, same -> same);
    }

    private static int[] range(String text) {
        return Stream.of(text.split("-", 2))
                .mapToInt(part -> Math.max(1, SlurmValues.count(part)))
                .toArray();
    }

    private NodeNeed need(Fields job, int nodes, int tasksPerNode) {
        int perTask = Math.max(1, job.count("CPUs/Task", 1));
        String gresKey = gresKey(job);
        int gpus = job.read(gresKey, SlurmValues::gpus);
        if (gresKey.equals("TresPerTask")) {
            gpus *= tasksPerNode > 0 ? tasksPerNode : (job.count("NumTasks", 1) + nodes - 1) / nodes;
        } else if (gresKey.equals("TresPerJob")) {
            gpus = (gpus + nodes - 1) / nodes;
        }
        int minCores = Math.max(
                Math.max(job.count("MinCPUsNode", 1), perTask), gpus * job.read("CpusPerTres", SlurmValues::gpus));
        long perCore = job.read("MinMemoryCPU", Memory::parse, 0L);
        long memory = Math.max(
                job.read("MinMemoryNode", Memory::parse, 0L), (long) gpus * job.read("MemPerTres", SlurmValues::gpus));
        boolean allMemory = tracksMemory && memory == 0 && perCore == 0 && job.lists("MinMemoryNode");
        return new NodeNeed(
                minCores,
                tasksPerNode > 0 ? Math.max(minCores, tasksPerNode * perTask) : Integer.MAX_VALUE,
                perTask,
                allMemory ? NodeNeed.ALL_MEMORY : memory,
                perCore,
                gpus,
                job.read(gresKey, SlurmValues::gpuType),
                exclusive(job));
    }

    private static String gresKey(Fields job) {
        return Stream.of("TresPerNode", "Gres", "TresPerTask", "TresPerJob")
                .filter(key -> job.text(key).contains("gpu"))
                .findFirst()
                .orElse("TresPerNode");
    }

    private boolean exclusive(Fields job) {
        if (exclusivePartitions.contains(job.text("Partition"))) {
            return true;
        }
        return job.lists("Exclusive")
                ? job.text("Exclusive").equals("NODE")
                : shared && Set.of("NO", "0").contains(job.text(job.key("OverSubscribe", "Shared")));
    }

    private void noteUnmodelled(Fields job, Constraint constraint, boolean nodeRange) {
        String id = job.text("JobId");
        NEUTRAL.forEach((key, neutral) -> {
            if (!job.text(key).isEmpty() && !neutral.matcher(job.text(key)).matches()) {
                notModelled.add("Job option " + key + ", in jobs", id);
            }
        });
        if (constraint.counted()) {
            notModelled.add("Counts in constraints (every node must have a counted feature), in jobs", id);
        }
        if (nodeRange) {
            notModelled.add("Growing within a range of nodes (the fewest are taken), in jobs", id);
        }
        if (Set.of("TresPerTask", "TresPerJob").contains(gresKey(job))) {
            notModelled.add("GPUs per job or per task (they are spread evenly over the fewest nodes), in jobs", id);
        }
        if (job.text(job.key("Exclusive", "OverSubscribe")).matches("USER|MCS|TOPO")) {
            notModelled.add("Nodes exclusive to a user or a group, in jobs", id);
        }
        if (job.text("Reason").matches("(QOS|Assoc|Max).*")) {
            notModelled.add(
                    "A QOS or association limit that Slurm is enforcing (" + job.text("Reason") + "), in jobs", id);
        }
        for (String key : List.of("TresPerNode", "Gres", "TresPerJob")) {
            job.read(key, SlurmValues::gres).stream()
                    .filter(gres -> !gres.isGpu())
                    .forEach(gres -> notModelled.add("The resource " + gres.name() + ", in jobs", id));
        }
    }
}
