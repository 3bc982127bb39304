package org.slipway.model.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The weeks of a history, or its days if it is shorter, played again at the same hours. */
final class HistoryArrivals implements Arrivals {
    private static final int MOST_STRETCHES = 8;
    /** A history of a week also lists the few jobs that had waited since long before. */
    private static final int STRAGGLERS_ONE_IN = 50;

    private final long now;
    private final long period;
    /** The latest first, each moved so as to begin now. */
    private final List<List<Job>> stretches;

    private HistoryArrivals(long now, long period, List<List<Job>> stretches) {
        this.now = now;
        this.period = period;
        this.stretches = stretches;
    }

    /** Empty if the history covers no whole day. */
    static Optional<Arrivals> of(Snapshot base, List<Job> history) {
        List<Job> ended =
                history.stream().filter(job -> job.submit() <= base.now()).toList();
        return Stream.of(7 * Times.DAY, Times.DAY)
                .map(period -> new HistoryArrivals(base.now(), period, stretches(base, ended, period)))
                .filter(arrivals -> !arrivals.stretches.isEmpty())
                .map(Arrivals.class::cast)
                .findFirst();
    }

    private static List<List<Job>> stretches(Snapshot base, List<Job> ended, long period) {
        if (ended.isEmpty()) {
            return List.of();
        }
        long[] submits = ended.stream().mapToLong(Job::submit).sorted().toArray();
        long first = submits[submits.length / STRAGGLERS_ONE_IN] - period / 14;
        long last = submits[submits.length - 1] + period / 2;
        // Without those that still run or wait, the last days would lack their longest jobs.
        List<Job> all = Stream.concat(ended.stream(), base.jobs().stream().filter(SnapshotArrivals::isOrdinary))
                .toList();
        return LongStream.iterate(base.now() - period, start -> start >= first, start -> start - period)
                .filter(start -> start + period <= last)
                .limit(MOST_STRETCHES)
                .mapToObj(start -> all.stream()
                        .filter(job -> job.submit() > start && job.submit() <= start + period)
                        .map(job -> job.arrivingAs(job.id(), job.submit() - start + base.now()))
                        .toList())
                .toList();
    }

    @Override
    public List<Job> between(long from, long until, int seed) {
        List<Job> jobs = new ArrayList<>();
        for (int round = 0; now + round * period < until; round++) {
            long later = round * period;
            stretches.get((seed + round) % stretches.size()).stream()
                    .filter(job -> job.submit() + later > from && job.submit() + later <= until)
                    .forEach(job -> jobs.add(job.arrivingAs(job.id(), job.submit() + later)));
        }
        return jobs;
    }

    @Override
    public String manner() {
        return "as they did in " + Phrases.count(stretches.size(), period == Times.DAY ? "day" : "week")
                + " of the history";
    }
}
