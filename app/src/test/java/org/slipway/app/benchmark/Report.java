package org.slipway.app.benchmark;

import java.util.Locale;

/** The output: a line for each target, with the figures behind it indented below. */
final class Report {
    private Report() {}

    static void result(String work, String found, String target, boolean met) {
        line(met ? "met" : "SHORT", work + ": " + found + " (target: " + target + ")");
    }

    static void atMost(String work, double ratio, int most) {
        result(work, String.format(Locale.ROOT, "%.2f times", ratio), "at most " + most, ratio <= most);
    }

    /** For a target that only another build can judge. */
    static void measured(String work, double ratio, String target) {
        line("timed", String.format(Locale.ROOT, "%s: %.2f times (target: %s)", work, ratio, target));
    }

    static void faster(String work, double ratio, int least) {
        result(work, String.format(Locale.ROOT, "%.1f times faster", ratio), "" + least, ratio >= least);
    }

    /** For a peer that was stopped, which shows that a target is met but never that it is missed. */
    static void fasterAtLeast(String work, double ratio, int least) {
        line(
                ratio >= least ? "met" : "UNKNOWN",
                String.format(Locale.ROOT, "%s: more than %.1f times faster (target: %d)", work, ratio, least));
    }

    static void skipped(String work, String option) {
        line("skipped", work + ": give " + option);
    }

    static void failed(String work, String why) {
        line("FAILED", work + ": " + why);
    }

    static void note(String format, Object... values) {
        line("", "  " + String.format(Locale.ROOT, format, values));
    }

    private static void line(String verdict, String text) {
        System.out.printf("%-8s%s%n", verdict, text);
    }
}
