package org.slipway.model.schedulers.slurm.settings;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/** The one table from a Slurm release to the backfill rules in force from that release on. */
public enum SlurmVersion {
    V22_05("22.05"),
    V23_02("23.02"),
    V24_11("24.11"),
    V25_05("25.05"),
    V25_11("25.11"),
    V26_05("26.05");

    /** A change in Slurm's backfill, with the release that brought it. */
    public enum Rule {
        /** An array's promised and running tasks together stop at its throttle. */
        THROTTLE_BOUNDS_PROMISES(V23_02),
        /** An array's record shows its earliest start instead of its last. */
        ARRAY_SHOWS_EARLIEST(V23_02),
        /** A node offers no more cores than the job's tasks per node need. */
        TASKS_CAP_ROOM(V23_02),
        /** A promise's end is rounded up to the resolution instead of down. */
        END_ROUNDS_UP(V24_11),
        /** With no better time to retry at, the search moves on by two slices. */
        RETRY_TWO_SLICES_ON(V24_11),
        /** A clash with the table is tested before the start is judged too late. */
        CLASH_TESTED_FIRST(V24_11),
        /** The selector begins at the attempt's time and stops at the next one. */
        SELECTOR_BOUNDED(V24_11),
        /** A running job that has one of the job's licences joins the batches, wherever it runs. */
        LICENCES_IN_BATCHES(V24_11),
        /** A switch has enough only with the cores too, and counts without the nodes that the job has taken below it. */
        SWITCHES_FIT_BY_CORES(V24_11),
        /** Jobs that end exactly at the attempt's time count as ended. */
        ENDED_AT_ATTEMPT(V25_05),
        /** A job fits at the last end on its own nodes, not at the end of the whole batch. */
        FITS_AT_OWN_NODES(V25_05),
        /** When a pick fails, nodes are dropped singly. */
        DROPS_NODES_SINGLY(V25_11),
        /** A one-node job takes the first node that fits. */
        ONE_NODE_FIRST_FIT(V26_05);

        private final SlurmVersion since;

        Rule(SlurmVersion since) {
            this.since = since;
        }
    }

    private final String release;

    SlurmVersion(String release) {
        this.release = release;
    }

    public boolean has(Rule rule) {
        return compareTo(rule.since) >= 0;
    }

    /** Whether a version is of a release whose plans Slipway's have been compared with. */
    public static boolean tested(String version) {
        return Stream.of(V22_05, V24_11, V26_05).anyMatch(row -> version.startsWith(row.release));
    }

    /** The row for a version such as {@code 23.11.4}: the latest that is not newer, or else the oldest. */
    public static SlurmVersion of(String version) {
        Matcher parts = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})(?:\\D.*)?").matcher(version);
        if (!parts.matches()) {
            throw new BadInputException("'" + version + "' is not a Slurm version like 24.11.5");
        }
        String wanted = String.format(
                Locale.ROOT, "%02d.%02d", Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        return Stream.of(values())
                .filter(row -> row.release.compareTo(wanted) <= 0)
                .reduce(V22_05, (older, newer) -> newer);
    }

    @Override
    public String toString() {
        return release;
    }
}
