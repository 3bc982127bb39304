package org.slipway.model.study.replay;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.slipway.model.study.LogError;
import org.slipway.model.study.Replayed;
import org.slipway.model.time.Durations;

/**
 * How far the replayed waits of some jobs are from the recorded ones. Times are in seconds.
 *
 * @param logError the mean of {@code |ln((replayed + 600) / (recorded + 600))|}
 * @param logErrorOfNoWait the same for guessing that every job starts at once
 */
public record ReplayError(int jobs, double recorded, double replayed, double logError, double logErrorOfNoWait) {

    /** The pairs are of so many replays. */
    static ReplayError of(List<Replayed> pairs, int replays) {
        return new ReplayError(
                pairs.size() / replays,
                mean(pairs, pair -> (double) pair.real().waited()),
                mean(pairs, pair -> (double) pair.waited()),
                mean(
                        pairs,
                        pair -> LogError.of(
                                (double) pair.waited(), (double) pair.real().waited())),
                mean(pairs, pair -> LogError.of(0, (double) pair.real().waited())));
    }

    private static double mean(List<Replayed> pairs, ToDoubleFunction<Replayed> figure) {
        return pairs.stream().mapToDouble(figure).average().orElse(0);
    }

    /** What a fit lowers. Single jobs count for most, but a replay must not get them right by making all waits short. */
    double loss() {
        return logError + LogError.of(replayed, recorded) / 4;
    }

    /** Whether the replay is near enough for a what-if on it to mean something. */
    public boolean trustworthy() {
        return LogError.of(replayed, recorded) <= Math.log(1.25) && logError <= logErrorOfNoWait / 2;
    }

    public String text() {
        return String.format(
                Locale.ROOT,
                "a mean wait of %s where %s was recorded, and a log error of %.2f (%.2f for guessing no wait)",
                Durations.brief(Math.round(replayed)),
                Durations.brief(Math.round(recorded)),
                logError,
                logErrorOfNoWait);
    }
}
