package org.slipway.model.sched.availability;

import java.util.Arrays;

/** Remembers, until something is released, the shortest limit with which each demand could not start now. */
final class Failures {
    private long[] shortest = {};
    private long[] rounds = {};
    private long round = 1;

    boolean cover(SearchRequest request) {
        int id = request.demand().id();
        return request.reservation() == null
                && request.admitted().isEmpty()
                && id < rounds.length
                && rounds[id] == round
                && shortest[id] <= request.limit();
    }

    void add(SearchRequest request) {
        if (request.reservation() == null && request.admitted().isEmpty()) {
            int id = request.demand().id();
            if (id >= rounds.length) {
                rounds = Arrays.copyOf(rounds, 2 * id + 1);
                shortest = Arrays.copyOf(shortest, rounds.length);
            }
            rounds[id] = round;
            shortest[id] = request.limit();
        }
    }

    void forget() {
        round++;
    }
}
