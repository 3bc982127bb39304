package org.slipway.model.io.slurm.snapshot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Request;

/** Reads what a job asks for, and lists the parts of that which are not modelled. */
final class SlurmRequests {
    /** Job fields that affect scheduling, with the values at which they do not. */
    private static final Map<String, Pattern> NEUTRAL = Names.pairs("""
            BurstBuffer= ConsolidateSegments= Contiguous=0 CoreSpec=[*0] Deadline= HetJobId= Prefer= SpreadSegments=
            Switches=0@.* TresPerSocket=""", Pattern::compile);

    private final Cluster cluster;
    private final boolean shared;
    private final boolean tracksMemory;
    private final Set<String> exclusivePartitions;
    private final NodeSet socketBound;
    private final NodeSet poweredDown;
    private final int threads;
    private final Notes notModelled;
    private final Map<Request, Request> known = new HashMap<>();

    SlurmRequests(Cluster cluster, Policy policy, SlurmMachine machine, Notes notModelled) {
        this.cluster = cluster;
        this.shared = policy.get(Settings.SHARE_NODES);
        this.tracksMemory = shared && policy.get(Settings.TRACK_MEMORY);
        this.exclusivePartitions = machine.exclusivePartitions();
        this.socketBound = machine.socketBound();
        this.poweredDown = machine.poweredDown();
        threads = cluster.nodes().stream()
                .mapToInt(node -> node.layout().threads())
                .reduce(1, Math::max);
        this.notModelled = notModelled;
    }

    Request read(Fields job, boolean pending) {
        int[] nodes = job.required("NumNodes", SlurmRequests::range);
        if (pending && nodes.length == 2) {
            // The range as printed begins at Slurm's latest guess; what was asked for is among the requested resources.
            String key = job.key("ReqTRES", "TRES");
            String asked = SlurmValues.tres(job.text(key), "node");
            nodes[0] = asked.isEmpty() ? nodes[0] : Math.min(nodes[0], job.read(key, any -> range(asked))[0]);
        }
        int cores = Math.max(1, job.required("NumCPUs", SlurmRequests::range)[0]) * (pending ? threadsPerCpu(job) : 1);
        int tasksPerNode = job.read(
                "NtasksPerN:B:S:C", text -> text.startsWith("*") ? 0 : SlurmValues.count(text.split(":", -1)[0]), 0);
        // With only --gpus, more than a node has, Slurm takes them wherever they are. A task for each GPU does the
        // same.
        boolean loose = pending
                && nodes.length == 1
                && nodes[0] > 1
                && gresKey(job).equals("TresPerJob")
                && job.count("NumTasks", 1) == 1
                && job.count("CPUs/Task", 1) == 1;
        NodeNeed need = need(job, nodes[0], tasksPerNode, loose);
        cores = loose ? Math.max(cores, job.read("TresPerJob", SlurmValues::gpus) * need.coresPerTask()) : cores;
        // Without a range, or with one that ends at its CPUs, the number of nodes is only Slurm's guess.
        boolean guessed = pending
                && tasksPerNode == 0
                && (need.perNode().gpus() == 0 || !gresKey(job).equals("TresPerJob"))
                && (nodes.length == 1
                        || (nodes[1] > nodes[0] && nodes[1] == job.count("NumTasks", cores) && job.lists("SLUID")));
        int most = guessed ? Math.max(1, cores / need.coresPerTask()) : nodes[nodes.length - 1];
        Constraint constraint = job.read("Features", Constraint::parse);
        if (pending) {
            noteUnmodelled(job, need, nodes[0]);
        }
        NodeSet required = pending ? job.read("ReqNodeList", cluster::named) : NodeSet.EMPTY;
        NodeSet excluded = pending ? job.read("ExcNodeList", cluster::named) : NodeSet.EMPTY;
        Arrangement shape = new Arrangement(List.of(), true, Arrangement.UNSTATED, job.count("SegmentSize", 0));
        int fewest = guessed ? 1 : nodes[0];
        boolean grows = !guessed && most > fewest;
        Request request = new Request(cores, fewest, most, need, constraint, required, excluded, grows, shape);
        return known.computeIfAbsent(request, same -> same);
    }

    private static int[] range(String text) {
        int[] counts = Stream.of(text.replaceFirst(":\\d+$", "").split("[-,]", -1))
                .mapToInt(part -> Math.max(1, SlurmValues.count(part)))
                .toArray();
        return counts.length > 2 ? new int[] {counts[0], counts[counts.length - 1]} : counts;
    }

    private NodeNeed need(Fields job, int nodes, int tasksPerNode, boolean loose) {
        int perTask = Math.max(1, job.count("CPUs/Task", 1)) * threadsPerCpu(job);
        String gresKey = gresKey(job);
        int gpus = job.read(gresKey, SlurmValues::gpus);
        int tasks = loose ? gpus : Math.max(1, job.count("NumTasks", 1));
        // GPUs for the whole job go with its tasks if they divide evenly, and otherwise with its nodes.
        int perTaskGpus = gresKey.equals("TresPerTask")
                ? gpus
                : gresKey.equals("TresPerJob") && tasks > 1 && gpus % tasks == 0 ? gpus / tasks : 0;
        gpus = perTaskGpus > 0 ? 0 : gresKey.equals("TresPerJob") ? (gpus + nodes - 1) / nodes : gpus;
        perTask = Math.max(perTask, perTaskGpus * job.read("CpusPerTres", SlurmValues::gpus));
        int minCores = Math.max(
                Math.max(job.count("MinCPUsNode", 1) * threadsPerCpu(job), perTask),
                gpus * job.read("CpusPerTres", SlurmValues::gpus));
        long perCore = Math.max(
                job.read("MinMemoryCPU", Memory::parse, 0L)
                        / (job.text("ReqB:S:C:T").endsWith(":1") ? threads : 1),
                (long) perTaskGpus * job.read("MemPerTres", SlurmValues::gpus) / perTask);
        long memory = Math.max(
                job.read("MinMemoryNode", Memory::parse, 0L), (long) gpus * job.read("MemPerTres", SlurmValues::gpus));
        boolean allMemory = tracksMemory && memory == 0 && perCore == 0 && job.lists("MinMemoryNode");
        int maxCores = tasksPerNode > 0 ? Math.max(minCores, tasksPerNode * perTask) : Integer.MAX_VALUE;
        long perNode = allMemory ? NodeNeed.ALL_MEMORY : memory;
        String type = job.read(gresKey, SlurmValues::gpuType);
        long disk = job.read("MinTmpDiskNode", Memory::parse, 0L);
        return new NodeNeed(
                minCores, maxCores, perTask, perNode, perCore, gpus, type, exclusive(job), perTaskGpus, disk);
    }

    /** A job that wants one task or one thread on each core takes the core's other threads with it. */
    private int threadsPerCpu(Fields job) {
        boolean oneTask = job.text("NtasksPerN:B:S:C").endsWith(":1") && job.count("CPUs/Task", 1) == 1;
        return oneTask || job.text("ReqB:S:C:T").endsWith(":1") ? threads : 1;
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

    private void noteUnmodelled(Fields job, NodeNeed need, int nodes) {
        String id = job.text("JobId");
        job.beyond(NEUTRAL).forEach(key -> notModelled.addForJob("Job option " + key, id));
        if (job.text("Licenses").contains("|") || job.text("NumNodes").matches(".*[,:].*")) {
            notModelled.addForJob("A choice of licences or a list of node counts", id);
        }
        if (gresKey(job).equals("TresPerJob") && nodes > 1) {
            notModelled.addForJob("An uneven spread of a job's GPUs over its nodes", id);
        }
        NodeSet reach = SlurmValues.list(job.text("Partition")).stream()
                .flatMap(name -> cluster.partition(name).stream())
                .map(Partition::nodes)
                .reduce(NodeSet.EMPTY, NodeSet::union);
        if (need.amountFor(Resource.GPUS, need.coresPerTask()) > 0 && reach.intersects(socketBound)) {
            notModelled.addForJob("Socket affinity of GPUs", id);
        }
        if (reach.intersects(poweredDown)) {
            notModelled.addForJob("Power saving (the time to wake nodes)", id);
        }
        if (job.text(job.key("Exclusive", "OverSubscribe")).matches("USER|MCS|TOPO")) {
            notModelled.addForJob("Nodes exclusive to a user or a group", id);
        }
        if (job.text("Reason")
                .matches(
                        "(QOS|Assoc|Max).*((?<!CPURun|Cpu)Minutes|GrpWall|Billing|Energy|BB|License|PerNode|Min[A-Z]).*")) {
            notModelled.addForJob(
                    "A QOS or association limit that Slurm is enforcing (" + job.text("Reason") + ")", id);
        }
        for (String key : List.of("TresPerNode", "Gres", "TresPerJob")) {
            job.read(key, SlurmValues::gres).stream()
                    .filter(gres -> !gres.isGpu())
                    .forEach(gres -> notModelled.addForJob("The resource " + gres.name(), id));
        }
    }
}
