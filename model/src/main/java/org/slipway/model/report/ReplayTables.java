package org.slipway.model.report;

import java.util.List;
import java.util.Locale;
import org.slipway.model.study.replay.Fit;
import org.slipway.model.study.replay.Replay;
import org.slipway.model.time.Durations;

/** A replay against its record, as rows. */
public final class ReplayTables {
    private ReplayTables() {}

    public static Rows parts(Replay replay, Replay.By by) {
        return Rows.of(
                List.of(by.name().toLowerCase(Locale.ROOT), "jobs", "recordedWait", "replayedWait", "logError"),
                replay.parts(by),
                part -> List.of(
                        part.name(),
                        part.error().jobs(),
                        seconds(part.error().recorded()),
                        seconds(part.error().replayed()),
                        ratio(part.error().logError())));
    }

    /** The errors are of the part that was fitted. */
    public static Rows inferences(Fit fit) {
        return Rows.of(
                List.of("inference", "kept", "edits", "recordedWait", "replayedWait", "logError"),
                fit.verdicts(),
                one -> List.of(
                        one.inference().what(),
                        new Rows.Cell(one.kept() ? "yes" : "no", one.kept()),
                        one.inference().edits().size(),
                        seconds(one.error().recorded()),
                        seconds(one.error().replayed()),
                        ratio(one.error().logError())));
    }

    private static Rows.Cell seconds(double value) {
        return new Rows.Cell(Durations.brief(Math.round(value)), Math.round(value));
    }

    private static Rows.Cell ratio(double value) {
        return new Rows.Cell(String.format(Locale.ROOT, "%.2f", value), value);
    }
}
