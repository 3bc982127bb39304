package org.slipway.model.explain.why;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.resource.Resource;

/**
 * Some nodes that have no room for a job now, for the same cause.
 *
 * @param kind that which is lacking
 */
public record Shortage(Cause cause, Resource kind, NodeSet nodes) {
    /** The first that applies to a node counts. */
    public enum Cause {
        OTHER_USER,
        OTHER_LABEL,
        /** The job takes its nodes whole. */
        NOT_EMPTY,
        OTHER_TYPE,
        TOO_LITTLE,
        /** GPUs that nobody holds whole have parts in use. */
        DIVIDED,
        /** Parts that nobody holds are of GPUs that are held whole. */
        HELD_WHOLE,
        NOT_OF_ONE_GPU,
        OTHER_SOCKET
    }

    /** Whether cores and memory alone would not explain it. */
    boolean telling() {
        return cause != Cause.NOT_EMPTY
                && (cause != Cause.TOO_LITTLE || (kind != Resource.CORES && kind != Resource.MEMORY));
    }

    /** Such as {@code on h[1-2], too few GPUs are free}. */
    String phrase(Words words) {
        String parts = kind.plural().replace("GPU ", "");
        return "on " + words.nodes(nodes) + ", "
                + switch (cause) {
                    case OTHER_USER -> "another user has jobs, and one user has a node at a time";
                    case OTHER_LABEL -> "jobs with another MCS label are running";
                    case NOT_EMPTY -> "other jobs are running, and it takes its nodes whole";
                    case OTHER_TYPE -> "the free " + kind.family().plural() + " are not of type " + kind.type();
                    case TOO_LITTLE ->
                        kind == Resource.MEMORY || kind.plural().equals(kind.unit())
                                ? "too little " + kind.plural() + " is free"
                                : "too few " + kind.plural() + " are free";
                    case DIVIDED -> "the GPUs that nobody holds whole are in use as " + parts;
                    case HELD_WHOLE -> "the unused " + parts + " are on GPUs that are held whole";
                    case NOT_OF_ONE_GPU -> "the free " + parts + " are on several GPUs, and it needs them on one";
                    case OTHER_SOCKET -> "the free cores are not on the sockets of the free GPUs";
                };
    }
}
