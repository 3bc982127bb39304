package org.slipway.model.policy;

/** How shares and usage become a factor from 0 to 1. */
public enum FairShareAlgorithm {
    /** Ranks users, so that all those of a better-placed account come before those of its sibling. */
    FAIR_TREE,
    /** Two to the power of minus usage over shares. */
    CLASSIC
}
