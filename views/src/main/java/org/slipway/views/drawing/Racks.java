package org.slipway.views.drawing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.CharUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;

/** A cluster's real racks, as far as its topology or its node names tell them. */
final class Racks {
    /** More are joined with their neighbours, since each is a row of the chart. */
    private static final int MOST = 256;

    /** Names that put fewer nodes together on average stand for blades or chassis. */
    private static final int FEWEST_NODES = 6;

    private static final Pattern LAST_NUMBER = Pattern.compile("(?<=\\d)\\D+\\d+\\D*$");

    private Racks() {}

    /** Each node is in one. Empty if nothing tells. */
    static List<Group> of(Cluster cluster) {
        Map<String, NodeSet> racks = cluster.torus() != null
                ? Map.of()
                : cluster.network().units().isEmpty() ? byName(cluster) : bySwitch(cluster);
        List<Map.Entry<String, NodeSet>> all = List.copyOf(racks.entrySet());
        int each = (all.size() - 1) / MOST + 1;
        return IntStream.iterate(0, from -> from < all.size(), from -> from + each)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + each)))
                .map(some -> new Group(
                        some.get(0).getKey()
                                + (some.size() > 1
                                        ? " to " + some.get(some.size() - 1).getKey()
                                        : ""),
                        some.stream().map(Map.Entry::getValue).reduce(NodeSet.EMPTY, NodeSet::union),
                        List.of()))
                .toList();
    }

    private static Map<String, NodeSet> bySwitch(Cluster cluster) {
        Map<String, NodeSet> racks = new LinkedHashMap<>();
        NodeSet left = cluster.all();
        for (Network.Unit leaf : cluster.network().leaves().toList()) {
            racks.put(leaf.name(), leaf.nodes().intersection(left));
            left = left.minus(leaf.nodes());
        }
        racks.merge("other nodes", left, NodeSet::union);
        racks.values().removeIf(NodeSet::isEmpty);
        return racks;
    }

    /** In {@code r07n12} or {@code x1000c0s3b0n1}, the rack is what is left without the last numbers. */
    private static Map<String, NodeSet> byName(Cluster cluster) {
        List<String> names = cluster.nodes().stream().map(Node::name).toList();
        while (names.stream().filter(Racks::hasTwoNumbers).count() * 2 > names.size()) {
            names = names.stream()
                    .map(name -> LAST_NUMBER.matcher(name).replaceFirst(""))
                    .toList();
            if (names.stream().distinct().count() * FEWEST_NODES <= names.size()) {
                return grouped(cluster, names);
            }
        }
        return Map.of();
    }

    /** The same as finding {@link #LAST_NUMBER}, which takes many times as long on the largest machines. */
    private static boolean hasTwoNumbers(String name) {
        int numbers = 0;
        boolean inNumber = false;
        for (int i = 0; i < name.length(); i++) {
            boolean digit = CharUtils.isAsciiNumeric(name.charAt(i));
            numbers += digit && !inNumber ? 1 : 0;
            inNumber = digit;
        }
        return numbers >= 2;
    }

    /** Nodes with one number only, such as a few {@code gpu1} among the rest, go together by their prefix. */
    private static Map<String, NodeSet> grouped(Cluster cluster, List<String> names) {
        Map<String, NodeSet.Builder> members = new LinkedHashMap<>();
        for (int node = 0; node < names.size(); node++) {
            members.computeIfAbsent(
                            names.get(node).equals(cluster.node(node).name()) ? cluster.prefix(node) : names.get(node),
                            name -> new NodeSet.Builder())
                    .add(node);
        }
        Map<String, NodeSet> racks = new LinkedHashMap<>();
        members.forEach((name, nodes) -> racks.put(name, nodes.build()));
        return racks.size() > 1 ? racks : Map.of();
    }
}
