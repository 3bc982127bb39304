package org.slipway.model.schedulers.pbspro;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.workload.Chunks;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/**
 * Groups like vnodes. PBS tells them apart only by their priority and by the resources that some job asks for.
 *
 * @param kinds those of which some job asks for an amount
 * @param values the names of the others, such as {@code model} for the feature {@code model=new}
 */
record Buckets(Set<Resource> kinds, Set<String> values) {
    static Buckets of(List<Job> jobs) {
        List<Chunks.Part> parts = jobs.stream()
                .flatMap(job -> job.request().chunks().parts().stream())
                .distinct()
                .toList();
        return new Buckets(
                parts.stream()
                        .flatMap(part -> part.each().kinds().stream()
                                .filter(kind -> part.each().get(kind) > 0))
                        .collect(Collectors.toSet()),
                parts.stream()
                        .flatMap(part -> part.features().stream())
                        .map(Buckets::nameOf)
                        .collect(Collectors.toSet()));
    }

    private static String nameOf(String feature) {
        return StringUtils.substringBefore(StringUtils.stripStart(feature, "!"), '=');
    }

    /** Whether a job is placed by buckets, and not chunk by chunk. */
    static boolean serve(Request request, boolean inReservation, Policy policy) {
        Chunks chunks = request.chunks();
        return request.need().exclusive()
                && !inReservation
                && !chunks.isEmpty()
                && chunks.spread() != Chunks.Spread.PACK
                && chunks.parts().stream().allMatch(part -> part.on().isEmpty())
                && !policy.get(PbsProSettings.NODE_KEYS).followLoad();
    }

    /** Whether it takes the buckets of a placement set, which top jobs do not keep it out of. */
    static boolean serveInSets(Request request, boolean inReservation, Policy policy) {
        return serve(request, inReservation, policy)
                && (!request.chunks().groupBy().isEmpty()
                        || !policy.get(PbsProSettings.SET_KEYS).equals("none"));
    }

    /** In the order of the first vnode of each. */
    List<NodeSet> among(List<Integer> order, Hardware hardware) {
        Map<List<Object>, List<Integer>> alike = new LinkedHashMap<>();
        order.forEach(node -> alike.computeIfAbsent(likeness(node, hardware), any -> new ArrayList<>())
                .add(node));
        return alike.values().stream()
                .map(nodes -> NodeSet.of(nodes.stream().mapToInt(node -> node)))
                .toList();
    }

    private List<Object> likeness(int node, Hardware hardware) {
        return List.of(
                kinds.stream().map(hardware.size(node)::get).toList(),
                hardware.weight(node),
                hardware.cluster().node(node).features().stream()
                        .filter(feature -> values.contains(nameOf(feature)))
                        .collect(Collectors.toSet()));
    }
}
