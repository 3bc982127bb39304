package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;

/** Adds to the evidence what one dialect finds in an input's files. */
public interface Reader {
    /** Of each report, and of the head of each other file, before any is read. What a record means can depend on who schedules. */
    default void preview(String text) {}

    /** Of a file that the dialect has recognised. */
    default void read(FileKind kind, Source file) {}

    /** Every reader sees every report, in turn. */
    default void search(Report report) {}

    /** A second look, when the resource manager's nodes and jobs are known. */
    default void reconcile(List<Report> reports) {}

    /** A snapshot from elsewhere, under the policy that was read; empty if none was. */
    default Optional<Snapshot> configure(Snapshot whole) {
        return Optional.empty();
    }

    /** Empty unless the files are of a queue that this dialect's scheduler runs. */
    default Optional<Input> assemble() {
        return Optional.empty();
    }
}
