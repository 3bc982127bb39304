package org.slipway.model.cluster;

import java.util.List;

/**
 * A compute node or, on a torus, a midplane.
 *
 * @param weight lighter nodes are given out first
 * @param note the operator's reason for its state
 */
public record Node(
        String name, Resources size, String gpuType, List<String> features, int weight, State state, String note) {

    /** A drained node finishes its jobs but takes no new one; so does a node that is down, if any are listed on it. */
    public enum State {
        UP,
        DRAINED,
        DOWN
    }

    public Node {
        features = List.copyOf(features);
        if (size.cores() < 1) {
            throw new IllegalArgumentException("node " + name + " has no cores");
        }
    }

    public static Node plain(String name, Resources size) {
        return new Node(name, size, "", List.of(), 1, State.UP, "");
    }

    public Node withState(State newState, String newNote) {
        return new Node(name, size, gpuType, features, weight, newState, newNote);
    }

    /** Equal for nodes that differ only in name. */
    public Node nameless() {
        return new Node("", size, gpuType, features, weight, state, note);
    }
}
