package org.slipway.model.explain;

import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Memory;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Durations;

/** Puts limits into words. */
public final class LimitWords {
    private LimitWords() {}

    /** Such as {@code the limit of 64 cores for each user of QOS low}. */
    public static String limit(LimitViolation violation) {
        String scope = switch (violation.limit().scope()) {
            case GROUP -> " of ";
            case USER -> violation.reason() != Reason.ASSOCIATION_LIMIT ? " for each user of " : " of ";
            case ACCOUNT -> " for each account of ";
            case JOB -> " for one job of ";
        };
        return "the limit of " + amount(violation, violation.limit().most()) + scope + violation.holder();
    }

    public static String amount(LimitViolation violation, long amount) {
        return switch (violation.limit().measure()) {
            case JOBS -> Phrases.count(amount, violation.reason() == Reason.THROTTLED ? "job" : "running job");
            case CORES -> Phrases.count(amount, "core");
            case NODES -> Phrases.count(amount, "node");
            case GPUS -> Phrases.count(amount, "GPU");
            case MEMORY -> Memory.brief(amount);
            case SECONDS -> Durations.brief(amount);
            case CORE_MINUTES_LEFT -> Phrases.count(amount, "core-minute");
        };
    }
}
