package org.slipway.model.cluster;

/** How the jobs of a partition give way to those of a higher tier, where preemption is on. */
public record Yielding(boolean preemptible) {
    public static final Yielding USUAL = new Yielding(true);
}
