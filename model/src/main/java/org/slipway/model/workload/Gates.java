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
 */
public record Gates(
        boolean held, long begin, Dependency dependency, Map<String, Integer> licences, String reservation) {
    public static final Gates OPEN = new Gates(false, Times.NONE, Dependency.NONE, Map.of(), "");

    public Gates {
        licences = licences.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(licences));
    }

    public Gates withHeld(boolean nowHeld) {
        return new Gates(nowHeld, begin, dependency, licences, reservation);
    }

    public Gates withBegin(long time) {
        return new Gates(held, time, dependency, licences, reservation);
    }
}
