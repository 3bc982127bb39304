package org.slipway.model.study;

import java.util.stream.DoubleStream;

/** The values that a tenth, a half and nine tenths of some runs do not exceed. */
public record Spread(double p10, double p50, double p90) {
    static Spread of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int tenth = (sorted.length - 1) / 10;
        return new Spread(sorted[tenth], sorted[(sorted.length - 1) / 2], sorted[sorted.length - 1 - tenth]);
    }

    /** Whether, as changes, they keep clear of zero, and on the side of another change. */
    boolean bearsOut(double change) {
        return (p10 > 0 || p90 < 0) && p50 * change >= 0;
    }
}
