package org.slipway.model.sched;

import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.RunningTask;

/** The real machine, which carries out what the scheduler decides. */
public interface ResourceManager {
    /** Whether it has room for a start that the scheduler believes in. */
    boolean accepts(QueueEntry entry, Booking booking);

    void started(RunningTask task);

    /** The task's booking ends at the time at which it was stopped. */
    void stopped(RunningTask task);

    /** The task was given notice, suspended or resumed. */
    void changed(RunningTask task);
}
