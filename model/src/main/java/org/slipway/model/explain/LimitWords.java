package org.slipway.model.explain;

import org.slipway.model.cluster.Partition;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Limit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.slurm.accounting.PartitionAccess;
import org.slipway.model.workload.Job;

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
        String kind = violation.limit().measure().form().isBudget()
                ? "budget"
                : violation.limit().measure().form() == Limit.Form.LEAST ? "minimum" : "limit";
        return "the " + kind + " of " + amount(violation, violation.limit().most()) + scope + violation.holder();
    }

    public static String amount(LimitViolation violation, long amount) {
        Limit.Measure measure = violation.limit().measure();
        return measure.form() == Limit.Form.JOBS && violation.reason() != Reason.THROTTLED
                ? Phrases.count(amount, "running job")
                : measure.describe(amount);
    }

    /** Why a limit holds a job back. The {@code users} are the running jobs that count, with the verb "account". */
    public static String sentence(LimitViolation violation, String users) {
        Limit.Form form = violation.limit().measure().form();
        String needed = amount(violation, violation.needed());
        String used = amount(violation, violation.used());
        if (violation.forGood()) {
            return "It asks for " + needed + ", which is " + (form == Limit.Form.LEAST ? "under " : "over ")
                    + limit(violation) + ".";
        }
        String rest = form == Limit.Form.JOBS || violation.needed() == 0 ? "." : ", and it needs " + needed + ".";
        return "Starting it would break " + limit(violation) + ": "
                + (form.isBudget() ? "past and running jobs account" : users) + " for " + used + rest;
    }

    /** Why a partition does not start a job at all. */
    public static String notAllowed(Snapshot site, Job job, Partition partition) {
        return new PartitionAccess(site).refusal(job, partition).orElse(Reason.NOT_ALLOWED.sentence());
    }
}
