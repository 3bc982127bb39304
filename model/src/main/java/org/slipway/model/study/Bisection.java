package org.slipway.model.study;

import java.util.function.LongPredicate;
import org.slipway.model.time.Times;

/** Finds where a test stops passing, in few trials. */
final class Bisection {
    private Bisection() {}

    /** Between a value that passes and one that fails, above or below it: the passing one next to the edge. */
    static long edge(long passes, long fails, long unit, LongPredicate test) {
        long good = passes;
        for (long bad = fails; Math.abs(bad - good) >= 2 * unit; ) {
            long middle = Times.floor((good + bad) / 2, unit);
            if (test.test(middle)) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        return good;
    }
}
