package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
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
import org.slipway.model.workload.Job;

/** Findings about resources that stand idle. */
record NodeChecks(Run run, Plan plan, Words words) {
    /** The share of the nodes that are up from which it is worth a finding. */
    private static final double MANY = 0.25;

    private Job job(int job) {
        return run.tasks().job(job);
    }

    Stream<Finding> idleBehind() {
        Cluster cluster = run.clusterAt(plan.at());
        NodeMask idle = NodeMask.of(cluster.up(), cluster.size());
        plan.underWay().forEach(slot -> idle.remove(slot.allocation().nodes()));
        Map<Integer, NodeSet> kept = new LinkedHashMap<>();
        plan.waiting().stream()
                .filter(entry -> entry.reason() == Reason.BLOCKED)
                .forEach(entry -> run.snapshot()
                        .partitionsOf(job(entry.job()))
                        .forEach(partition -> keep(kept, entry.job(), partition.nodes(), idle)));
        plan.promises()
                .sorted(Comparator.comparingLong(Plan.Slot::start))
                .forEach(slot -> keep(kept, slot.job(), slot.allocation().nodes(), idle));
        return kept.entrySet().stream()
                .filter(entry -> entry.getValue().size()
                        >= Math.max(2, MANY * cluster.up().size()))
                .flatMap(entry -> idleBehind(entry.getKey(), entry.getValue()).stream());
    }

    private static void keep(Map<Integer, NodeSet> kept, int job, NodeSet nodes, NodeMask idle) {
        if (idle.count(nodes) > 0) {
            kept.merge(job, idle.copy().remove(idle.copy().remove(nodes)).toSet(), NodeSet::union);
            idle.remove(nodes);
        }
    }

    /** Only a finding if others wait that are small enough for those nodes. */
    private Optional<Finding> idleBehind(int head, NodeSet nodes) {
        long cores = run.snapshot().cluster().total(Resource.CORES, nodes);
        List<Integer> behind = plan.waiting().stream()
                .dropWhile(entry -> entry.job() != head)
                .skip(1)
                .filter(entry -> entry.reason().wantsNodes())
                .map(Plan.Entry::job)
                .filter(other -> job(other).request().minNodes() <= nodes.size()
                        && job(other).request().cores() <= cores
                        && run.snapshot().partitionsOf(job(other)).stream()
                                .anyMatch(partition -> partition.nodes().intersects(nodes)))
                .toList();
        boolean backfills = run.snapshot().policy().get(Settings.BACKFILL);
        String until = plan.promises()
                .filter(slot -> slot.job() == head)
                .findFirst()
                .map(slot -> " until " + words.time(slot.start(), plan.at()))
                .orElse("");
        return behind.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding(
                        Finding.Kind.IDLE_BEHIND,
                        Phrases.capitalised(run.snapshot().describeNodes(nodes.size())) + " stand idle" + until
                                + " for job " + words.id(head) + ", which needs "
                                + words.size(job(head).request()) + ". " + Phrases.capitalised(words.jobs(behind))
                                + " would have room there, but "
                                + (backfills ? "would not end in time." : "may not pass it."),
                        Stream.concat(Stream.of(head), behind.stream()).toList(),
                        nodes,
                        backfills
                                ? "That is the price of starting a large job. Holding it shows what the others would gain."
                                : "Switch backfill on.",
                        !backfills
                                ? List.of(new PolicyEdit.Change(Settings.BACKFILL.is(true)))
                                : head < run.snapshot().jobs().size()
                                        ? List.of(new JobEdit.Hold(words.id(head), true))
                                        : List.of()));
    }

    /** Nodes with idle GPUs and cores but less memory than one core's share, held by jobs with more than theirs. */
    Stream<Finding> strandedGpus() {
        Cluster cluster = run.clusterAt(plan.at());
        Map<Integer, List<Plan.Slot>> byNode = new TreeMap<>();
        plan.underWay()
                .forEach(slot -> slot.allocation().nodes().stream()
                        .filter(node -> cluster.node(node).size().gpus() > 0)
                        .forEach(node -> byNode.computeIfAbsent(node, key -> new ArrayList<>())
                                .add(slot)));
        NodeSet.Builder stranded = new NodeSet.Builder();
        Map<Integer, Long> shares = new LinkedHashMap<>();
        long gpus = 0;
        for (Map.Entry<Integer, List<Plan.Slot>> entry : byNode.entrySet()) {
            int node = entry.getKey();
            Resources size = cluster.node(node).size();
            ToLongFunction<Resource> free = resource -> size.get(resource)
                    - entry.getValue().stream()
                            .mapToLong(slot -> slot.allocation().on(node).get(resource))
                            .sum();
            if (run.snapshot().policy().get(Settings.TRACK_MEMORY)
                    && cluster.up().contains(node)
                    && free.applyAsLong(Resource.GPUS) > 0
                    && free.applyAsLong(Resource.CORES) > 0
                    && free.applyAsLong(Resource.MEMORY) < size.memoryMb() / size.cores()) {
                stranded.add(node);
                gpus += free.applyAsLong(Resource.GPUS);
                entry.getValue().stream()
                        .filter(slot -> slot.job() < run.snapshot().jobs().size()
                                && slot.allocation().on(node).memoryMb()
                                        > share(slot.allocation().on(node), size))
                        .forEach(slot ->
                                shares.merge(slot.job(), share(slot.allocation().on(node), size), Math::min));
            }
        }
        List<Integer> holders = List.copyOf(shares.keySet());
        return holders.isEmpty()
                ? Stream.of()
                : Stream.of(new Finding(
                        Finding.Kind.STRANDED_GPUS,
                        Phrases.count(gpus, "GPU") + " on " + words.nodes(stranded.build())
                                + " cannot be used, though cores are free there, because " + words.jobs(holders)
                                + (holders.size() == 1 ? " holds" : " hold") + " the memory"
                                + (holders.stream()
                                                .anyMatch(job -> job(job).request()
                                                                .need()
                                                                .memoryMb()
                                                        == NodeNeed.ALL_MEMORY)
                                        ? ". With no default, a job that names no memory gets all of a node's."
                                        : "."),
                        holders,
                        stranded.build(),
                        "Set DefMemPerGPU or DefMemPerCPU to a node's memory over its GPUs or cores. The edit gives these jobs that share.",
                        shares.entrySet().stream()
                                .<Edit>map(share -> new JobEdit.SetMemory(words.id(share.getKey()), share.getValue()))
                                .toList()));
    }

    /** The memory that goes with a job's part of the node's cores or GPUs, whichever is larger. */
    private static long share(Resources held, Resources size) {
        return Math.max(
                1,
                Math.max(size.memoryMb() * held.cores() / size.cores(), size.memoryMb() * held.gpus() / size.gpus()));
    }
}
