package org.slipway.views.drawing.overview;

import org.slipway.model.cluster.NodeSet;

/** What a figure leads to. */
public sealed interface Lead {
    /** The jobs that some words of the table's Find describe. */
    record Jobs(String words) implements Lead {}

    /** One job, by its id. */
    record OneJob(String id) implements Lead {}

    /** The table of these nodes. */
    record Nodes(NodeSet nodes) implements Lead {}

    /** A page that says more, or nowhere. */
    enum To implements Lead {
        NOWHERE,
        FINDINGS,
        SLIPPAGE,
        AGREEMENT,
        NOTES
    }
}
