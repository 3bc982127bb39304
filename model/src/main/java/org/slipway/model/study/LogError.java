package org.slipway.model.study;

/** Waits are compared as ratios, but a few minutes either way matter little. */
public final class LogError {
    private static final double OFFSET = 600;

    private LogError() {}

    /** {@code |ln((guess + 600) / (wait + 600))|}, in seconds. */
    public static double of(double guess, double wait) {
        return Math.abs(logOf(guess) - logOf(wait));
    }

    public static double logOf(double seconds) {
        return Math.log(seconds + OFFSET);
    }

    public static long secondsOf(double log) {
        return Math.max(0, Math.round(Math.exp(log) - OFFSET));
    }
}
