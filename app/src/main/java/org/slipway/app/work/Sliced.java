package org.slipway.app.work;

import java.util.Optional;

/** Work that is done a slice of time at a time. */
interface Sliced<T> {
    /** Goes on for a slice, and gives the answer once there is one. */
    Optional<T> advance();

    /** From 0 to 1. */
    default double progress() {
        return 0;
    }
}
