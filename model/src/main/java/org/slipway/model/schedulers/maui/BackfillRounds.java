package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;

/** Maui's backfill settings and throttles where its own stages do not apply, in three rounds: by priority until the promises are made, then backfill under the soft limits, and last under the hard ones. */
final class BackfillRounds {
    private final boolean largestFirst;
    private final long candidates;
    private final boolean softLimits;
    private final boolean idleLimits;

    BackfillRounds(Policy policy, Accounting accounting) {
        largestFirst = policy.get(MauiSettings.FIT) == MauiSettings.Fit.BESTFIT;
        candidates = policy.get(MauiSettings.CANDIDATES) > 0 ? policy.get(MauiSettings.CANDIDATES) : Settings.UNLIMITED;
        softLimits = accounting.anyThrottle(throttle -> throttle.soft() < throttle.hard());
        idleLimits = accounting.anyThrottle(throttle -> throttle.kind().idle());
    }

    /** Otherwise one walk down the queue does the same. */
    boolean needed() {
        return largestFirst || candidates != Settings.UNLIMITED || softLimits || idleLimits;
    }

    List<Stage> of(Stage stage) {
        return List.of(
                stage.taking(pass -> byPriority(pass, stage.backfills())),
                stage.then(this::underSoftLimits, stage.onBlocked()),
                stage.then(pass -> underHardLimits(pass, stage.backfills()), OnBlocked.PASS_OVER));
    }

    private void byPriority(Pass pass, boolean backfills) {
        List<QueueEntry> queue = pass.state().queue();
        pass.state().limits.applySoft(true);
        while (pass.considered() < queue.size() && (!backfills || pass.promisesLeft())) {
            pass.consider(queue.get(pass.considered()));
        }
    }

    private void underSoftLimits(Pass pass) {
        List<QueueEntry> queue = pass.state().queue();
        List<QueueEntry> chosen = new ArrayList<>();
        long eligible = 0;
        for (QueueEntry entry : queue.subList(pass.considered(), queue.size())) {
            if (entry.obstacle(pass.state()) != null || eligible++ < candidates) {
                chosen.add(entry);
            } else {
                pass.skip(entry, Reason.NOT_TESTED);
            }
        }
        inOrder(chosen.stream()).forEach(pass::consider);
    }

    private void underHardLimits(Pass pass, boolean backfills) {
        SchedulerState state = pass.state();
        List<QueueEntry> held = softLimits && backfills
                ? inOrder(state.queue().stream().filter(entry -> overSoftLimit(entry, state)))
                : List.of();
        state.limits.applySoft(false);
        held.forEach(pass::consider);
    }

    private List<QueueEntry> inOrder(Stream<QueueEntry> jobs) {
        return (largestFirst
                        ? jobs.sorted(Comparator.comparingInt(
                                entry -> -entry.record.request().cores()))
                        : jobs)
                .toList();
    }

    /** Whether it has room now, and only a soft limit stands in its way. */
    private static boolean overSoftLimit(QueueEntry entry, SchedulerState state) {
        Booking booking = state.waitingTasks(entry.job) == 0 || entry.barred != null
                ? null
                : state.availability.startNow(entry.request);
        return booking != null
                && (entry.obstacle(state) == Reason.THROTTLED || entry.objection(state, booking) == Reason.THROTTLED);
    }
}
