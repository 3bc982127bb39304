package org.slipway.model.policy;

import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.time.Times;

/** One of Maui's limits. Between the soft and the hard one, a job starts only by backfill. */
public record Throttle(Kind kind, long soft, long hard) {
    /** By their names in {@code maui.cfg}. */
    public enum Kind {
        MAXJOB(Scope.GROUP, Measure.JOBS),
        MAXPROC(Scope.GROUP, Measure.CORES),
        MAXNODE(Scope.GROUP, Measure.NODES),
        MAXMEM(Scope.GROUP, Measure.MEMORY),
        MAXPS(Scope.GROUP, Measure.CORE_MINUTES_LEFT),
        MAXJOBPERUSER(Scope.USER, Measure.JOBS),
        MAXPROCPERUSER(Scope.USER, Measure.CORES),
        MAXNODEPERUSER(Scope.USER, Measure.NODES),
        MAXIJOB(Scope.GROUP, Measure.JOBS),
        MAXIPROC(Scope.GROUP, Measure.CORES);

        private final Scope scope;

        @SuppressWarnings("ImmutableEnumChecker") // A measure never changes.
        private final Measure measure;

        Kind(Scope scope, Measure measure) {
            this.scope = scope;
            this.measure = measure;
        }

        /** Whether it counts waiting jobs, and not running ones. */
        public boolean idle() {
            return this == MAXIJOB || this == MAXIPROC;
        }
    }

    /** Reads {@code 4}, or {@code 2,4} for soft and hard. */
    public static Throttle parse(Kind kind, String text) {
        if (!text.matches("\\d{1,15}(,\\d{1,15})?")) {
            throw new BadInputException(
                    kind + ": '" + text + "' is not a number, or a soft and a hard limit such as 2,4");
        }
        long first = Long.parseLong(text.replaceFirst(",.*", ""));
        long last = Long.parseLong(text.replaceFirst(".*,", ""));
        return new Throttle(kind, Math.min(first, last), Math.max(first, last));
    }

    public Limit limit(boolean softly) {
        long most = softly && !kind.idle() ? soft : hard;
        return new Limit(kind.scope, kind.measure, kind == Kind.MAXPS ? most / Times.MINUTE : most);
    }

    public String text() {
        return soft == hard ? Long.toString(hard) : soft + "," + hard;
    }
}
