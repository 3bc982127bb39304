package org.slipway.model.policy;

/** The order in which a pass takes the waiting jobs. Ties go to the earlier submission. */
public enum QueueOrder {
    /** Jobs in advance reservations, then partition tier, then priority. */
    PRIORITY,
    ARRIVAL,
    SHORTEST,
    LONGEST,
    SMALLEST,
    LARGEST,
    /** By Maui's priority. */
    MAUI,
    /** By PBS's queues, formula and keys. */
    PBS
}
