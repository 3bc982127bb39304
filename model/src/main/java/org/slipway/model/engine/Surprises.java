package org.slipway.model.engine;

import java.util.function.Predicate;
import org.slipway.model.scenario.Outage;
import org.slipway.model.workload.AdvanceReservation;

/** Takes in what no pass could foresee: failed nodes, jobs past their limit and new reservations. */
record Surprises(Setup setup, SchedulerState state, Starter starter) {
    void takeIn(PassListener listener) {
        long now = state.now();
        for (Outage outage : setup.snapshot.outages()) {
            if (outage.start() == now) {
                withdraw(promise -> promise.booking().allocation().nodes().intersects(outage.nodes()));
                if (outage.kind() == Outage.Kind.FAILED) {
                    state.running().stream()
                            .filter(task -> task.end() > now
                                    && task.booking().allocation().nodes().intersects(outage.nodes()))
                            .forEach(task -> starter.stop(task, true, listener));
                    starter.tidyQueue();
                }
            }
        }
        while (state.nextOverrun() == now) {
            RunningTask task = state.extendNext();
            withdraw(promise -> promise.booking().start() < task.booking().end()
                    && (setup.onCounts
                            || promise.booking()
                                    .allocation()
                                    .nodes()
                                    .intersects(task.booking().allocation().nodes())));
            listener.overran(task);
        }
        for (AdvanceReservation reservation : setup.context.reservations()) {
            if (reservation.created() == now) {
                withdraw(promise -> setup.asks(promise.job())
                                .get(promise.option())
                                .barredBy(
                                        reservation,
                                        promise.booking().start(),
                                        promise.booking().end())
                        && promise.booking().allocation().nodes().intersects(reservation.nodes()));
            }
        }
    }

    /** A kept promise that can no longer hold is made afresh by the next pass. */
    private void withdraw(Predicate<KeptPromises.Promise> broken) {
        if (state.kept != null) {
            state.kept.withdraw(broken);
        }
    }
}
