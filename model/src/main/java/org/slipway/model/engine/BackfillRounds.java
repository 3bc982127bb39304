package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slipway.model.engine.availability.Booking;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Times;

/**
 * Takes a pass through the queue in Maui's rounds: by priority until the promises are made, then backfill under the
 * soft limits, and last under the hard ones. It leaves out no job, so faults and limits on waiting jobs use it too.
 */
final class BackfillRounds {
    private final SchedulerState state;
    private final Allowance allowance;
    private final Eligibility eligibility;
    private final boolean largestFirst;
    private final long candidates;
    private final boolean softLimits;
    private final boolean needed;

    BackfillRounds(Setup setup, SchedulerState state, Allowance allowance) {
        this.state = state;
        this.allowance = allowance;
        eligibility = new Eligibility(setup, state);
        largestFirst = setup.policy.get(MauiSettings.FIT) == MauiSettings.Fit.BESTFIT;
        candidates = setup.policy.get(MauiSettings.CANDIDATES) > 0
                ? setup.policy.get(MauiSettings.CANDIDATES)
                : Settings.UNLIMITED;
        softLimits =
                setup.limited && setup.snapshot.accounting().anyThrottle(throttle -> throttle.soft() < throttle.hard());
        needed = largestFirst || candidates != Settings.UNLIMITED || softLimits || setup.faulty || setup.limitsWaiting;
    }

    /** Otherwise one walk down the queue does the same. */
    boolean needed() {
        return needed;
    }

    void run(Stage stage, PassListener listener, Consumer<Waiting> consider) {
        List<Waiting> queue = state.queue();
        state.setbacks.count(queue, state.now());
        setSoftly(true);
        int place = 0;
        for (; place < queue.size() && (!stage.backfills() || allowance.promisesLeft()); place++) {
            consider.accept(queue.get(place));
        }
        List<Waiting> chosen = new ArrayList<>();
        long eligible = 0;
        for (Waiting waiting : queue.subList(place, queue.size())) {
            if (eligibility.check(waiting) != null || eligible++ < candidates) {
                chosen.add(waiting);
            } else {
                listener.skipped(waiting, Reason.NOT_TESTED, Times.NONE);
            }
        }
        inOrder(chosen.stream()).forEach(consider);
        List<Waiting> heldSoftly =
                softLimits && stage.backfills() ? inOrder(queue.stream().filter(this::overSoftLimit)) : List.of();
        setSoftly(false);
        allowance.stopPromising();
        heldSoftly.forEach(consider);
    }

    private List<Waiting> inOrder(Stream<Waiting> jobs) {
        return (largestFirst
                        ? jobs.sorted(Comparator.comparingInt(
                                waiting -> -waiting.record.request().cores()))
                        : jobs)
                .toList();
    }

    /** Whether it has room now, and only a soft limit stands in its way. */
    private boolean overSoftLimit(Waiting waiting) {
        Booking booking = state.waitingTasks(waiting.job) == 0 || waiting.barred != null
                ? null
                : state.availability.startNow(waiting.ask);
        return booking != null
                && (eligibility.check(waiting) == Reason.THROTTLED
                        || eligibility.overLimit(waiting, booking) == Reason.THROTTLED);
    }

    private void setSoftly(boolean softly) {
        if (state.quotas != null) {
            state.quotas.softly = softly;
        }
    }
}
