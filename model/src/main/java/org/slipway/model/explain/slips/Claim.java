package org.slipway.model.explain.slips;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Rank;

/**
 * Nodes newly taken for a time: by a start, a new or moved promise, or an overrun.
 *
 * @param number counts the claims
 * @param earlier what the job had been promised before
 * @param wasConfirmed as {@link Track#confirmed} was for the job before, or -1 if it had no promise
 * @param blame what moved the job here, if it had a promise
 */
record Claim(
        long number,
        Kind kind,
        Plan.Slot slot,
        Rank rank,
        List<Plan.Slot> earlier,
        long wasConfirmed,
        @Nullable Blame blame) {
    enum Kind {
        START,
        PROMISE,
        OVERRUN
    }

    /** Whether it takes some of a slot that the job's earlier promises did not take already. */
    boolean intrudesOn(Plan.Slot other, long slack) {
        long from = Math.max(slot.start(), other.start());
        long to = Math.min(slot.end(), other.end());
        return from < to + slack
                && meet(slot, other)
                && earlier.stream()
                        .noneMatch(old -> old.start() <= Math.min(from, to)
                                && old.end() >= Math.max(from, to)
                                && old.allocation().equals(slot.allocation()));
    }

    /** On counts, slots have no nodes, and all compete. */
    static boolean meet(Plan.Slot one, Plan.Slot other) {
        return one.nodes().isEmpty()
                || other.nodes().isEmpty()
                || one.allocation().meets(other.allocation());
    }
}
