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

    boolean cover(Ask ask) {
        int id = ask.demand().id();
        return ask.reservation() == null
                && ask.admitted().isEmpty()
                && rounds[id] == round
                && shortest[id] <= ask.limit();
    }

    void add(Ask ask) {
        if (ask.reservation() == null && ask.admitted().isEmpty()) {
            rounds[ask.demand().id()] = round;
            shortest[ask.demand().id()] = ask.limit();
        }
    }

    void forget() {
        round++;
    }
}
