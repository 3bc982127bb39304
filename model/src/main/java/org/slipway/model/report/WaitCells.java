package org.slipway.model.report;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Options;
import org.slipway.model.study.Spread;

/** Mean waits and their changes as cells: durations for people, and whole seconds for programs. */
final class WaitCells {
    private WaitCells() {}

    static Rows.Cell level(double seconds) {
        return new Rows.Cell(Metric.MEAN_WAIT.format(seconds), Math.round(seconds));
    }

    static Rows.Cell change(double seconds) {
        String text = Metric.MEAN_WAIT.formatChange(seconds);
        return new Rows.Cell(text.isEmpty() ? "0" : text, Math.round(seconds));
    }

    /** One end of a spread, or nothing if there is none. */
    static Object end(Optional<Spread> spread, ToDoubleFunction<Spread> end) {
        return spread.<Object>map(known -> change(end.applyAsDouble(known))).orElse("");
    }

    static Rows.Cell count(double count) {
        return new Rows.Cell(Phrases.count(Math.round(count)), Math.round(count));
    }

    /** Those of some columns in which any row has something. */
    static Rows only(Rows rows, String... columns) {
        List<String> kept = List.of(columns);
        return new Rows(
                        kept,
                        rows.count(),
                        index -> kept.stream()
                                .map(rows.columns()::indexOf)
                                .map(rows.row().apply(index)::get)
                                .toList())
                .withoutEmptyColumns();
    }

    /** How the noise of some options was measured. */
    static String noise(Options options) {
        return options.first()
                .noise()
                .map(
                        noise -> "The range of a change is its P10 to P90 over "
                                + Phrases.count(noise.runs(), "more run") + ", in which " + noise.basis()
                                + ". The change itself is of the main run, and can lie outside it. It is within the noise unless the whole range is on its side of zero.")
                .orElse("No change was tested against the noise.");
    }
}
