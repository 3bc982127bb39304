package org.slipway.model.study.backtest;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.time.Times;

/** What is known of a job and its queue at an instant, as numbers. One that is not known is NaN. */
final class Features {
    private final Observer seen;
    private final Visit visit;
    private final DoubleStream.Builder values = DoubleStream.builder();

    private Features(Observer seen, Visit visit) {
        this.seen = seen;
        this.visit = visit;
    }

    /** The last place is left for the rehearsed wait. */
    static float[] of(Observer seen, Visit visit) {
        Features features = new Features(seen, visit);
        features.ofJob();
        features.ofMachine();
        features.ofQueue();
        Stream.of(Kin.By.values()).forEach(by -> features.ofKin(seen.kin(by, visit)));
        Stream.of(Kin.By.USER, Kin.By.BATCH, Kin.By.ACCOUNT).forEach(by -> features.ofTurn(seen.kin(by, visit)));
        double[] all = features.values.build().toArray();
        float[] row = new float[all.length + 1];
        IntStream.range(0, all.length).forEach(i -> row[i] = (float) all[i]);
        return row;
    }

    private double since(long time) {
        return time == Times.NONE ? Double.NaN : (double) (seen.now() - time);
    }

    private void ofJob() {
        values.add(visit.cores()).add(visit.job().request().minNodes()).add((double)
                visit.job().request().gpus());
        values.add((double) visit.limit())
                .add((double) visit.limit() * visit.cores())
                .add((double) seen.expectedRun(visit));
        values.add(since(visit.submit()))
                .add((double) Math.floorMod(seen.now(), Times.DAY))
                .add((double) Math.floorMod(seen.now(), 7 * Times.DAY));
        values.add(visit.job().owner().qos().hashCode() % 1000)
                .add(visit.partition().hashCode() % 1000);
    }

    private void ofMachine() {
        Kin partition = seen.kin(Kin.By.PARTITION, visit);
        long free = seen.capacity(visit) - partition.runningCores;
        values.add((double) free).add((double) (free - visit.cores())).add((double)
                (free - visit.cores() - partition.waitingCores));
        values.add((double) partition.runningCores).add(partition.waitingWork / seen.capacity(visit));
        values.add(untilFree(partition, free, running -> running.start() + running.limit() - seen.now()));
        values.add(untilFree(partition, free, seen::expectedRest));
        // Before an outage, all that runs ends by the same time.
        double latestEnd = partition.running.stream()
                .mapToDouble(running -> (double) (running.start() + running.limit() - seen.now()))
                .max()
                .orElse(0);
        values.add(latestEnd).add(latestEnd - (double) visit.limit());
    }

    private double untilFree(Kin partition, long free, ToLongFunction<Visit> rest) {
        long missing = visit.cores() - free;
        if (missing <= 0) {
            return 0;
        }
        for (Visit running : partition.running.stream()
                .sorted(Comparator.comparingLong(rest))
                .toList()) {
            missing -= running.cores();
            if (missing <= 0) {
                return (double) rest.applyAsLong(running);
            }
        }
        return Double.NaN;
    }

    /** A job that asks for no more and still waits is bad news, and one that asks for no less and has just started is good. */
    private void ofQueue() {
        Kin partition = seen.kin(Kin.By.PARTITION, visit);
        ofAges(partition.waiting.stream()
                .filter(other -> other.cores() <= visit.cores() && other.limit() <= visit.limit()));
        ofAges(partition.waiting.stream()
                .filter(other -> other.cores() <= visit.cores() && !other.user().equals(visit.user())));
        values.add(partition.waiting.stream().mapToInt(Visit::cores).max().orElse(0));
        values.add(
                (double) partition.waiting.stream().map(Visit::user).distinct().count());
        Optional<Visit> larger = partition.running.stream()
                .filter(other -> other.cores() >= visit.cores() && other.limit() >= visit.limit())
                .reduce((earlier, later) -> later);
        values.add(larger.map(other -> since(other.start())).orElse(Double.NaN));
        values.add(
                larger.map(other -> (double) (other.start() - other.submit())).orElse(Double.NaN));
    }

    private void ofAges(Stream<Visit> waiting) {
        DoubleSummaryStatistics ages =
                waiting.mapToDouble(other -> since(other.submit())).summaryStatistics();
        values.add((double) ages.getCount())
                .add(ages.getCount() == 0 ? Double.NaN : ages.getMax())
                .add(ages.getCount() == 0 ? Double.NaN : ages.getMin());
    }

    private void ofKin(Kin kin) {
        values.add(kin.waiting.size()).add(kin.running.size()).add(since(kin.lastStart));
        values.add(
                kin.waiting.isEmpty()
                        ? Double.NaN
                        : since(kin.waiting.iterator().next().submit()));
        values.add(Kin.quantile(kin.waits, 1, 0.5))
                .add(Kin.quantile(kin.waits, 5, 0.5))
                .add(Kin.quantile(kin.waits, 20, 0.5));
    }

    /** How long it would take if these jobs only waited for each other, as under a limit or in a chain. */
    private void ofTurn(Kin kin) {
        double usual = Kin.quantile(kin.runningAtStarts, 20, 0.9);
        double ahead = kin.waiting.stream()
                .takeWhile(other -> !other.equals(visit))
                .mapToDouble(seen::expectedRun)
                .sum();
        DoubleSummaryStatistics rests =
                kin.running.stream().mapToDouble(seen::expectedRest).summaryStatistics();
        double first = kin.running.isEmpty() ? 0 : rests.getMin();
        values.add(usual - kin.running.size() - kin.waiting.size()).add(first).add(since(kin.lastSubmit));
        values.add(first + ahead / Math.max(1, kin.running.size())).add(first + ahead / Math.max(1, usual));
    }
}
