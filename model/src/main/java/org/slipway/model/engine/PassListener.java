package org.slipway.model.engine;

import org.slipway.model.engine.availability.Booking;

/** Hears what a pass decides. Every reason that is shown comes from here. */
interface PassListener {
    /** With no one listening, a pass may stop as soon as no further job can start. */
    PassListener NONE = new PassListener() {};

    default void started(Waiting waiting, Started task) {}

    default void preempted(Started task) {}

    default void promised(Waiting waiting, Booking booking) {}

    /** The job's remaining tasks got nothing; the estimate is a start beyond the window, or {@link Times#NONE}. */
    default void skipped(Waiting waiting, Reason reason, long estimate) {}
}
