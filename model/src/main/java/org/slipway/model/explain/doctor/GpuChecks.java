package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.UsableNodes;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding.Kind;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Request;

/** Findings about GPUs that are idle and cannot be used. */
record GpuChecks(Run run, Plan plan, Words words) implements Checks {
    private static final double SLACK = 1e-9;

    /** A node with idle GPUs, and the jobs on it. */
    private record Host(int node, Resources size, NodeUse use, List<Plan.Slot> slots) {
        long free(Resource kind) {
            return size.get(kind) - use.held(kind) - (kind == Resource.GPUS ? use.divided(kind) : 0);
        }

        /** What goes with a job's part of the GPUs and, of memory, with its part of the cores if that is larger. */
        long share(Plan.Slot slot, Resource kind) {
            Resources held = slot.allocation().on(node);
            long ofGpus = size.get(kind) * held.gpus() / size.gpus();
            return kind == Resource.MEMORY
                    ? Math.max(1, Math.max(ofGpus, size.memoryMb() * held.cores() / size.cores()))
                    : ofGpus;
        }

        Stream<Plan.Slot> overShare(Resource kind) {
            return slots.stream().filter(slot -> slot.allocation().on(node).get(kind) > share(slot, kind));
        }
    }

    private List<Host> hosts() {
        Cluster cluster = run.clusterAt(plan.at());
        Map<Integer, List<Plan.Slot>> byNode = new TreeMap<>();
        plan.underWay()
                .forEach(slot -> slot.nodes().stream()
                        .filter(node -> cluster.node(node).size().gpus() > 0
                                && cluster.up().contains(node))
                        .forEach(node -> byNode.computeIfAbsent(node, key -> new ArrayList<>())
                                .add(slot)));
        return byNode.entrySet().stream()
                .map(one -> new Host(
                        one.getKey(),
                        cluster.node(one.getKey()).size(),
                        NodeUse.of(cluster, one.getKey(), one.getValue().stream()),
                        one.getValue()))
                .filter(host -> host.free(Resource.GPUS) > 0)
                .toList();
    }

    /** For each node, the waiting jobs that it has enough idle GPUs for, of the right type. */
    private Function<Host, Stream<Integer>> wanting() {
        UsableNodes usable = new UsableNodes(run.snapshot());
        List<Integer> waiting = waiting(Reason::wantsNodes).stream()
                .filter(job -> job(job).request().gpus() > 0)
                .toList();
        return host -> waiting.stream()
                .filter(job -> usable.of(job(job)).contains(host.node()))
                .filter(job -> Kinds.devices(job(job).request()).stream()
                        .allMatch(kind -> host.free(kind)
                                >= Math.max(
                                        1, job(job).request().need().perNode().get(kind))));
    }

    /** Whether less is left than one GPU's share, and than any of some jobs needs, of which there is one. */
    private boolean lacks(Host host, Resource kind, Stream<Integer> jobs) {
        return host.free(kind) < Math.max(1, host.size().get(kind) / host.size().gpus())
                && jobs.mapToLong(job -> least(job(job).request(), kind)).min().orElse(0) > host.free(kind);
    }

    private static long least(Request request, Resource kind) {
        NodeNeed need = request.need();
        long cores = Math.max(need.minCores(), request.cores() / request.maxNodes());
        return kind == Resource.CORES
                ? cores
                : Math.max(need.memoryMb(), need.perCore().memoryMb() * cores);
    }

    private static NodeSet nodes(List<Host> hosts) {
        return NodeSet.unionOf(hosts.stream().map(host -> NodeSet.of(host.node())));
    }

    private String stranded(List<Host> hosts) {
        return Phrases.count(
                        hosts.stream()
                                .mapToLong(host -> host.free(Resource.GPUS))
                                .sum(),
                        "GPU") + " on " + words.nodes(nodes(hosts)) + " cannot be used";
    }

    /** Nodes with idle GPUs and cores, but too little memory for one core or for any job that waits, since jobs hold more than their share. */
    Optional<Finding> withoutMemory() {
        Function<Host, Stream<Integer>> wanting = wanting();
        List<Host> hosts = hosts().stream()
                .filter(host -> host.free(Resource.CORES) > 0
                        && host.overShare(Resource.MEMORY).anyMatch(slot -> listed(slot.job())))
                .filter(host -> host.free(Resource.MEMORY)
                                < host.size().memoryMb() / host.size().cores()
                        || lacks(host, Resource.MEMORY, wanting.apply(host)))
                .toList();
        if (hosts.isEmpty() || !policy().get(Settings.TRACK_MEMORY)) {
            return Optional.empty();
        }
        Map<Integer, Long> shares = new LinkedHashMap<>();
        hosts.forEach(host -> host.overShare(Resource.MEMORY)
                .filter(slot -> listed(slot.job()))
                .forEach(slot -> shares.merge(slot.job(), host.share(slot, Resource.MEMORY), Math::min)));
        List<Integer> holders = List.copyOf(shares.keySet());
        boolean unstated =
                holders.stream().anyMatch(job -> job(job).request().need().allMemory());
        String evidence = stranded(hosts) + ", though cores are free there, because "
                + words.jobs(holders, "holds", "hold") + " the memory."
                + (unstated ? " With no default, a job that names no memory gets all of a node's." : "");
        List<Edit> remedy = new ArrayList<>();
        shares.forEach((job, share) -> remedy.add(new JobEdit.SetMemory(words.id(job), share)));
        return Optional.of(new Finding(
                Kind.STRANDED_GPUS,
                evidence,
                holders,
                nodes(hosts),
                words.ofPbs() ? Advice.DEFAULT_CHUNK : Advice.DEFAULT_MEMORY,
                remedy));
    }

    /** A full node is no fault in itself, so this needs a job that waits for those GPUs. */
    Optional<Finding> withoutCores() {
        Function<Host, Stream<Integer>> wanting = wanting();
        List<Host> hosts = hosts().stream()
                .filter(host -> !run.snapshot().wholeNodes()
                        && host.overShare(Resource.CORES).findAny().isPresent())
                .filter(host -> lacks(host, Resource.CORES, wanting.apply(host)))
                .toList();
        if (hosts.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> holders = hosts.stream()
                .flatMap(host -> host.overShare(Resource.CORES))
                .map(Plan.Slot::job)
                .distinct()
                .toList();
        List<Integer> waiting = hosts.stream().flatMap(wanting).distinct().toList();
        String evidence = stranded(hosts) + ", because " + words.jobs(holders, "holds", "hold") + " the cores, while "
                + words.jobs(waiting, "waits", "wait") + " for GPUs.";
        List<Integer> jobs =
                Stream.concat(holders.stream(), waiting.stream()).distinct().toList();
        return Optional.of(new Finding(
                Kind.GPUS_WITHOUT_CORES,
                evidence,
                jobs,
                nodes(hosts),
                words.ofPbs() ? Advice.QUEUE_FOR_GPUS : Advice.CORES_FOR_GPUS,
                List.of()));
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
}
