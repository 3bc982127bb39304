package org.slipway.model.cluster;

import org.slipway.model.time.Times;

/**
 * When a node is switched off to save power. It boots again for the next job that it is given.
 *
 * @param sleepsAfter how long it must be idle for that, or {@link Times#FOREVER}
 * @param asleepFrom when that is, unless it gets a job first; {@link Times#FOREVER} if it has one now
 */
public record Power(long sleepsAfter, long asleepFrom) {
    public static final Power ALWAYS_ON = new Power(Times.FOREVER, Times.FOREVER);

    /** As {@code asleepFrom}, for a node that is off already. */
    public static final long ALREADY = -Times.FOREVER;
}
