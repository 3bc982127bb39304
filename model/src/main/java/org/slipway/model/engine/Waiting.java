package org.slipway.model.engine;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.slipway.model.engine.availability.Ask;
import org.slipway.model.engine.priority.Priorities;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;

/** A job's place in the queue. A job in several partitions has one for each. */
final class Waiting {
    static final Comparator<Waiting> ORDER = Waiting::compare;

    final int job;
    final Job record;
    final Ask ask;
    final Priorities.Standing standing;
    /** Why it can never start in this scenario, if so. */
    final @Nullable Reason barred;
    /** Whether anything but nodes can hold it back. */
    final boolean gated;

    double rank;

    Waiting(Setup setup, int job, Ask ask) {
        this.job = job;
        this.record = setup.tasks.job(job);
        this.ask = ask;
        standing = setup.priorities.of(record, setup.partition(ask));
        barred = Eligibility.barred(record, ask, setup.partition(ask));
        gated = setup.limited
                || !record.gates().equals(Gates.OPEN)
                || (record.array() != null && record.array().throttle() > 0);
    }

    private static int compare(Waiting a, Waiting b) {
        if (a.standing.band() != b.standing.band()) {
            return Long.compare(b.standing.band(), a.standing.band());
        }
        if (a.rank != b.rank) {
            return Double.compare(b.rank, a.rank);
        }
        if (a.record.submit() != b.record.submit()) {
            return Long.compare(a.record.submit(), b.record.submit());
        }
        return a.job != b.job
                ? Integer.compare(a.job, b.job)
                : Integer.compare(a.ask.demand().partition(), b.ask.demand().partition());
    }
}
