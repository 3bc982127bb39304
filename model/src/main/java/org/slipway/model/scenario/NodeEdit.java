package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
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
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Durations;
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
    record Reboot(String nodes, long length) implements NodeEdit {
        public static final long BOOT = 10 * Times.MINUTE;

        /** Nodes come back together on this grid, since each return costs the engine a setup. */
        private static final long GRID = 5 * Times.MINUTE;

        public Reboot {
            if (length < 1) {
                throw new BadInputException("a reboot takes at least a second");
            }
        }

        public Reboot(String nodes) {
            this(nodes, BOOT);
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return of(snapshot.cluster().someNamed(nodes), snapshot, Outage.Kind.DRAINED, length);
        }

        /** A snapshot in which some nodes are out until then. */
        public static Snapshot of(NodeSet nodes, Snapshot snapshot, Outage.Kind kind) {
            return of(nodes, snapshot, kind, BOOT);
        }

        private static Snapshot of(NodeSet nodes, Snapshot snapshot, Outage.Kind kind, long length) {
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
                long back = snapshot.now() + Times.ceiling(busy[node], GRID) + length;
                byReturn.computeIfAbsent(back, time -> new NodeSet.Builder()).add(node);
            });
            List<Outage> outages = new ArrayList<>(snapshot.outages());
            byReturn.forEach((time, group) -> outages.add(new Outage(group.build(), snapshot.now(), time, kind)));
            return snapshot.withOutages(outages);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Reboot " + nodes + " as they empty" + (length == BOOT ? "" : ", for " + Durations.brief(length));
        }
    }

    /** Adds copies of a node, in its partitions and on its switch. Reservations of the whole machine take them in. */
    record Add(int count, String like) implements NodeEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster old = snapshot.cluster();
            checkRoom(old, count);
            int model = old.someNamed(like).first();
            List<Node> copies =
                    names(old, model).map(old.node(model)::freshCopy).toList();
            return grown(snapshot, copies, one -> one.nodes().contains(model), model);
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

    /**
     * Adds nodes of a type that the cluster need not have yet. They are put on the switch of the last node of their first partition.
     *
     * @param type a node whose name plays no part
     */
    record Create(String nodes, Node type, List<String> partitions) implements NodeEdit {
        public Create {
            type = type.freshCopy("");
            partitions = List.copyOf(partitions);
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster old = snapshot.cluster();
            List<String> names = HostList.expand(nodes).stream().distinct().toList();
            checkRoom(old, names.size());
            names.stream().filter(name -> old.find(name) >= 0).findFirst().ifPresent(name -> {
                throw new BadInputException("there is already a node " + name);
            });
            List<Partition> joined =
                    partitions.stream().map(old::partitionNamed).toList();
            int neighbour = joined.stream()
                    .map(Partition::nodes)
                    .filter(set -> !set.isEmpty())
                    .findFirst()
                    .orElse(old.all())
                    .last();
            return grown(snapshot, names.stream().map(type::renamed).toList(), joined::contains, neighbour);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Add " + nodes + " (" + brief(type) + ")"
                    + (partitions.isEmpty() ? "" : " to " + String.join(", ", partitions));
        }
    }

    /** Gives nodes the size, features and weight of another. They keep their states. */
    record Redefine(String nodes, Node type) implements NodeEdit {
        public Redefine {
            type = type.freshCopy("");
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster old = snapshot.cluster();
            NodeSet changed = old.someNamed(nodes);
            NodeSet losing = changed.intersection(old.where(this::losesRoom));
            snapshot.jobs().stream()
                    .filter(job -> job.runsOn(losing))
                    .findFirst()
                    .ifPresent(job -> {
                        throw new BadInputException("job " + job.id() + " runs on " + nodes
                                + ", which cannot shrink or change their layout under it");
                    });
            return snapshot.withCluster(old.withNodes(
                    changed,
                    node -> new Node(
                            node.name(),
                            type.size(),
                            type.layout(),
                            type.features(),
                            type.weight(),
                            node.state(),
                            node.note(),
                            node.power())));
        }

        private boolean losesRoom(Node node) {
            return !node.layout().equals(type.layout())
                    || node.size().kinds().stream()
                            .anyMatch(
                                    kind -> type.size().get(kind) < node.size().get(kind));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Make " + nodes + ": " + brief(type) + ", weight " + type.weight();
        }
    }

    private static String brief(Node type) {
        Resources size = type.size();
        return Resource.CORES.describe(size.cores()) + ", " + Memory.brief(size.memoryMb())
                + (size.gpus() == 0 ? "" : ", " + Resource.GPUS.describe(size.gpus()))
                + (type.features().isEmpty() ? "" : ", " + String.join(", ", type.features()));
    }

    private static void checkRoom(Cluster old, int count) {
        if (old.torus() != null || old.network().ofBlocks()) {
            throw new BadInputException("nodes cannot be added to a torus or to base blocks, whose shape is fixed");
        }
        if (count < 1) {
            throw new BadInputException("add at least one node");
        }
        if (count > HostList.MOST_HOSTS - old.size()) {
            throw new BadInputException("that is too many nodes: a cluster may have up to "
                    + Phrases.count(HostList.MOST_HOSTS) + ", and this has " + Phrases.count(old.size()));
        }
    }

    private static Snapshot grown(Snapshot snapshot, List<Node> more, Predicate<Partition> joins, int neighbour) {
        Cluster old = snapshot.cluster();
        NodeSet added = NodeSet.range(old.size(), old.size() + more.size());
        Stream<Partition> partitions = old.partitions().stream()
                .map(one -> joins.test(one) ? one.on(one.nodes().union(added)) : one);
        Stream<Network.Unit> units = old.network().units().stream()
                .map(one -> one.nodes().contains(neighbour) ? one.on(one.nodes().union(added)) : one);
        List<Node> all = Stream.concat(old.nodes().stream(), more.stream()).toList();
        return snapshot.grownTo(old.with(all, partitions.toList()).withNetwork(new Network(units.toList(), List.of())));
    }

    private static Snapshot inState(Snapshot snapshot, String nodes, Node.State state) {
        Cluster cluster = snapshot.cluster();
        String note = state == Node.State.UP ? "" : "what-if";
        return snapshot.withCluster(cluster.withNodes(cluster.someNamed(nodes), node -> node.withState(state, note)));
    }
}
