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
    private final PassBudget budget;
    private final Eligibility eligibility;
    private final boolean largestFirst;
    private final long candidates;
    private final boolean softLimits;
    private final boolean needed;

    BackfillRounds(Setup setup, SchedulerState state, PassBudget budget) {
        this.state = state;
        this.budget = budget;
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

    void run(Stage stage, PassListener listener, Consumer<QueueEntry> consider) {
        List<QueueEntry> queue = state.queue();
        state.setbacks.count(queue, state.now());
        setSoftly(true);
        int place = 0;
        for (; place < queue.size() && (!stage.backfills() || budget.promisesLeft()); place++) {
            consider.accept(queue.get(place));
        }
        List<QueueEntry> chosen = new ArrayList<>();
        long eligible = 0;
        for (QueueEntry entry : queue.subList(place, queue.size())) {
            if (eligibility.check(entry) != null || eligible++ < candidates) {
                chosen.add(entry);
            } else {
                listener.skipped(entry, Reason.NOT_TESTED, Times.NONE);
            }
        }
        inOrder(chosen.stream()).forEach(consider);
        List<QueueEntry> heldSoftly =
                softLimits && stage.backfills() ? inOrder(queue.stream().filter(this::overSoftLimit)) : List.of();
        setSoftly(false);
        budget.stopPromising();
        heldSoftly.forEach(consider);
    }

    private List<QueueEntry> inOrder(Stream<QueueEntry> jobs) {
        return (largestFirst
                        ? jobs.sorted(Comparator.comparingInt(
                                entry -> -entry.record.request().cores()))
                        : jobs)
                .toList();
    }

    /** Whether it has room now, and only a soft limit stands in its way. */
    private boolean overSoftLimit(QueueEntry entry) {
        Booking booking = state.waitingTasks(entry.job) == 0 || entry.barred != null
                ? null
                : state.availability.startNow(entry.ask);
        return booking != null
                && (eligibility.check(entry) == Reason.THROTTLED
                        || eligibility.overLimit(entry, booking) == Reason.THROTTLED);
    }

    private void setSoftly(boolean softly) {
        if (state.limits != null) {
            state.limits.softly = softly;
        }
    }
}
