package org.slipway.model.io.slurm.conf;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from {@code sdiag} how long this controller takes to test a job. */
public final class Diagnostics {
    public static final String TITLE = "sdiag output at";

    private static final Pattern LAST_CYCLE = Pattern.compile(
            "(?s)Backfilling stats.*?Last cycle:\\s*(\\d{1,15}).*?Last depth cycle \\(try sched\\):\\s*(\\d{1,9})");
    private static final long MOST_MICROS = 100_000_000;

    private Diagnostics() {}

    /** The last backfill cycle's time over the jobs that it tested; 0 if it tested none. */
    public static long microsPerTest(String sdiag) {
        Matcher cycle = LAST_CYCLE.matcher(sdiag);
        return cycle.find() && Long.parseLong(cycle.group(2)) > 0
                ? Math.min(MOST_MICROS, Long.parseLong(cycle.group(1)) / Long.parseLong(cycle.group(2)))
                : 0;
    }
}
