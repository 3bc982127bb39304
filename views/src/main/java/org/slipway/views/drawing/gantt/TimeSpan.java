package org.slipway.views.drawing.gantt;

import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;

/** The stretch of time in view, in seconds. */
public record TimeSpan(double from, double to) {
    /** More would be too small to tell apart in the opening view. */
    private static final long MOST_PROMISES = 1200;

    private static final double SHORTEST = 60;
    private static final double LONGEST = 30.0 * Times.YEAR;

    /** Some time before the snapshot, and enough after it to show the plan and the work that is queued. */
    public static TimeSpan opening(Moment moment) {
        Snapshot snapshot = moment.run().snapshot();
        Cluster cluster = snapshot.cluster();
        long planned = Stream.concat(moment.plan().underWay(), moment.plan().promises())
                .mapToLong(Plan.Slot::end)
                .sorted()
                .limit(MOST_PROMISES + moment.plan().running().size())
                .max()
                .orElse(moment.at());
        long lastArrival = snapshot.jobs().stream()
                .mapToLong(job -> job.submit() + job.limit())
                .max()
                .orElse(moment.at());
        boolean wholeNodes = snapshot.wholeNodes();
        double work = snapshot.jobs().stream()
                        .mapToDouble(job -> (double) job.limit()
                                * job.taskCount()
                                * Math.max(
                                        job.request().cores(),
                                        wholeNodes || job.request().need().exclusive()
                                                ? (double) job.request().minNodes()
                                                        * cluster.node(0).size().cores()
                                                : 0))
                        .sum()
                / cluster.total(Resource.CORES, cluster.all());
        double unplanned = Math.min(
                Math.max(work, (double) (lastArrival - moment.at())),
                (snapshot.timeBase().trace() ? 14.0 : 1.5) * Times.DAY);
        if (Outlook.opening(moment) == Outlook.PLAN) {
            // A shallow plan leaves room to grow, but is not lost in the time that the whole queue would take.
            unplanned = Math.min(unplanned, 2.0 * (planned - moment.at()));
        }
        double ahead = Math.max((double) Times.HOUR, Math.max(unplanned, (double)
                Math.min(planned - moment.at(), 14 * Times.DAY)));
        return new TimeSpan(moment.at() - 0.14 * ahead, moment.at() + 1.03 * ahead);
    }

    /** A span with a margin around two instants. */
    public static TimeSpan around(long start, long end, double margin) {
        double extra = Math.max(SHORTEST, (double) (end - start)) * margin;
        return new TimeSpan(start - extra, end + Math.max(extra, SHORTEST));
    }

    public double length() {
        return to - from;
    }

    public boolean contains(long time) {
        return time >= from && time <= to;
    }

    /** Stays within the years that a calendar can show. */
    public TimeSpan shifted(double seconds) {
        return Math.abs(from + seconds) > 5000.0 * Times.YEAR ? this : new TimeSpan(from + seconds, to + seconds);
    }

    /** Zooms in by a factor, keeping the time at the given share of the width where it is. */
    public TimeSpan zoomed(double factor, double anchor) {
        double length = Math.max(SHORTEST, Math.min(LONGEST, length() / factor));
        double start = from + anchor * (length() - length);
        return new TimeSpan(start, start + length);
    }
}
