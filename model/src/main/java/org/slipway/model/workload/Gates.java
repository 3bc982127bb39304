package org.slipway.model.workload;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.slipway.model.time.Times;

/**
 * What a job must wait for besides nodes.
 *
 * @param begin its earliest start, or {@link Times#NONE}
 * @param reservation the advance reservation that it runs in, or empty
 * @param deferredUntil the end of a deferral that it is under in the snapshot, or {@link Times#NONE}
 * @param forced whether it is started by hand, past the queue, the limits and what the scheduler believes
 * @param accrues since when it has gained age; {@link Times#FOREVER} if it does not yet, {@link Times#NONE} if that is since it was eligible
 */
public record Gates(
        boolean held,
        long begin,
        Dependency dependency,
        Map<String, Integer> licences,
        String reservation,
        long deferredUntil,
        boolean forced,
        long accrues,
        Terms terms) {
    public static final Gates OPEN = new Gates(false, Times.NONE, Dependency.NONE, Map.of(), "");

    public Gates {
        licences = licences.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(licences));
    }

    public Gates(boolean held, long begin, Dependency dependency, Map<String, Integer> licences, String reservation) {
        this(held, begin, dependency, licences, reservation, Times.NONE, false, Times.NONE);
    }

    public Gates(
            boolean held,
            long begin,
            Dependency dependency,
            Map<String, Integer> licences,
            String reservation,
            long deferredUntil,
            boolean forced,
            long accrues) {
        this(held, begin, dependency, licences, reservation, deferredUntil, forced, accrues, Terms.USUAL);
    }

    /** A hold or a release also ends a deferral. */
    public Gates withHeld(boolean nowHeld) {
        return new Gates(
                nowHeld, begin, dependency, licences, reservation, Times.NONE, forced && !nowHeld, accrues, terms);
    }

    public Gates byHand() {
        return new Gates(false, Times.NONE, Dependency.NONE, licences, reservation, Times.NONE, true, accrues, terms);
    }

    public Gates withBegin(long time) {
        return new Gates(held, time, dependency, licences, reservation, deferredUntil, forced, accrues, terms);
    }

    public Gates withLicences(Map<String, Integer> changed) {
        return new Gates(held, begin, dependency, changed, reservation, deferredUntil, forced, accrues, terms);
    }

    public Gates withReservation(String name) {
        return new Gates(held, begin, dependency, licences, name, deferredUntil, forced, accrues, terms);
    }

    public Gates accruingFrom(long time) {
        return new Gates(held, begin, dependency, licences, reservation, deferredUntil, forced, time, terms);
    }

    public Gates on(Terms changed) {
        return new Gates(held, begin, dependency, licences, reservation, deferredUntil, forced, accrues, changed);
    }
}
