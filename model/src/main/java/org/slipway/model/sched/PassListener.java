package org.slipway.model.sched;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.availability.Attempts;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.SearchResult;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** Hears what happens to jobs, and what each pass decides. Every reason that is shown comes from here. */
public interface PassListener {
    PassListener NONE = new PassListener() {
        @Override
        public Interest interest() {
            return Interest.STARTS;
        }
    };

    /** How much of a pass must be run for a listener. It is asked before each job. */
    enum Interest {
        STARTS,
        PROMISES,
        EVERY_JOB
    }

    default Interest interest() {
        return Interest.EVERY_JOB;
    }

    /** Whether a walk down the queue should go on to a place for this listener. */
    default boolean follows(Pass pass, int place) {
        return pass.worthGoingTo(place, interest());
    }

    default void stageEnds() {}

    /** Only a pass that is {@code planning} makes the plan. */
    default void passBegins(boolean planning) {}

    /** Where the attempts of this job's coming search go, if anywhere. */
    default @Nullable Attempts attempts(QueueEntry entry) {
        return null;
    }

    default void searched(QueueEntry entry, SearchResult search) {}

    default void started(QueueEntry entry, RunningTask task) {}

    /** The task was stopped: preempted, cancelled, or lost with its node. */
    default void preempted(RunningTask task) {}

    /** The task was preempted, and runs on until the end of this booking. */
    default void givenNotice(RunningTask task) {}

    default void ended(RunningTask task) {}

    /** The task has passed its limit, and this is its new booking. */
    default void overran(RunningTask task) {}

    /** Heard before a new promise is booked, and again in each pass for one that is kept. */
    default void promised(QueueEntry entry, Booking booking) {}

    /** Nodes are held for the job from now, and yet it does not start. It is heard as a promise for when it should. */
    default void awaits(QueueEntry entry, Hold hold) {
        promised(entry, hold.expected());
    }

    /** Its start was refused, and the reason says what became of it. */
    default void refused(QueueEntry entry, Booking booking, Reason reason) {
        skipped(entry, reason, Times.NONE);
    }

    /** The job's remaining tasks got nothing; the estimate is a start that is not promised, or {@link Times#NONE}. */
    default void skipped(QueueEntry entry, Reason reason, long estimate) {}
}
