package org.slipway.views.drawing.machine;

import org.slipway.model.cluster.NodeSet;
import org.slipway.views.drawing.Colour;
import org.slipway.views.drawing.Selection;

/**
 * A coloured box: a bay, the part of one that some jobs hold, or a piece of cable, which has no nodes.
 *
 * @param holder the task that holds most of it, or else its first node
 */
public record Solid(Vector low, Vector high, Colour colour, NodeSet nodes, Selection holder) {}
