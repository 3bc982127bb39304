package org.slipway.model.schedulers.maui;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;

/** Maui's pass ({@code MSchedProcessJobs}): the jobs that have a reservation, the walk by priority, and backfill. */
final class MauiStages {

    private final boolean throttled;
    private final long poll;
    private final WindowBackfill backfill;

    /** Whether time alone can reorder the queue. */
    private final boolean restless;

    /** The accounting is that of the limits which are enforced. */
    MauiStages(Snapshot site, Accounting throttles) {
        Policy policy = site.actingPolicy();

        throttled = throttles.anyThrottle(any -> true);
        poll = policy.get(MauiSettings.POLL);
        backfill = WindowBackfill.of(policy);
        restless = MauiSettings.reordersWithTime(policy);
    }

    List<Stage> of(Stage stage) {
        OnBlocked reserve = stage.onBlocked();
        return List.of(
                stage.taking(this::remakeReservations),
                stage.then(pass -> new PriorityWalk(Iteration.of(pass), reserve.depth(), throttled).run(), reserve),
                stage.then(this::backfill, OnBlocked.PASS_OVER),
                stage.then(MauiStages::tellTheRest, OnBlocked.PASS_OVER));
    }

    /** Under {@code HIGHEST}, each is dropped and sought again while the others stay ({@code MQueueScheduleRJobs}). */
    private void remakeReservations(Pass pass) {
        Iteration turns = Iteration.of(pass);
        SchedulerState state = pass.state();
        if (throttled) {
            new QueueTimes(poll).review(state);
            state.queue().stream()
                    .filter(turns::throttled)
                    .forEach(entry -> state.promises.withdraw(promise -> promise.job() == entry.job));
        }
        state.limits.applySoft(true);
        // A job over a soft limit loses its reservation only after this stage, so the others are remade around it.
        List<Booking> doomed = new ArrayList<>();
        for (int place = 0; state.promises.kept() && place < state.queue().size(); place++) {
            QueueEntry entry = state.queue().get(place);
            int held = state.promises.count(entry.job);
            if (held > 0 && state.promises.of(entry.job).get(0).option() == entry.option) {
                state.promises.withdraw(promise -> promise.job() == entry.job);
                if (!turns.throttled(entry)) {
                    pass.allowPromises(held);
                    turns.consider(entry, MauiAvailability.Terms.AS_RESERVATION);
                } else {
                    Booking remade = turns.find(entry, MauiAvailability.Terms.AS_RESERVATION, true);
                    if (remade != null && remade.start() > state.now()) {
                        turns.availability.keep(remade);
                        doomed.add(remade);
                    }
                }
            }
        }
        doomed.forEach(turns.availability::withdraw);
    }

    private void backfill(Pass pass) {
        Iteration turns = Iteration.of(pass);
        SchedulerState state = pass.state();
        pass.allowPromises(0);
        backfill.run(turns);
        if (throttled) {
            state.queue().stream()
                    .filter(entry -> turns.reservations(entry) > 0)
                    .forEach(entry -> QueueTimes.markReserved(entry.job, state));
        }
        pass.repeatAt(turns.availability.nextAdmission());
        if (worthPolling(turns)) {
            pass.repeatAt(state.now() + poll);
        }
    }

    /** Maui polls for ever. Here the polls rest while nothing runs, or they could neither start a job nor leave a trace. */
    private boolean worthPolling(Iteration turns) {
        SchedulerState state = turns.state;
        if (state.idle()) {
            return false;
        }
        if (throttled || (state.promises.kept() && turns.changedAnything())) {
            return true;
        }
        return (restless || turns.changedAnything())
                && state.queue().stream()
                        .anyMatch(entry -> state.waitingTasks(entry.job) > 0
                                && entry.record.request().cores() <= turns.availability.idleCores()
                                && entry.obstacle(state) == null);
    }

    /** Gives those who listen the reason of each job that has had no turn. */
    private static void tellTheRest(Pass pass) {
        Iteration turns = Iteration.of(pass);
        SchedulerState state = pass.state();
        state.limits.applySoft(true);
        for (int place = 0; place < state.queue().size() && pass.goesOnTo(place); place++) {
            QueueEntry entry = state.queue().get(place);
            if (!turns.open(entry)) {
                continue;
            }
            if (turns.couldStart(entry, MauiAvailability.Terms.USUAL)) {
                // It has room, but no window holds it, or it is beyond the depth of backfill.
                pass.skip(entry, Reason.NOT_TESTED);
            } else if (state.setup.snapshot.faults().isEmpty()) {
                turns.consider(entry, MauiAvailability.Terms.BACKFILL);
            } else {
                pass.skip(entry, requireNonNullElse(entry.obstacle(state), Reason.DEPTH));
            }
        }
        state.limits.applySoft(false);
    }
}
