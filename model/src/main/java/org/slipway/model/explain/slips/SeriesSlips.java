package org.slipway.model.explain.slips;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/**
 * The history of promises over a series of snapshots. The promises are the scheduler's own estimates, or Slipway's plans
 * if no snapshot has any. What happened between two snapshots is read off their difference.
 */
public final class SeriesSlips {
    private final Cluster cluster;
    private final boolean observed;
    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final SlipFinder finder;
    private Map<Integer, Plan.Slot> running = Map.of();

    private SeriesSlips(List<Input> series) {
        cluster = series.get(series.size() - 1).snapshot().cluster();
        observed = series.stream()
                .anyMatch(input -> !input.observations().estimates().isEmpty());
        finder = new SlipFinder(series.get(0).snapshot(), Collections.unmodifiableList(jobs), true);
    }

    /** The snapshots must be in time order. */
    public static PromiseHistory of(List<Input> series) {
        SeriesSlips slips = new SeriesSlips(series);
        series.forEach(slips::add);
        return slips.finder.history();
    }

    private int number(Job job) {
        int number = numbers.computeIfAbsent(job.id(), id -> {
            jobs.add(job);
            return jobs.size() - 1;
        });
        jobs.set(number, job);
        return number;
    }

    private void add(Input input) {
        Snapshot snapshot = input.snapshot();
        compareRunning(snapshot);
        finder.passBegins();
        Run run = new Simulator(Scenario.of(snapshot)).run();
        for (Plan.Entry entry : run.planAt(run.begin()).waiting()) {
            Job job = snapshot.jobs().get(entry.job());
            long start = observed
                    ? input.observations().estimates().getOrDefault(job.id(), Times.NONE)
                    : entry.slots().isEmpty() ? Times.NONE : entry.start();
            String hosts = input.observations().plannedNodes().get(job.id());
            NodeSet nodes = hosts != null
                    ? cluster.known(HostList.expand(hosts).stream())
                    : start == entry.start() ? renamed(entry.nodes(), snapshot) : NodeSet.EMPTY;
            if (start != Times.NONE) {
                Allocation place = Allocation.whole(nodes, cluster);
                Plan.Slot slot = new Plan.Slot(number(job), -1, start, start + job.shortestLimit(), place, false);
                finder.promised(slot, rank(job, snapshot));
            } else {
                // Where Slipway would have promised a start, it cannot tell why the scheduler did not.
                finder.skipped(number(job), rank(job, snapshot), entry.reason(), () -> PendingDetail.NONE);
            }
        }
        Map<String, Node> byName =
                snapshot.cluster().nodes().stream().collect(Collectors.toMap(Node::name, node -> node));
        Cluster present = cluster.withNodes(
                cluster.all(), node -> byName.getOrDefault(node.name(), node.withState(Node.State.DOWN, "not listed")));
        Stream<AdvanceReservation> reservations =
                snapshot.occurrences().stream().map(one -> one.on(renamed(one.nodes(), snapshot)));
        finder.settle(snapshot.now(), present, reservations.toList());
    }

    private void compareRunning(Snapshot snapshot) {
        Map<Integer, Plan.Slot> present = new LinkedHashMap<>();
        snapshot.jobs().stream()
                .filter(job -> job.running() != null)
                .sorted(Comparator.comparingLong(
                        job -> requireNonNull(job.running()).start()))
                .forEach(job -> {
                    Job.Running under = requireNonNull(job.running());
                    boolean raised = numbers.containsKey(job.id())
                            && jobs.get(numbers.get(job.id())).limit() < job.limit();
                    int number = number(job);
                    long end = Math.max(under.end(), snapshot.now() + 1);
                    Allocation place =
                            Allocation.whole(renamed(under.allocation().nodes(), snapshot), cluster);
                    // Slurm says "backfill" of any job that its backfill pass started, so rank alone decides who led.
                    Plan.Slot slot = new Plan.Slot(number, number, under.start(), end, place, true);
                    Plan.Slot before = running.get(number);
                    present.put(number, slot);
                    if (before == null || before.start() != slot.start()) {
                        finder.started(slot, rank(job, snapshot));
                    } else if (slot.end() > before.end() && raised) {
                        finder.extended(slot, job.id());
                    } else if (slot.end() > before.end()) {
                        finder.overran(slot);
                    }
                });
        // A job that is gone before its limit ended early; of one that is gone after it, that is not known.
        running.values().stream()
                .filter(slot -> !present.containsKey(slot.job()))
                .forEach(slot -> finder.ended(slot, Math.min(slot.end(), snapshot.now())));
        running = present;
    }

    private static Rank rank(Job job, Snapshot snapshot) {
        IntStream tiers = snapshot.partitionsOf(job).stream().mapToInt(Partition::tier);
        return new Rank(tiers.max().orElse(0), (double) job.priority());
    }

    /** Nodes may have been added or removed since a snapshot, so they are matched by name. */
    private NodeSet renamed(NodeSet nodes, Snapshot snapshot) {
        return cluster.known(
                nodes.stream().mapToObj(node -> snapshot.cluster().node(node).name()));
    }
}
