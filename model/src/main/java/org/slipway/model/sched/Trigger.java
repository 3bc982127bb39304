package org.slipway.model.sched;

/** When a stage runs. */
public interface Trigger {
    /**
     * A second in which the scheduler is awake.
     *
     * @param previous the one before it
     * @param changed whether there is news, and not only a timer of the scheduler's own
     */
    record Tick(long previous, long now, boolean changed) {}

    Trigger EVERY_EVENT = tick -> true;

    /** Straight after the stage before it, with the promises of that and what is left of its budget. */
    Trigger THEN = tick -> false;

    boolean fires(Tick tick);

    /** On a beat that is kept from the snapshot's time, and rests while nothing changes. */
    record Every(long seconds) implements Trigger {
        @Override
        public boolean fires(Tick tick) {
            return false;
        }
    }
}
