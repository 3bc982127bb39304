package org.slipway.model.report;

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

    /** How the noise of some options was measured. */
    static String noise(Options options) {
        return options.first()
                .noise()
                .map(
                        noise -> "Low and High are the P10 and P90 of a change over "
                                + Phrases.count(noise.runs(), "more run") + ", in which " + noise.basis()
                                + ". The change itself is of the main run, and can lie outside them. It is within the noise unless both are on its side of zero.")
                .orElse("No change was tested against the noise.");
    }
}
