package org.slipway.model.sim.fault;

import org.slipway.model.workload.Allocation;

/** A start that the scheduler made, and that the machine had no room for. */
public record Refusal(long at, int job, Allocation allocation) {}
