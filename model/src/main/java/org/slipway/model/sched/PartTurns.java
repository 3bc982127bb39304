package org.slipway.model.sched;

import java.util.List;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Times;

/** What a pass does at the turn of one part of a heterogeneous job. */
record PartTurns(Pass pass, JointStarts joints, ClosedPartitions closed) {
    void take(QueueEntry entry, PassListener listener) {
        SchedulerState state = pass.state();
        Booking booking = state.waitingTasks(entry.job) == 0
                ? null
                : pass.roomFor(entry, 0, 0).booking();
        if (booking == null) {
            return;
        }
        boolean crosses = joints.crosses(entry, booking.start());
        if (booking.start() == state.now()) {
            joints.ready(entry, booking);
            pass.hold(entry, new Hold(booking, Reason.OTHER_PARTS, state.now() + 1, joints.others(entry.job)));
            if (state.setup.scheduler.partsStartAtOnce) {
                startComplete(listener);
            }
        } else if (crosses) {
            listener.skipped(entry, Reason.OTHER_PARTS, state.setup.scheduler.estimates.ofDenied(booking));
        } else {
            pass.promise(entry, booking);
        }
    }

    /** Starts the jobs that have room for all their parts. */
    void startComplete(PassListener listener) {
        for (List<JointStarts.Ready> parts = joints.takeComplete(); !parts.isEmpty(); parts = joints.takeComplete()) {
            if (pass.budget().allowsStart() && pass.preemptor().clearsAtOnce(parts, listener)) {
                parts.forEach(part -> pass.start(part.entry(), part.booking()));
            }
        }
    }

    /** Only the pass that plans can start a part. In any other it closes its partition or, if that is closed, ends the pass. */
    boolean keepsWaiting(QueueEntry entry, Stage stage, boolean planning) {
        if (planning) {
            long ahead = stage.backfills() ? pass.state().setup.context.window() : Times.YEAR;
            return joints.notBefore(entry) > pass.state().now() + ahead;
        }
        if (closed.keepsOut(entry)) {
            pass.budget().end();
        }
        closed.close(entry);
        return true;
    }
}
