package org.slipway.model.io.slurm.tables;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.io.table.Row;

/** Tells a job's steps from jobs in the rows of {@code sacct}. */
final class Steps {
    private static final Set<String> NAMES = Set.of("batch", "extern", "interactive", "interacti+");

    private Steps() {}

    /** An id that is cut to its column's width may have lost its dot, but a step has no user, partition or limit. */
    static boolean isStep(Row row) {
        String id = row.text("JobID", "JobIDRaw");
        if (id.contains(".") || !id.endsWith("+")) {
            return id.contains(".");
        }
        String raw = row.text("JobIDRaw");
        if (!raw.isEmpty() && !raw.endsWith("+")) {
            return raw.contains(".");
        }
        List<String> ofJobs = Stream.of("User", "Partition", "Timelimit")
                .filter(column -> row.index().applyAsInt(column) >= 0)
                .toList();
        return ofJobs.isEmpty()
                ? NAMES.contains(row.text("JobName"))
                : ofJobs.stream().allMatch(column -> row.text(column).isEmpty());
    }

    /** Ids that are cut short can be alike, so each gets its line. */
    static String id(Row row) {
        String id = row.text("JobID", "JobIDRaw");
        return id.endsWith("+") ? id + row.at().line() : id;
    }
}
