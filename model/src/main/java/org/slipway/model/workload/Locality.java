package org.slipway.model.workload;

import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/**
 * Where a job would have its nodes lie, beyond what they must be.
 *
 * @param contiguous whether they must be neighbours
 * @param switches the most leaf switches that they may be on, or 0
 * @param switchesUntil when it stops waiting for so few
 * @param preferred features that it has, in place of its constraint, if it can start at once with them
 */
public record Locality(boolean contiguous, int switches, long switchesUntil, Constraint preferred) {
    public static final Locality ANY = new Locality(false, 0, Times.NONE, Constraint.NONE);

    public Locality {
        if (switches < 0) {
            throw new BadInputException("a job cannot ask for fewer than no switches");
        }
    }

    public Locality onAnySwitches() {
        return new Locality(contiguous, 0, Times.NONE, preferred);
    }

    /** For a copy of the job that is submitted so much later. */
    public Locality later(long seconds) {
        return switches == 0 || switchesUntil == Times.FOREVER
                ? this
                : new Locality(contiguous, switches, switchesUntil + seconds, preferred);
    }
}
