package org.slipway.model.explain.doctor;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.EventLoop;
import org.slipway.model.sim.Run;

/** Tries jobs with shorter limits, each at its own turn in one pass, which the probes leave as it is. */
record ShorterLimitProbe(EventLoop loop, Map<Integer, Long> limits, Map<Integer, Long> found) implements PassListener {

    /** The start that each job would get with its limit here; those that would get none are left out. */
    static Map<Integer, Long> starts(Run run, long time, Map<Integer, Long> limits) {
        EventLoop loop = run.replay(time);
        ShorterLimitProbe probe = new ShorterLimitProbe(loop, limits, new HashMap<>());
        loop.plan(probe);
        return probe.found;
    }

    @Override
    public void promised(QueueEntry entry, Booking booking) {
        tryShorter(entry, true);
    }

    @Override
    public void skipped(QueueEntry entry, Reason reason, long estimate) {
        boolean mayPromise = reason == Reason.BEYOND_WINDOW || reason == Reason.NO_SLOT;
        if (mayPromise || reason == Reason.DEPTH || reason == Reason.BLOCKED) {
            tryShorter(entry, mayPromise);
        }
    }

    private void tryShorter(QueueEntry entry, boolean mayPromise) {
        Long limit = limits.get(entry.job);
        if (limit != null) {
            SearchResult result = loop.pass().find(entry.record, entry.request.lasting(limit), mayPromise);
            Optional.ofNullable(result.booking())
                    .ifPresent(booking -> found.merge(entry.job, booking.start(), Math::min));
        }
    }
}
