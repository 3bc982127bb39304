package org.slipway.model.scenario;

import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/**
 * Nodes that take no job from {@code start} until {@code end}. Unlike maintenance, it comes as a surprise: the scheduler
 * learns of each edge only when it happens.
 *
 * @param end or {@link Times#FOREVER}
 */
public record Outage(NodeSet nodes, long start, long end, Kind kind) {
    /** What happens to the nodes. */
    public enum Kind {
        /** Their jobs finish. */
        DRAINED("was drained"),
        /** The same, but the scheduler knows that they will be back, and plans with them. */
        REBOOTING("waited for a reboot"),
        /** Their jobs are lost, and queue again. */
        FAILED("failed"),
        /** They are healthy, but the scheduler takes them to be unavailable. */
        MISREAD("was misread as unavailable");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }

        /** Completes "node n1 …". */
        public String phrase() {
            return phrase;
        }
    }

    public Outage {
        if (end <= start || nodes.isEmpty()) {
            throw new BadInputException("an outage needs at least one node, and must end after it starts");
        }
    }

    public boolean covers(long time) {
        return start <= time && time < end;
    }

    public Cluster applyTo(Cluster cluster) {
        Node.State state = kind == Kind.FAILED ? Node.State.DOWN : Node.State.DRAINED;
        return kind == Kind.REBOOTING && cluster.torus() == null
                ? cluster
                : cluster.withNodes(nodes, node -> node.withState(state, "It " + kind.phrase() + "."));
    }
}
