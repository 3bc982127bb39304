package org.slipway.model.engine;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.SearchRequest;
import org.slipway.model.engine.priority.Priorities;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;

/** A job's place in the queue. A job in several partitions has one for each, and one more for each magnetic reservation. */
final class QueueEntry {
    static final Comparator<QueueEntry> ORDER = QueueEntry::compare;

    final int job;
    /** Which of the job's asks this is. */
    final int option;

    final Job record;
    final SearchRequest ask;
    final Priorities.Standing standing;
    /** Why it can never start in this scenario, if so. */
    final @Nullable Reason barred;
    /** Whether anything but nodes can hold it back. */
    final boolean gated;

    double rank;

    QueueEntry(Setup setup, int job, int option) {
        this.option = option;
        this.job = job;
        this.record = setup.tasks.job(job);
        ask = setup.asks(job).get(option);
        standing = setup.priorities.of(record, setup.partition(ask), ask.reservation() != null);
        barred = Eligibility.barred(record, ask, setup.partition(ask));
        gated = setup.limited
                || setup.faulty
                || !record.gates().equals(Gates.OPEN)
                || ask.reservation() != null
                || (record.array() != null && record.array().throttle() > 0);
    }

    private static int compare(QueueEntry a, QueueEntry b) {
        if (a.standing.band() != b.standing.band()) {
            return Long.compare(b.standing.band(), a.standing.band());
        }
        if (a.rank != b.rank) {
            return Double.compare(b.rank, a.rank);
        }
        if (a.record.submit() != b.record.submit()) {
            return Long.compare(a.record.submit(), b.record.submit());
        }
        if (a.job != b.job) {
            return Integer.compare(a.job, b.job);
        }
        int byPartition =
                Integer.compare(a.ask.demand().partition(), b.ask.demand().partition());
        return byPartition != 0 ? byPartition : Integer.compare(a.option, b.option);
    }

    /** Whether this place is in a reservation that the job did not name. */
    boolean attracted() {
        return ask.reservation() != null && record.gates().reservation().isEmpty();
    }
}
