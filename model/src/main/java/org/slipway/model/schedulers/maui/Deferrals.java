package org.slipway.model.schedulers.maui;

import static java.util.Objects.requireNonNullElse;

import org.slipway.model.policy.Policy;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setbacks;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/** A job whose start is refused is set aside for {@code DEFERTIME}, and held after {@code DEFERCOUNT} times. */
record Deferrals(Policy policy) implements Setbacks.OnRefusal {
    @Override
    public Reason respond(Pass pass, QueueEntry entry) {
        SchedulerState state = pass.state();
        long refusals = state.setbacks.of(entry.job).refusals() + 1;
        long each = policy.get(MauiSettings.DEFER_AFTER);
        long time = policy.get(MauiSettings.DEFER_TIME);
        long until = time == 0 || refusals % each != 0
                ? Times.NONE
                : refusals / each > policy.get(MauiSettings.DEFERRALS) ? Times.FOREVER : state.now() + time;
        state.setbacks.set(entry.job, until, refusals);
        return requireNonNullElse(state.setbacks.reason(entry.job, state.now()), Reason.REFUSED);
    }
}
