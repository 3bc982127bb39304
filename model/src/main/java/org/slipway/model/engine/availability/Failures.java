package org.slipway.model.engine.availability;

/** Remembers, until something is released, the shortest limit with which each demand could not start now. */
final class Failures {
    private final long[] shortest;
    private final long[] rounds;
    private long round = 1;

    Failures(int demands) {
        shortest = new long[demands];
        rounds = new long[demands];
    }

    boolean cover(SearchRequest request) {
        int id = request.demand().id();
        return request.reservation() == null
                && request.admitted().isEmpty()
                && rounds[id] == round
                && shortest[id] <= request.limit();
    }

    void add(SearchRequest request) {
        if (request.reservation() == null && request.admitted().isEmpty()) {
            rounds[request.demand().id()] = round;
            shortest[request.demand().id()] = request.limit();
        }
    }

    void forget() {
        round++;
    }
}
