package org.slipway.model.io.slurm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.policy.Accounting;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PartitionEdit;

/** How the nodes and partitions of a {@code slurm.conf} differ from a site's. */
record MachineDiff(Cluster site, Cluster file, Differences found) {
    private static final String NO_EDIT = "no edit changes that";

    /** Nodes come first and go last, since partitions name them. Nothing goes unless the file is {@code whole}. */
    void compare(List<Partition> partitions, boolean whole) {
        compareNodes();
        partitions.forEach(this::comparePartition);
        if (!site.licences().equals(file.licences())
                && !file.licences().isEmpty()
                && !site.licences().entrySet().containsAll(file.licences().entrySet())) {
            found.leaveOut("Licenses", NO_EDIT);
        }
        if (!whole) {
            return;
        }
        if (!partitions.isEmpty()) {
            site.partitions().stream()
                    .filter(one -> file.partition(one.name()).isEmpty())
                    .forEach(one -> found.add(new PartitionEdit.Delete(one.name())));
        }
        NodeSet gone = site.where(node -> file.find(node.name()) < 0);
        if (!gone.isEmpty()) {
            found.add(new NodeEdit.Remove(site.hostList(gone)));
        }
    }

    private void compareNodes() {
        Map<Node, NodeSet.Builder> added = new LinkedHashMap<>();
        Map<Node, NodeSet.Builder> changed = new LinkedHashMap<>();
        for (int index = 0; index < file.size(); index++) {
            Node node = file.node(index);
            int known = site.find(node.name());
            if (known >= 0) {
                Node old = site.node(known).freshCopy("");
                Node type = redefined(old, node);
                if (!type.equals(old)) {
                    changed.computeIfAbsent(type, first -> new NodeSet.Builder())
                            .add(index);
                }
            } else if (node.state() == Node.State.UP) {
                // Slurm does not list those that are only FUTURE.
                added.computeIfAbsent(node.freshCopy(""), first -> new NodeSet.Builder())
                        .add(index);
            }
        }
        added.forEach((type, nodes) -> found.add(new NodeEdit.Create(file.hostList(nodes.build()), type, List.of())));
        changed.forEach((type, nodes) -> found.add(new NodeEdit.Redefine(file.hostList(nodes.build()), type)));
    }

    /** The file does not say where devices are, so the layout that was seen stays while the counts do. */
    private static Node redefined(Node old, Node read) {
        boolean sameParts = old.layout().threads() == read.layout().threads()
                && Stream.of(old, read)
                        .flatMap(node -> node.size().kinds().stream())
                        .allMatch(kind -> kind == Resource.MEMORY
                                || kind.isType()
                                || old.size().get(kind) == read.size().get(kind));
        boolean sameFeatures = Set.copyOf(old.features()).equals(Set.copyOf(read.features()));
        return new Node(
                "",
                sameParts ? old.size().with(Resource.MEMORY, read.size().memoryMb()) : read.size(),
                sameParts ? old.layout() : read.layout(),
                sameFeatures ? old.features() : read.features(),
                read.weight(),
                old.state(),
                old.note(),
                old.power());
    }

    private void comparePartition(Partition read) {
        String name = read.name();
        Cluster cluster = found.reached().cluster();
        NodeSet nodes = cluster.known(
                read.nodes().stream().mapToObj(node -> file.node(node).name()));
        Optional<Partition> old = cluster.partition(name);
        if (old.isEmpty()) {
            found.add(new PartitionEdit.Create(name, cluster.hostList(nodes)));
        } else if (!old.get().nodes().equals(nodes)) {
            found.add(new PartitionEdit.SetNodes(name, cluster.hostList(nodes)));
        }
        found.reached().cluster().partition(name).ifPresent(present -> {
            PartitionEdit.between(present, read).forEach(found::add);
            leaveOutTheRest(present, read);
        });
    }

    private void leaveOutTheRest(Partition old, Partition read) {
        Map<String, Function<Partition, Object>> views = new LinkedHashMap<>();
        views.put(
                "OverSubscribe",
                one -> List.of(
                        one.sharing().jobsPerCore(),
                        one.sharing().forced(),
                        one.terms().rules().exclusive()));
        views.put("OverTimeLimit", one -> one.yielding().overrun());
        views.put("DefCpuPerGPU", one -> one.terms().defaults().coresPerGpu());
        views.put("DefMemPerGPU", one -> one.terms().defaults().memoryPerGpu());
        views.put("JobRequeue", one -> one.terms().rules().requeues());
        views.put("MCSPlugin or MCSParameters", one -> one.terms().rules().labels());
        views.put("max_switch_wait", one -> one.terms().rules().switchWait());
        views.put(
                "SelectTypeParameters",
                one -> List.of(
                        one.terms().rules().oneTaskPerCore(),
                        one.terms().rules().bindsGpus()));
        views.forEach((key, view) -> {
            if (!view.apply(old).equals(view.apply(read))) {
                found.leaveOut(key + " in partition " + read.name(), NO_EDIT);
            }
        });
        Accounting accounting = found.reached().accounting();
        if (!read.qos().isEmpty()
                && !read.qos().equals(old.qos())
                && accounting.qos(read.qos()).isEmpty()) {
            found.leaveOut(
                    "The limits of QOS " + read.qos(),
                    "unless 'sacctmgr add qos' makes it: the snapshot lacks it, and Slurm does not start without it");
        }
    }
}
