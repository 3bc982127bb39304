package org.slipway.model.explain;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What kind of cause a scheduler gives for a job's wait: in Slurm's codes, or in the comments of PBS and Maui. */
enum StatedReason {
    /** It has not looked at the job yet, or is starting it. */
    NONE("|None|Prolog|Cleaning|SchedDefer|Job (run|started).*"),
    /** It has found the job eligible, and too few nodes free. */
    NODES("Resources|(Insufficient.amount|Not.enough.(free|of.the.right)).*"),
    /** The job is in line, behind others or for something that comes free in time. */
    TURN("Priority|Licenses|ReqNodeNotAvail.*|Nodes.required.*|Reservation|.*(top.job|strict.(fifo|order)|"
            + "Draining.system|starving|No.available.resources|dedicated.time|Node.is.in.an.ineligible).*"),
    /** A hold, a limit or a rule keeps it out of line. So is any reason taken that is not known. */
    BARRIER(".*");

    @SuppressWarnings("ImmutableEnumChecker") // A pattern is immutable.
    private final Pattern words;

    StatedReason(String words) {
        this.words = Pattern.compile(words, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    static StatedReason of(String text) {
        return Stream.of(values())
                .filter(kind -> kind.words.matcher(text).matches())
                .findFirst()
                .orElseThrow();
    }
}
