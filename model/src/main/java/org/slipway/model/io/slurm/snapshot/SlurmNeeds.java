package org.slipway.model.io.slurm.snapshot;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.snapshot.GenericResources.Item;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ResourceIndex;
import org.slipway.model.resource.Resources;
import org.slipway.model.resource.ThreadUse;
import org.slipway.model.time.Times;

/** Reads what a job needs of each of its nodes. */
final class SlurmNeeds {
    private final Cluster cluster;
    private final boolean tracksMemory;
    private final long usualMemory;
    private final boolean alwaysBound;
    private final boolean oneTaskPerCore;
    private final int mostThreads;

    SlurmNeeds(Cluster cluster, Policy policy, SlurmConfig config) {
        this.cluster = cluster;
        tracksMemory = policy.get(Settings.SHARE_NODES) && policy.get(Settings.TRACK_MEMORY);
        usualMemory = policy.get(WorkloadSettings.DEFAULT_MEMORY);
        alwaysBound = config.selects("ENFORCE_BINDING_GRES");
        oneTaskPerCore = config.selects("CR_ONE_TASK_PER_CORE");
        mostThreads = cluster.nodes().stream()
                .mapToInt(node -> node.layout().threads())
                .reduce(1, Math::max);
    }

    /** The generic resources in one of a job's fields. Its CPUs and licences can be among them, and are not. */
    static List<Item> asked(Fields job, String key) {
        return job.text(key).isEmpty()
                ? List.of()
                : job.read(key, GenericResources::items).stream()
                        .filter(item -> !item.name().matches("cpu|mem|license/.*"))
                        .toList();
    }

    /** Whether nodes are listed with it, and use it up. */
    boolean counts(Item item) {
        Resource kind = item.kind();
        return kind != null && cluster.resources().kinds().contains(kind.family());
    }

    private Resources amounts(Fields job, String key) {
        List<Item> items = asked(job, key);
        return items.isEmpty()
                ? Resources.NONE
                : GenericResources.amounts(items.stream().filter(this::counts));
    }

    /**
     * @param nodes its fewest
     * @param oneNode whether that is its most, and is 1
     */
    NodeNeed read(Fields job, int nodes, boolean oneNode, int tasksPerNode, boolean exclusive, boolean pending) {
        Resources ofNode = amounts(job, job.key("TresPerNode", "Gres"));
        Resources ofTask = amounts(job, "TresPerTask");
        Resources ofJob = amounts(job, "TresPerJob");
        int tasks = Math.max(1, job.count("NumTasks", 1));
        int perTask = Math.max(1, job.count("CPUs/Task", 1));
        int coresEach = job.read("CpusPerTres", SlurmValues::gpus, 0);
        long memoryEach = job.read(
                "MemPerTres",
                text -> GenericResources.amounts(GenericResources.items(text).stream())
                        .get(Resource.GPUS),
                0L);
        int inAll = 0;
        if (ofJob.gpus() > 0 && ofNode.gpus() + ofTask.gpus() == 0) {
            if (!oneNode && tasks > nodes && ofJob.gpus() % tasks == 0) {
                ofTask = larger(ofTask, ofJob, tasks);
            } else if (!oneNode && pending && tasksPerNode == 0) {
                // Slurm takes them wherever they are. Tasks beyond one for each node go with them.
                inAll = ofJob.gpus();
                coresEach = Math.max(coresEach, tasks > nodes ? tasks / inAll * perTask : 0);
            }
        }
        if (ofTask.gpus() == 0) {
            ofNode = larger(ofNode, ofJob, inAll > 0 ? inAll : nodes);
        }
        perTask = Math.max(perTask, ofTask.gpus() * coresEach);
        int minCores = Math.max(Math.max(job.count("MinCPUsNode", 1), perTask), ofNode.gpus() * coresEach);
        long stated = statedMemory(
                job, nodes, ofJob.gpus() + (long) ofNode.gpus() * nodes + (long) ofTask.gpus() * tasks, memoryEach);
        long memory = stated > 0 ? stated : ofNode.gpus() * memoryEach;
        ThreadUse threads = threads(job, coresEach);
        long perCore = Math.max(
                job.read("MinMemoryCPU", Memory::parse, 0L) / (!pending && threads == ThreadUse.ONE ? mostThreads : 1),
                ofTask.gpus() * memoryEach / perTask);
        String type = gpuType(ofNode.gpus() > 0 ? ofNode : ofTask);
        return new NodeNeed(
                minCores,
                tasksPerNode > 0 ? Math.max(minCores, tasksPerNode * perTask) : Integer.MAX_VALUE,
                perTask,
                untyped(ofNode, type).with(Resource.MEMORY, memory),
                Resources.NONE.with(Resource.MEMORY, perCore),
                untyped(ofTask, type),
                tracksMemory && memory == 0 && perCore == 0 && job.lists("MinMemoryNode"),
                type,
                exclusive,
                job.read("MinTmpDiskNode", Memory::parse, 0L),
                pending ? threads : ThreadUse.ALL,
                new GpuTerms(inAll, coresEach, memoryEach, bound(job, ofNode.gpus() + ofTask.gpus() > 0)));
    }

    private boolean bound(Fields job, boolean hasGpus) {
        return job.text("GresEnforceBind").equals("Yes")
                || (alwaysBound && hasGpus && !job.text("GresEnforceBind").equals("No"));
    }

    /** Of each kind, the more of some amounts and of others divided by a number. */
    private static Resources larger(Resources amounts, Resources others, int divisor) {
        if (others.equals(Resources.NONE)) {
            return amounts;
        }
        List<Resource> kinds = ResourceIndex.of(Stream.of(amounts, others)).kinds();
        return Resources.of(
                kinds, kind -> Math.max(amounts.get(kind), Times.ceiling(others.get(kind), divisor) / divisor));
    }

    /** The one type of all the GPUs, or empty. */
    static String gpuType(Resources asked) {
        return asked.kinds().stream()
                .filter(kind -> kind.isType() && kind.family() == Resource.GPUS && asked.get(kind) == asked.gpus())
                .map(Resource::type)
                .findFirst()
                .orElse("");
    }

    private static Resources untyped(Resources asked, String gpuType) {
        return gpuType.isEmpty() ? asked : asked.with(Resource.GPUS.ofType(gpuType), 0);
    }

    /**
     * Its {@code --mem}, or 0. A default for each GPU hides that, and then it shows only in a total that is neither the
     * GPUs' nor the usual one of the CPUs.
     */
    private long statedMemory(Fields job, int nodes, long gpus, long memoryEach) {
        String total = job.lists("MinMemoryTRES") ? SlurmValues.tres(job.text("ReqTRES"), "mem") : "";
        if (total.isEmpty()
                || !job.text("TresPerTask").matches("(cpu[=:]\\d+)?")
                || !job.text("TresPerJob").isEmpty()) {
            return job.read("MinMemoryNode", Memory::parse, 0L);
        }
        long memory = job.read("ReqTRES", any -> Memory.parse(total));
        long cpus = job.read("ReqTRES", text -> SlurmValues.firstCount(SlurmValues.tres(text, "cpu")));
        return usualMemory == 0 || memory == gpus * memoryEach || memory == cpus * usualMemory ? 0 : memory / nodes;
    }

    private ThreadUse threads(Fields job, int coresEachGpu) {
        boolean oneTask = job.text("NtasksPerN:B:S:C").endsWith(":1") && job.count("CPUs/Task", 1) == 1;
        boolean byDefault = oneTaskPerCore
                && coresEachGpu == 0
                && !job.text("NtasksPerN:B:S:C").matches(".*:\\d+");
        return mostThreads == 1
                ? ThreadUse.ALL
                : job.text("ReqB:S:C:T").endsWith(":1")
                        ? ThreadUse.ONE
                        : oneTask || byDefault ? ThreadUse.ONE_TASK : ThreadUse.ALL;
    }
}
