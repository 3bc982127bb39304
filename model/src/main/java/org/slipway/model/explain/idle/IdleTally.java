package org.slipway.model.explain.idle;

import org.slipway.model.resource.Resource;

/** Hears how much of a kind is idle on a node, and why. What it hears of a type, it also hears of the type's family. */
public interface IdleTally {
    void count(int node, Resource kind, Idleness why, double amount);
}
