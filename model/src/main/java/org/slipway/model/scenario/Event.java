package org.slipway.model.scenario;

import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;

/**
 * Something that a scheduler's log or report says has happened.
 *
 * @param job its id, or empty
 * @param nodes a host list, or empty
 */
public record Event(long at, Kind kind, String job, String nodes, long value, String text) {
    /** What the value and the text are depends on this. */
    public enum Kind {
        /** The value is the start. */
        PROMISED,
        /** A node was offered only after so many seconds, though its jobs end sooner; the text says when. */
        NODE_DELAYED,
        /** A start failed, for the reason in the text. */
        REFUSED,
        /** A block, named in the text, was made for a start and thrown away. */
        DISCARDED,
        /** A backfill pass ended after so many jobs. */
        PASS_ENDED,
        /** A backfill test took so many seconds. */
        TESTED,
        /** Two sources differ about the job or the nodes, as the text says. */
        CONTRADICTION
    }

    public String describe(TimeBase timeBase) {
        String on = nodes.isEmpty() ? "" : " on " + nodes;
        return switch (kind) {
            case PROMISED -> "Job " + job + " is promised " + timeBase.full(value);
            case NODE_DELAYED ->
                nodes + " is offered to job " + job + " in " + Durations.exact(value) + ", though it comes free in "
                        + text;
            case REFUSED -> "The start of job " + job + on + " is refused: " + text;
            case DISCARDED -> "Block " + text + on + " is made for job " + job + ", and discarded";
            case PASS_ENDED -> "A backfill pass ends after " + value + (value == 1 ? " job" : " jobs");
            case CONTRADICTION -> text;
            case TESTED -> "Testing job " + job + " takes " + Durations.exact(value);
        };
    }

    public Event madeAt(long time) {
        return new Event(time, kind, job, nodes, value, text);
    }
}
