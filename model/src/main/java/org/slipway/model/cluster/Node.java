package org.slipway.model.cluster;

import java.util.List;
import org.slipway.model.message.BadInputException;

/**
 * A compute node or, on a torus, a midplane.
 *
 * @param weight lighter nodes are given out first
 * @param threads its cores are handed out in groups of this many, as hardware threads are
 * @param diskMb its scratch space
 * @param note the operator's reason for its state
 */
public record Node(
        String name,
        Resources size,
        String gpuType,
        List<String> features,
        int weight,
        State state,
        String note,
        int threads,
        long diskMb) {

    /** A drained node finishes its jobs but takes no new one; so does a node that is down, if any are listed on it. */
    public enum State {
        UP,
        DRAINED,
        DOWN,
        /** Drained for good, and no longer part of the capacity. */
        REMOVED
    }

    public Node {
        features = List.copyOf(features);
        if (size.cores() < 1 || threads < 1) {
            throw new BadInputException("node " + name + " has no cores");
        }
    }

    public Node(
            String name, Resources size, String gpuType, List<String> features, int weight, State state, String note) {
        this(name, size, gpuType, features, weight, state, note, 1, 0);
    }

    public static Node plain(String name, Resources size) {
        return new Node(name, size, "", List.of(), 1, State.UP, "");
    }

    public Node withState(State newState, String newNote) {
        return new Node(name, size, gpuType, features, weight, newState, newNote, threads, diskMb);
    }

    /** Equal for nodes that differ only in name. */
    public Node nameless() {
        return new Node("", size, gpuType, features, weight, state, note, threads, diskMb);
    }

    public Node freshCopy(String newName) {
        return new Node(newName, size, gpuType, features, weight, State.UP, "", threads, diskMb);
    }
}
