package org.slipway.model.sched.availability;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.slipway.model.time.Times;

/**
 * Remembers, until something is released, before when each demand had no room. A job that asks the same for as long, or
 * longer, need not look there again.
 */
final class LowerBounds {
    /** By the id of a demand, and then by time limit. */
    private final Map<Integer, NavigableMap<Long, Long>> bounds = new HashMap<>();

    /** From when a search has to look. */
    long from(SearchRequest request, long now) {
        NavigableMap<Long, Long> byLimit =
                isPlain(request) ? bounds.get(request.demand().id()) : null;
        Map.Entry<Long, Long> known = byLimit == null ? null : byLimit.floorEntry(request.limit());
        return known == null ? request.opens(now) : Math.max(now, known.getValue());
    }

    /** Notes that a search from {@link #from} met no room before a time. */
    void note(SearchRequest request, long time) {
        if (isPlain(request)) {
            bounds.computeIfAbsent(request.demand().id(), id -> new TreeMap<>()).put(request.limit(), time);
        }
    }

    private static boolean isPlain(SearchRequest request) {
        return request.reservation() == null && request.admitted().isEmpty() && request.notBefore() == Times.NONE;
    }

    void forget() {
        if (!bounds.isEmpty()) {
            bounds.clear();
        }
    }
}
