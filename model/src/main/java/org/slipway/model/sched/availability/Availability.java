package org.slipway.model.sched.availability;

import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.placement.BlockCatalogue;
import org.slipway.model.time.Times;

/** What the scheduler believes to be free, from now on. It knows time limits, never real run times. */
public interface Availability {
    /** One that always finds the earliest hole. */
    static Inspectable exact(SearchContext context, long now) {
        BlockCatalogue blocks = context.blocks();
        return context.onCounts()
                ? new PoolAvailability(context, now)
                : blocks != null ? new BlockAvailability(context, blocks, now) : new ExactAvailability(context, now);
    }

    /** Moves the clock forward. */
    void advance(long now);

    /**
     * A quick test that is true whenever the job could start now. Once false, it stays false until something is
     * released or the clock moves, so a pass may stop when it is false for every job left.
     */
    default boolean mightStart(SearchRequest request) {
        return true;
    }

    /** A quicker test still. */
    default Headroom headroom() {
        return Headroom.ANY;
    }

    /** A start now that disturbs no promise. */
    @Nullable
    Booking startNow(SearchRequest request);

    /** A start within the backfill window, which may be now. */
    SearchResult search(SearchRequest request);

    /** Goes over the search for a job again, and reports the starts before a time that it gives up. */
    default void retrace(SearchRequest request, long until, Attempts attempts) {}

    /** When a search that began now would make its second attempt, or {@link Times#FOREVER}. */
    default long secondAttempt(SearchRequest request) {
        return Times.FOREVER;
    }

    /** Whether a booking's nodes are free of promises for all its time, as far as that can be told without a search. */
    default boolean clearOfPromises(Booking booking) {
        return false;
    }

    void promise(Booking booking);

    /** Takes back every promise made since the last call, and reopens what was closed. */
    void dropPromises();

    /** Keeps other jobs off a blocked job's partition until {@link #dropPromises()}. */
    void close(SearchRequest request);

    void occupy(Booking booking);

    /** Frees what is left of a running job's booking. */
    void release(Booking booking);

    /** Each call with true is undone by one with false. Meanwhile, what is released and occupied again is only being looked past: its user is still there. */
    default void lookPast(boolean on) {}

    /** Hears that a booking which was just released is a preempted job's. */
    default void preempted(Booking booking) {}

    /** Whether a promise holds its nodes whole, whatever share it needs. Such a search may miss the earliest hole. */
    default boolean holdsWholeNodes() {
        return false;
    }

    /** Until when a promise of whole nodes holds them. */
    default long heldUntil(Booking promise) {
        return promise.end();
    }

    /** Whether there is no room to record another promise. */
    default boolean full() {
        return false;
    }

    /** An availability whose promises can last from pass to pass, and move one at a time. */
    interface Keeping extends Availability {
        /** Books a promise that {@link #dropPromises()} leaves alone. */
        void keep(Booking promise);

        void withdraw(Booking promise);

        /** Begins a round of {@link #moveEarlier} over all promises; false if none of them can move. */
        default boolean beginCompression() {
            return true;
        }

        /** Rebooks a promise at its earliest start while all others stay; null if that is no earlier. */
        @Nullable
        Booking moveEarlier(SearchRequest request, Booking promise);
    }

    /** One that can also say what is free at any time, for explanations. */
    interface Inspectable extends Keeping {
        /** What has room for a job from a start until its limit. */
        FreeCapacity supply(SearchRequest request, long start);

        boolean fitsAt(SearchRequest request, long start);

        /** The next time after this one at which the job's nodes are more or less free, or {@link Times#FOREVER}. */
        long nextChange(SearchRequest request, long after);
    }
}
