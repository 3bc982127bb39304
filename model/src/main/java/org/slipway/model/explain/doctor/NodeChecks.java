package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.sched.placement.NodeMask;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Request;

/** Findings about resources that stand idle. */
record NodeChecks(Run run, Plan plan, Words words) implements Checks {
    /** The share of the nodes that are up from which it is worth a finding. */
    private static final double MANY = 0.25;

    private static final double SLACK = 1e-9;

    Stream<Finding> idleBehind() {
        Cluster cluster = run.clusterAt(plan.at());
        NodeMask idle = NodeMask.of(cluster.up(), cluster.size());
        plan.underWay().forEach(slot -> idle.remove(slot.nodes()));
        Map<Integer, NodeSet> kept = new LinkedHashMap<>();
        for (int job : waiting(Reason.BLOCKED::equals)) {
            partitions(job).forEach(partition -> keep(kept, job, partition.nodes(), idle));
        }
        plan.promises()
                .sorted(Comparator.comparingLong(Plan.Slot::start))
                .forEach(slot -> keep(kept, slot.job(), slot.nodes(), idle));
        double fewest = Math.max(2, MANY * cluster.up().size());
        kept.values().removeIf(nodes -> nodes.size() < fewest);
        return kept.entrySet().stream().flatMap(entry -> idleBehind(entry.getKey(), entry.getValue()).stream());
    }

    private static void keep(Map<Integer, NodeSet> kept, int job, NodeSet nodes, NodeMask idle) {
        if (idle.count(nodes) > 0) {
            kept.merge(job, idle.copy().remove(idle.copy().remove(nodes)).toSet(), NodeSet::union);
            idle.remove(nodes);
        }
    }

    /** Only a finding if others wait that are small enough for those nodes. */
    private Optional<Finding> idleBehind(int head, NodeSet nodes) {
        Cluster cluster = run.snapshot().cluster();
        Predicate<Request> small = request -> request.minNodes() <= nodes.size()
                && Kinds.cores(request) <= cluster.total(Resource.CORES, nodes)
                && Kinds.devices(request).stream().allMatch(kind -> request.total(kind) <= cluster.total(kind, nodes));
        List<Integer> behind = plan.waiting().stream()
                .dropWhile(entry -> entry.job() != head)
                .skip(1)
                .filter(entry -> entry.reason().wantsNodes())
                .map(Plan.Entry::job)
                .filter(other -> small.test(job(other).request()) && mayUse(other, nodes))
                .toList();
        if (behind.isEmpty()) {
            return Optional.empty();
        }
        boolean backfills = policy().get(Settings.BACKFILL);
        String until = plan.promises()
                .filter(slot -> slot.job() == head)
                .findFirst()
                .map(slot -> " until " + time(slot.start()))
                .orElse("");
        String evidence = Phrases.capitalised(run.snapshot().describeNodes(nodes.size())) + " stand idle" + until
                + " for job " + words.id(head) + ", which needs "
                + words.size(job(head).request()) + ". " + Phrases.capitalised(words.jobs(behind))
                + " would have room there, but " + (backfills ? "would not end in time." : "may not pass it.");
        List<Integer> jobs = Stream.concat(Stream.of(head), behind.stream()).toList();
        String advice = backfills
                ? "That is the price of starting a large job. Holding it shows what the others would gain."
                : "Switch backfill on.";
        List<Edit> remedy = backfills ? hold(head) : List.of(new PolicyEdit.Change(Settings.BACKFILL.is(true)));
        return Optional.of(new Finding(Kind.IDLE_BEHIND, evidence, jobs, nodes, advice, remedy));
    }

    /** Nodes with idle GPUs and cores but less memory than one core's share, held by jobs with more than theirs. */
    Optional<Finding> strandedGpus() {
        Cluster cluster = run.clusterAt(plan.at());
        Map<Integer, List<Plan.Slot>> byNode = new TreeMap<>();
        plan.underWay()
                .forEach(slot -> slot.nodes().stream()
                        .filter(node -> cluster.node(node).size().gpus() > 0
                                && cluster.up().contains(node))
                        .forEach(node -> byNode.computeIfAbsent(node, key -> new ArrayList<>())
                                .add(slot)));
        NodeSet.Builder stranded = new NodeSet.Builder();
        Map<Integer, Long> shares = new LinkedHashMap<>();
        long gpus = 0;
        for (Map.Entry<Integer, List<Plan.Slot>> entry : byNode.entrySet()) {
            int node = entry.getKey();
            Resources size = cluster.node(node).size();
            NodeUse use = NodeUse.of(cluster, node, entry.getValue().stream());
            ToLongFunction<Resource> free =
                    kind -> size.get(kind) - use.held(kind) - (kind == Resource.GPUS ? use.divided(kind) : 0);
            if (free.applyAsLong(Resource.GPUS) > 0
                    && free.applyAsLong(Resource.CORES) > 0
                    && free.applyAsLong(Resource.MEMORY) < size.memoryMb() / size.cores()) {
                stranded.add(node);
                gpus += free.applyAsLong(Resource.GPUS);
                for (Plan.Slot slot : entry.getValue()) {
                    Resources held = slot.allocation().on(node);
                    if (listed(slot.job()) && held.memoryMb() > share(held, size)) {
                        shares.merge(slot.job(), share(held, size), Math::min);
                    }
                }
            }
        }
        if (shares.isEmpty() || !policy().get(Settings.TRACK_MEMORY)) {
            return Optional.empty();
        }
        List<Integer> holders = List.copyOf(shares.keySet());
        boolean unstated =
                holders.stream().anyMatch(job -> job(job).request().need().memoryMb() == NodeNeed.ALL_MEMORY);
        NodeSet nodes = stranded.build();
        String evidence = Phrases.count(gpus, "GPU") + " on " + words.nodes(nodes)
                + " cannot be used, though cores are free there, because " + words.jobs(holders, "holds", "hold")
                + " the memory."
                + (unstated ? " With no default, a job that names no memory gets all of a node's." : "");
        List<Edit> remedy = new ArrayList<>();
        shares.forEach((job, share) -> remedy.add(new JobEdit.SetMemory(words.id(job), share)));
        return Optional.of(new Finding(Kind.STRANDED_GPUS, evidence, holders, nodes, Advice.DEFAULT_MEMORY, remedy));
    }

    /** Nodes whose shards would fit on fewer GPUs, while a job that could have one of those waits. */
    Optional<Finding> scatteredParts() {
        Cluster cluster = run.clusterAt(plan.at());
        NodeSet.Builder found = new NodeSet.Builder();
        long divided = 0;
        long spare = 0;
        for (int node : cluster.where(one -> one.layout().part() != null).intersection(cluster.up()).stream()
                .toArray()) {
            NodeUse use = NodeUse.of(cluster, node, plan.underWay());
            long packed = (long) Math.ceil(use.taken(Resource.GPUS) - (double) use.held(Resource.GPUS) - SLACK);
            if (use.divided(Resource.GPUS) > packed) {
                found.add(node);
                divided += use.divided(Resource.GPUS);
                spare += use.divided(Resource.GPUS) - packed;
            }
        }
        NodeSet nodes = found.build();
        List<Integer> whole = waiting(reason -> reason.wantsNodes() || reason == Reason.DEVICES_HELD).stream()
                .filter(job -> job(job).request().gpus() > 0 && mayUse(job, nodes))
                .filter(job ->
                        Kinds.devices(job(job).request()).stream().allMatch(kind -> cluster.total(kind, nodes) > 0))
                .toList();
        if (whole.isEmpty()) {
            return Optional.empty();
        }
        String evidence = "On " + words.nodes(nodes) + ", jobs hold parts of " + Resource.GPUS.describe(divided)
                + " that add up to no more than " + (divided - spare) + ", while " + words.jobs(whole, "waits", "wait")
                + " for whole GPUs.";
        String advice = "Give shards their own nodes or partition, or list them for only some GPUs in gres.conf.";
        return Optional.of(new Finding(Kind.SCATTERED_SHARDS, evidence, whole, nodes, advice, List.of()));
    }

    /** The memory that goes with a job's part of the node's cores or GPUs, whichever is larger. */
    private static long share(Resources held, Resources size) {
        return Math.max(
                1,
                Math.max(size.memoryMb() * held.cores() / size.cores(), size.memoryMb() * held.gpus() / size.gpus()));
    }
}
