package org.slipway.model.sim;

import org.slipway.model.workload.Allocation;

/**
 * An attempt of a task that was cut short, by preemption or by the failure of a node.
 *
 * @param worked the seconds for which it had run
 */
public record Interruption(int task, long at, long worked, Allocation allocation) {}
