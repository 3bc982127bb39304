package org.slipway.model.sched.placement;

import java.util.List;
import org.slipway.model.cluster.Block;

/**
 * A block that a job could get.
 *
 * @param needs its midplanes and, numbered on from the last midplane, its cables
 * @param usable whether its midplanes are up, its node cards sound, and nothing broken lies in its cables' way
 */
public record BlockOption(Block block, List<Integer> shape, NodeMask needs, boolean usable) {}
