package org.slipway.model.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/**
 * How close the replay of a history comes to the waits that were recorded, in seconds.
 *
 * @param close the share of the jobs whose two waits differ by an hour at most
 * @param misses by job id, the replayed wait less the recorded one
 * @param errors the same for the metrics of waits
 * @param meanWaits of each of the {@link Timings}, over which the other figures are means
 */
public record Fidelity(
        int jobs,
        long recordedMean,
        long replayedMean,
        long medianError,
        double close,
        Map<String, Long> misses,
        Map<Metric, Double> errors,
        List<Double> meanWaits) {
    static Optional<Fidelity> of(List<List<Replayed>> timings) {
        List<List<Replayed>> each = timings.stream()
                .map(pairs -> pairs.stream().filter(Replayed::started).toList())
                .filter(pairs -> !pairs.isEmpty())
                .toList();
        if (each.isEmpty()) {
            return Optional.empty();
        }
        List<Replayed> all = each.stream().flatMap(List::stream).toList();
        long recordedMean = all.stream().mapToLong(pair -> pair.real().waited()).sum() / all.size();
        long replayedMean = all.stream().mapToLong(Replayed::waited).sum() / all.size();
        long[] errors = sorted(all, pair -> Math.abs(pair.miss()));
        long close = LongStream.of(errors).filter(error -> error <= Times.HOUR).count();
        Map<String, Long> misses = all.stream()
                .collect(Collectors.groupingBy(
                        pair -> pair.real().job().id(),
                        Collectors.collectingAndThen(Collectors.averagingLong(Replayed::miss), Math::round)));
        Map<Metric, Double> ofMetrics = Map.of(
                Metric.MEAN_WAIT, (double) (replayedMean - recordedMean),
                Metric.P95_WAIT, errorAt(95, each),
                Metric.LONGEST_WAIT, errorAt(100, each));
        return Optional.of(new Fidelity(
                each.get(0).size(),
                recordedMean,
                replayedMean,
                errors[all.size() / 2],
                (double) close / all.size(),
                misses,
                ofMetrics,
                each.stream().map(Replayed::meanWait).toList()));
    }

    private static double errorAt(long percentile, List<List<Replayed>> each) {
        return each.stream()
                .mapToLong(pairs -> {
                    int place = (int) ((percentile * pairs.size() + 99) / 100) - 1;
                    return sorted(pairs, Replayed::waited)[place]
                            - sorted(pairs, pair -> pair.real().waited())[place];
                })
                .average()
                .orElseThrow();
    }

    private static long[] sorted(List<Replayed> pairs, ToLongFunction<Replayed> figure) {
        return pairs.stream().mapToLong(figure).sorted().toArray();
    }

    public String sentence() {
        return "Replayed without the change, the " + Phrases.count(jobs, "job") + " wait "
                + Durations.brief(replayedMean)
                + " on average, where " + Durations.brief(recordedMean) + " was recorded; " + Math.round(100 * close)
                + "% are within an hour of their recorded wait, and the median error is " + Durations.brief(medianError)
                + "."
                + (meanWaits.size() < 2
                        ? ""
                        : " " + Timings.spread(meanWaits) + " Single jobs and users are shown as in the first.");
    }
}
