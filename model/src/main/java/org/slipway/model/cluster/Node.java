package org.slipway.model.cluster;

import java.util.List;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;

/**
 * A compute node or, on a torus, a midplane.
 *
 * @param weight lighter nodes are given out first
 *
 * @param note the operator's reason for its state
 */
public record Node(
        String name,
        Resources size,
        NodeLayout layout,
        List<String> features,
        int weight,
        State state,
        String note,
        Power power) {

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
        size = layout.typed(size);
        if (size.cores() < 1 || layout.threads() < 1) {
            throw new BadInputException("node " + name + " has no cores");
        }
        if (layout.firstCore(layout.sockets().size()) > size.cores()
                || layout.gpus().size() > size.gpus()) {
            throw new BadInputException(
                    "node " + name + " has fewer cores or GPUs than its sockets and devices add up to");
        }
    }

    public Node(
            String name,
            Resources size,
            NodeLayout layout,
            List<String> features,
            int weight,
            State state,
            String note) {
        this(name, size, layout, features, weight, state, note, Power.ALWAYS_ON);
    }

    /** Whether its amounts alone cannot say what a job would get of it. */
    public boolean hasUnlikeDevices() {
        return !layout.gpus().isEmpty()
                || size.kinds().stream().anyMatch(kind -> kind.isType() && size.get(kind) < size.get(kind.family()));
    }

    public static Node plain(String name, Resources size) {
        return new Node(name, size, NodeLayout.PLAIN, List.of(), 1, State.UP, "");
    }

    public Node withState(State newState, String newNote) {
        return new Node(name, size, layout, features, weight, newState, newNote, power);
    }

    public Node renamed(String newName) {
        return new Node(newName, size, layout, features, weight, state, note, power);
    }

    public Node withWeight(int newWeight) {
        return new Node(name, size, layout, features, newWeight, state, note, power);
    }

    /** Equal for nodes that differ only in name. */
    public Node nameless() {
        return renamed("");
    }

    /** Whether the two differ in no more than their names. */
    public boolean isLike(Node other) {
        return weight == other.weight
                && state == other.state
                && size.equals(other.size)
                && layout.equals(other.layout)
                && features.equals(other.features)
                && note.equals(other.note)
                && power.equals(other.power);
    }

    public Node freshCopy(String newName) {
        return new Node(
                newName,
                size,
                layout,
                features,
                weight,
                State.UP,
                "",
                new Power(power.sleepsAfter(), power.sleepsAfter() == Times.FOREVER ? Times.FOREVER : Power.ALREADY));
    }

    /** Empty if it has no GPUs, or their type is not known. */
    public String gpuType() {
        return layout.gpuType();
    }
}
