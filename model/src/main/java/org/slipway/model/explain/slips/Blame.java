package org.slipway.model.explain.slips;

/**
 * A cause with its evidence. The slips that follow from one event share it.
 *
 * @param by the job's id, the host list or the reservation's name behind it; empty if there is none
 * @param evidence a clause, such as "job 7 ran past its limit"
 */
public record Blame(Cause cause, String by, String evidence) {
    /** A job is behind it; the evidence is "job 7" and then the deed. */
    static Blame onJob(Cause cause, String id, String deed) {
        return new Blame(cause, id, "job " + id + " " + deed);
    }

    static Blame unsettled(String evidence) {
        return new Blame(Cause.UNSETTLED, "", "the evidence does not settle a cause: " + evidence);
    }

    boolean settled() {
        return cause != Cause.UNSETTLED;
    }
}
