package org.slipway.views.machine;

import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.BadInputException;
import org.slipway.views.drawing.machine.NodeState;
import org.slipway.views.drawing.machine.NodeStates;

/**
 * The words in the table's Find field, all of which must match. A word is, in this order, a state, a partition or a host
 * list; any other matches part of a name, a feature or a reason.
 */
final class NodeFilter {
    static final String HELP =
            "Every word must match: a state such as idle or drained, out for any node that is out of service, a partition,"
                    + " a host list, or part of a name, a feature or a reason. partition:NAME matches only a partition.";
    private static final String PARTITION = "partition:";

    private NodeFilter() {}

    static IntPredicate of(String words, NodeStates states) {
        return Stream.of(words.strip().split("\\s+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> matching(word, states))
                .reduce(node -> true, IntPredicate::and);
    }

    private static IntPredicate matching(String word, NodeStates states) {
        Cluster cluster = states.moment().cluster();
        String lower = word.toLowerCase(Locale.ROOT);
        if (lower.equals("out")) {
            return node -> states.state(node).outOfService();
        }
        if (Stream.of(NodeState.values()).anyMatch(state -> state.word().equals(lower))) {
            NodeState wanted = NodeState.valueOf(word.toUpperCase(Locale.ROOT));
            return node -> states.state(node) == wanted;
        }
        NodeSet named = cluster.partition(lower.startsWith(PARTITION) ? word.substring(PARTITION.length()) : word)
                .map(Partition::nodes)
                .orElseGet(() -> hosts(word, cluster));
        return named.isEmpty() ? node -> mentions(cluster.node(node), lower) : named::contains;
    }

    private static NodeSet hosts(String word, Cluster cluster) {
        try {
            return cluster.known(HostList.expand(word).stream());
        } catch (BadInputException e) {
            // A list that is still being typed names nothing yet.
            return NodeSet.EMPTY;
        }
    }

    private static boolean mentions(Node node, String lower) {
        return Stream.concat(Stream.of(node.name(), node.note(), node.gpuType()), node.features().stream())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(lower));
    }
}
