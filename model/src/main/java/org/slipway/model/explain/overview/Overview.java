package org.slipway.model.explain.overview;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Marks;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/**
 * The cluster at the time of a plan. Making it costs one more pass, and is otherwise linear in nodes and jobs.
 *
 * @param snapshot with the edits up to that time
 * @param cluster with the outages of that time
 * @param whole every node and every job once
 * @param partitions a node or a job that is in two counts in both
 * @param out the largest group first
 * @param reservations those that are on or to come, each once, the soonest first
 * @param doubted how many waiting jobs have a start that may be wrong
 * @param unseenCores held by jobs that the input does not list
 */
public record Overview(
        Snapshot snapshot,
        Cluster cluster,
        long at,
        Part whole,
        List<Part> partitions,
        List<Out> out,
        List<AdvanceReservation> reservations,
        DuePromises promises,
        int doubted,
        long unseenCores) {
    /**
     * Some nodes, whichever jobs use them, and the jobs that were submitted to them.
     *
     * @param running how many tasks
     */
    public record Part(String name, NodeSet nodes, boolean up, List<ResourceUse> uses, int running, Backlog backlog) {}

    /** Nodes that take no job, with the operator's reason. */
    public record Out(Node.State state, String reason, NodeSet nodes) {}

    public static Overview of(Input input, Run whole, Plan plan) {
        Run run = whole.asOf(plan.at());
        Cluster cluster = run.clusterAt(plan.at());
        NodeSet present = cluster.where(node -> node.state() != Node.State.REMOVED);
        NodeLedger ledger = new NodeLedger(run, plan);
        List<Backlog.Waiter> waiters = waiters(input, run, plan);
        Map<Boolean, List<Plan.Slot>> unseen = plan.running().stream()
                .collect(Collectors.partitioningBy(
                        slot -> run.tasks().job(slot.job()).id().startsWith(Job.UNSEEN)));
        List<Plan.Slot> listed = unseen.getOrDefault(false, List.of());
        Map<String, List<Backlog.Waiter>> waiting = byPartition(waiters, Backlog.Waiter::job, cluster);
        Map<String, List<Plan.Slot>> running =
                byPartition(listed, slot -> run.tasks().job(slot.job()), cluster);
        List<Part> partitions = cluster.partitions().stream()
                .map(one -> new Part(
                        one.name(),
                        one.nodes().intersection(present),
                        one.up(),
                        ledger.on(one.nodes().intersection(present)),
                        running.getOrDefault(one.name(), List.of()).size(),
                        Backlog.of(waiting.getOrDefault(one.name(), List.of()))))
                .toList();
        return new Overview(
                run.snapshot(),
                cluster,
                plan.at(),
                new Part(cluster.name(), present, true, ledger.on(present), listed.size(), Backlog.of(waiters)),
                partitions,
                out(cluster, present),
                reservations(run, plan.at()),
                DuePromises.of(run, plan),
                (int) waiters.stream().filter(Backlog.Waiter::doubted).count(),
                unseen.getOrDefault(true, List.of()).stream()
                        .mapToLong(slot -> slot.allocation().total(Resource.CORES))
                        .sum());
    }

    /** The longest wait first, and equal ones in the queue's order. */
    private static List<Backlog.Waiter> waiters(Input input, Run run, Plan plan) {
        Marks marks = Marks.of(input, run, plan);
        return plan.waiting().stream()
                .map(entry -> {
                    Job job = run.tasks().job(entry.job());
                    long start = entry.slots().isEmpty()
                            ? Times.NONE
                            : entry.slots().get(0).start();
                    return new Backlog.Waiter(
                            job,
                            entry.tasks(),
                            Math.max(0, plan.at() - job.submit()),
                            entry.reason(),
                            start,
                            marks.doubts(entry, job.id()));
                })
                .sorted(Comparator.comparingLong(waiter -> -waiter.waited()))
                .toList();
    }

    private static <T> Map<String, List<T>> byPartition(List<T> items, Function<T, Job> job, Cluster cluster) {
        List<String> usual = List.of(cluster.partitions().get(0).name());
        Map<String, List<T>> members = new HashMap<>();
        for (T item : items) {
            List<String> named = job.apply(item).partitions();
            (named.isEmpty() ? usual : named)
                    .forEach(name -> members.computeIfAbsent(name, none -> new ArrayList<>())
                            .add(item));
        }
        return members;
    }

    private static List<Out> out(Cluster cluster, NodeSet present) {
        Map<Out, NodeSet.Builder> groups = new LinkedHashMap<>();
        present.minus(cluster.up()).forEach(node -> {
            Out alike = new Out(cluster.node(node).state(), cluster.node(node).note(), NodeSet.EMPTY);
            groups.computeIfAbsent(alike, none -> new NodeSet.Builder()).add(node);
        });
        return groups.entrySet().stream()
                .map(group -> new Out(
                        group.getKey().state(),
                        group.getKey().reason(),
                        group.getValue().build()))
                .sorted(Comparator.comparingInt(one -> -one.nodes().size()))
                .toList();
    }

    private static List<AdvanceReservation> reservations(Run run, long at) {
        Map<String, AdvanceReservation> next = new LinkedHashMap<>();
        run.reservationsAt(at).stream()
                .filter(one -> one.end() > at)
                .sorted(Comparator.comparingLong(AdvanceReservation::start))
                .forEach(one -> next.putIfAbsent(one.name(), one));
        return List.copyOf(next.values());
    }
}
