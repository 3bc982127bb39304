package org.slipway.model.engine;

import java.util.HashMap;
import java.util.Map;
import org.slipway.model.engine.availability.Booking;

/** Tries jobs with shorter limits, each at its own turn in one pass, which the trials leave as it is. */
final class Trial implements PassListener {
    private final EventLoop loop;
    private final Map<Integer, Long> limits;
    private final Map<Integer, Long> starts = new HashMap<>();

    private Trial(EventLoop loop, Map<Integer, Long> limits) {
        this.loop = loop;
        this.limits = limits;
    }

    /** The start that each job would get with its limit here; those that would get none are left out. */
    static Map<Integer, Long> run(EventLoop loop, Map<Integer, Long> limits) {
        Trial trial = new Trial(loop, limits);
        loop.plan(trial);
        return trial.starts;
    }

    @Override
    public void promised(Waiting waiting, Booking booking) {
        tryShorter(waiting, true);
    }

    @Override
    public void skipped(Waiting waiting, Reason reason, long estimate) {
        if (reason == Reason.BEYOND_WINDOW
                || reason == Reason.NO_SLOT
                || reason == Reason.DEPTH
                || reason == Reason.BLOCKED) {
            tryShorter(waiting, reason == Reason.BEYOND_WINDOW || reason == Reason.NO_SLOT);
        }
    }

    private void tryShorter(Waiting waiting, boolean mayPromise) {
        Long limit = limits.get(waiting.job);
        Booking booking = limit == null
                ? null
                : loop.pass()
                        .find(waiting.record, waiting.ask.lasting(limit), mayPromise)
                        .booking();
        if (booking != null) {
            starts.merge(waiting.job, booking.start(), Math::min);
        }
    }
}
