package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** A change to some nodes, which a host list names. */
public sealed interface NodeEdit extends Edit {
    /** Drains the nodes of a host list, or returns them to service. The operator's reason may be empty. */
    record Drain(String nodes, boolean drained, String reason) implements NodeEdit {
        public Drain(String nodes, boolean drained) {
            this(nodes, drained, "");
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return inState(snapshot, nodes, drained ? Node.State.DRAINED : Node.State.UP);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return (drained ? "Drain " : "Resume ") + nodes;
        }
    }

    /** Takes nodes down at once. The jobs on them are lost, and queue again. */
    record Fail(String nodes, String reason) implements NodeEdit {
        public Fail(String nodes) {
            this(nodes, "");
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            NodeSet failed = snapshot.cluster().someNamed(nodes);
            List<Job> jobs = snapshot.jobs().stream()
                    .map(job -> job.runsOn(failed) ? job.withRunning(null) : job)
                    .toList();
            return inState(snapshot, nodes, Node.State.DOWN).withJobs(jobs).withoutStaleFaults();
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Fail " + nodes;
        }
    }

    /** Retires nodes once their jobs end. Unlike drained ones, they no longer count as capacity. */
    record Remove(String nodes) implements NodeEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return inState(snapshot, nodes, Node.State.REMOVED);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Remove " + nodes;
        }
    }

    /** Drains each node until its jobs have ended and it has booted. */
    record Reboot(String nodes) implements NodeEdit {
        private static final long BOOT = 10 * Times.MINUTE;

        /** Nodes come back together on this grid, since each return costs the engine a setup. */
        private static final long GRID = 5 * Times.MINUTE;

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return of(snapshot.cluster().someNamed(nodes), snapshot, Outage.Kind.DRAINED);
        }

        /** A snapshot in which some nodes are out until then. */
        public static Snapshot of(NodeSet nodes, Snapshot snapshot, Outage.Kind kind) {
            long[] busy = new long[snapshot.cluster().size()];
            for (Job job : snapshot.jobs()) {
                Job.Running running = job.running();
                if (running != null) {
                    long end = job.runTime(0) == Times.NONE
                            ? running.end()
                            : Math.min(running.end(), running.start() + job.runTime(0));
                    long left = end - snapshot.now();
                    running.allocation().nodes().forEach(node -> busy[node] = Math.max(busy[node], left));
                }
            }
            Map<Long, NodeSet.Builder> byReturn = new TreeMap<>();
            nodes.forEach(node -> {
                long back = snapshot.now() + Times.ceiling(busy[node], GRID) + BOOT;
                byReturn.computeIfAbsent(back, time -> new NodeSet.Builder()).add(node);
            });
            List<Outage> outages = new ArrayList<>(snapshot.outages());
            byReturn.forEach((time, group) -> outages.add(new Outage(group.build(), snapshot.now(), time, kind)));
            return snapshot.withOutages(outages);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Reboot " + nodes + " as they empty";
        }
    }

    /** Adds copies of a node, in its partitions and on its switch. Reservations of the whole machine take them in. */
    record Add(int count, String like) implements NodeEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster old = snapshot.cluster();
            if (old.torus() != null || old.network().ofBlocks()) {
                throw new BadInputException("nodes cannot be added to a torus or to base blocks, whose shape is fixed");
            }
            if (count < 1 || count > HostList.MOST_HOSTS - old.size()) {
                throw new BadInputException(
                        count < 1
                                ? "add at least one node"
                                : "that is too many nodes: a cluster may have up to "
                                        + Phrases.count(HostList.MOST_HOSTS) + ", and this has "
                                        + Phrases.count(old.size()));
            }
            int model = old.someNamed(like).first();
            NodeSet added = NodeSet.range(old.size(), old.size() + count);
            UnaryOperator<NodeSet> grown = nodes -> nodes.contains(model) ? nodes.union(added) : nodes;
            List<Node> all = new ArrayList<>(old.nodes());
            names(old, model).map(old.node(model)::freshCopy).forEach(all::add);
            Stream<Partition> partitions = old.partitions().stream().map(one -> one.on(grown.apply(one.nodes())));
            Stream<Network.Unit> units = old.network().units().stream().map(one -> one.on(grown.apply(one.nodes())));
            Cluster cluster = old.with(all, partitions.toList()).withNetwork(new Network(units.toList(), List.of()));
            return snapshot.grownTo(cluster);
        }

        /** They go on from the highest number with the model's prefix. */
        private Stream<String> names(Cluster cluster, int model) {
            String prefix = cluster.prefix(model);
            int width = Math.max(1, cluster.node(model).name().length() - prefix.length());
            long highest = cluster.nodes().stream()
                    .map(Node::name)
                    .filter(name -> name.startsWith(prefix))
                    .map(name -> name.substring(prefix.length()))
                    .filter(number -> number.matches("\\d{1,15}"))
                    .mapToLong(Long::parseLong)
                    .max()
                    .orElse(0);
            return LongStream.rangeClosed(highest + 1, highest + count)
                    .mapToObj(number -> prefix + String.format(Locale.ROOT, "%0" + width + "d", number));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Add " + count + " like " + like;
        }
    }

    private static Snapshot inState(Snapshot snapshot, String nodes, Node.State state) {
        Cluster cluster = snapshot.cluster();
        String note = state == Node.State.UP ? "" : "what-if";
        return snapshot.withCluster(cluster.withNodes(cluster.someNamed(nodes), node -> node.withState(state, note)));
    }
}
