package org.slipway.model.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.slipway.model.message.Phrases;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * How close the replay of a history comes to the waits that were recorded, in seconds.
 *
 * @param close the share of the jobs whose two waits differ by an hour at most
 * @param misses by job id, the replayed wait less the recorded one
 * @param errors the same for the metrics of waits
 */
public record Fidelity(
        int jobs,
        long recordedMean,
        long replayedMean,
        long medianError,
        double close,
        Map<String, Long> misses,
        Map<Metric, Double> errors) {
    static Optional<Fidelity> of(Run run, List<Long> recorded) {
        List<Replayed> pairs = Replayed.of(
                        run, Recorded.of(run.scenario().base().jobs(), recorded))
                .stream()
                .filter(Replayed::started)
                .toList();
        int jobs = pairs.size();
        if (jobs == 0) {
            return Optional.empty();
        }
        long[] real = sorted(pairs, pair -> pair.real().waited());
        long[] again = sorted(pairs, Replayed::waited);
        long[] errors = sorted(pairs, pair -> Math.abs(pair.miss()));
        long recordedMean = LongStream.of(real).sum() / jobs;
        long replayedMean = LongStream.of(again).sum() / jobs;
        long close = LongStream.of(errors).filter(error -> error <= Times.HOUR).count();
        Map<String, Long> misses = new HashMap<>();
        pairs.forEach(pair -> misses.put(pair.real().job().id(), pair.miss()));
        int p95 = (int) ((95L * jobs + 99) / 100) - 1;
        Map<Metric, Double> ofMetrics = Map.of(
                Metric.MEAN_WAIT, (double) (replayedMean - recordedMean),
                Metric.P95_WAIT, (double) (again[p95] - real[p95]),
                Metric.LONGEST_WAIT, (double) (again[jobs - 1] - real[jobs - 1]));
        return Optional.of(new Fidelity(
                jobs, recordedMean, replayedMean, errors[jobs / 2], (double) close / jobs, misses, ofMetrics));
    }

    private static long[] sorted(List<Replayed> pairs, ToLongFunction<Replayed> figure) {
        return pairs.stream().mapToLong(figure).sorted().toArray();
    }

    public String sentence() {
        return "Replayed without the change, the " + Phrases.count(jobs, "job") + " wait "
                + Durations.brief(replayedMean)
                + " on average, where " + Durations.brief(recordedMean) + " was recorded; " + Math.round(100 * close)
                + "% are within an hour of their recorded wait, and the median error is " + Durations.brief(medianError)
                + ".";
    }
}
