package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.schedulers.pbspro.PbsProSettings;
import org.slipway.model.schedulers.pbspro.ResourceNames;

/** Gives vnodes their priorities and the site's own resources, and queues their priorities and vnodes. */
final class ProMachine {
    private static final Set<String> STANDARD = Names.of("ncpus mem ngpus host vnode");

    private final ProSettings settings;
    private final Map<String, Attributes> vnodes;
    private final Set<String> groupedBy;
    private final Set<String> offered = new HashSet<>(STANDARD);

    /** Jobs have asked to be grouped by some resources. */
    ProMachine(ProSettings settings, Map<String, Attributes> vnodes, Set<String> groupedBy) {
        this.settings = settings;
        this.vnodes = vnodes;
        this.groupedBy = groupedBy;
        vnodes.values()
                .forEach(vnode ->
                        offered.addAll(vnode.under("resources_available.").keySet()));
        offered.remove("vmem");
    }

    /** Without {@code sched_config}, the scheduler is taken to heed all that vnodes have, but for virtual memory. */
    boolean checks(String resource) {
        return (settings.checked().isEmpty() ? offered : settings.checked()).contains(resource);
    }

    Cluster complete(Cluster plain) {
        return Cluster.of(
                plain.name(), plain.nodes().stream().map(this::complete).toList(), queues(plain), settings.licences());
    }

    /** Where every vnode goes to one job at a time, jobs share no nodes. Any other {@code sharing} is marked. */
    Policy withSharing(Policy policy, boolean anyJobShares, Notes marks) {
        String exclusive = anyJobShares ? "force_excl(host)?" : "(force|default)_excl(host)?";
        if (!vnodes.isEmpty()
                && vnodes.values().stream()
                        .allMatch(vnode -> vnode.word("sharing").matches(exclusive))) {
            return policy.with(Settings.SHARE_NODES.is(false));
        }
        new TreeMap<>(vnodes)
                .forEach((name, vnode) -> vnode.optional("sharing")
                        .ifPresent(value ->
                                PbsNodeFields.ATTRIBUTE.report("sharing", value, marks, Notes.Reach.NODE, name)));
        return policy;
    }

    /** While it plans a top job, OpenPBS never counts again what is free in such sets. */
    void markSetsOfQueues(Policy policy, Notes marks) {
        if (!policy.get(PbsProSettings.SET_KEYS).equals("none")) {
            vnodes.values().stream()
                    .flatMap(vnode -> vnode.optional("queue").stream())
                    .distinct()
                    .sorted()
                    .forEach(queue -> marks.add(
                            "The server's placement sets in a queue with vnodes of its own (its top jobs get a start, where PBS may find none)",
                            Notes.Reach.PARTITION,
                            queue));
        }
    }

    private Node complete(Node node) {
        Attributes record = vnodes.get(node.name());
        if (record == null) {
            return node;
        }
        Resources size = node.size();
        List<String> features = new ArrayList<>();
        for (Map.Entry<String, String> one :
                record.under("resources_available.").entrySet()) {
            String name = one.getKey();
            boolean groups = settings.groupsBy(name) || groupedBy.contains(name);
            if (!groups && (STANDARD.contains(name) || !(checks(name) || settings.arrangesBy(name)))) {
                continue;
            }
            Optional<Resource> kind = ResourceNames.kind(name)
                    .filter(any ->
                            !groups && Select.AMOUNT.matcher(one.getValue()).matches());
            if (kind.isPresent()) {
                size = size.with(kind.get(), Select.amount(one.getValue()));
            } else {
                Stream.of(StringUtils.split(one.getValue(), ','))
                        .map(value -> Select.feature(name, value))
                        .filter(feature -> !feature.startsWith("!"))
                        .forEach(features::add);
            }
        }
        int weight = 1 - record.optional("Priority").map(Attributes::signed).orElse(0);
        return new Node(node.name(), size, node.layout(), features, weight, node.state(), node.note());
    }

    /** In the server's order, which decides between equal priorities. The default one is first where that moves no job. */
    private List<Partition> queues(Cluster plain) {
        Map<String, Integer> priorities = new LinkedHashMap<>(settings.priorities());
        plain.partitions().forEach(queue -> priorities.putIfAbsent(queue.name(), 0));
        List<String> names = new ArrayList<>(priorities.keySet());
        int usual = names.indexOf(settings.defaultQueue());
        if (usual > 0
                && names.subList(0, usual).stream()
                        .map(priorities::get)
                        .noneMatch(priorities.getOrDefault(settings.defaultQueue(), 0)::equals)) {
            names.add(0, names.remove(usual));
        }
        NodeSet common = ownedBy("", plain);
        return names.stream()
                .map(name -> {
                    NodeSet own = ownedBy(name, plain);
                    NodeSet nodes =
                            !own.isEmpty() ? own : common.isEmpty() || name.matches("[RSM]\\d+") ? plain.all() : common;
                    return Partition.plain(name, nodes).withTier(priorities.getOrDefault(name, 0));
                })
                .toList();
    }

    private NodeSet ownedBy(String queue, Cluster cluster) {
        return cluster.where(node -> queue.equals(Optional.ofNullable(vnodes.get(node.name()))
                .map(record -> record.word("queue"))
                .orElse("")));
    }
}
