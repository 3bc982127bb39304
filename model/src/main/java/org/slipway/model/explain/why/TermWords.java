package org.slipway.model.explain.why;

import org.slipway.model.explain.LimitWords;
import org.slipway.model.explain.Words;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Job;

/** Words for what a job's own terms do to it: its begin time, its deadline, its other parts, and those that it preempts. */
record TermWords(Words words, Plan plan, Job job) {
    private String time(long time) {
        return words.time(time, plan.at());
    }

    String sentence(Reason reason, PendingDetail detail) {
        return switch (reason) {
            case BEGIN_TIME ->
                detail.until() > job.gates().begin()
                        ? "It was requeued, and may not start again before " + time(detail.until()) + "."
                        : "It asked not to start before "
                                + words.time(job.gates().begin()) + ".";
            case DEADLINE ->
                "It needs " + Durations.brief(job.shortestLimit()) + " and must end by "
                        + time(job.gates().terms().deadline()) + ", so it is given up.";
            case PREEMPTING ->
                detail.jobs().isEmpty()
                        ? reason.sentence()
                        : "It preempts " + words.jobs(detail.jobs()) + ", whose time of grace lasts until "
                                + time(detail.until()) + ".";
            case DEVICES_HELD ->
                detail.jobs().isEmpty()
                        ? reason.sentence()
                        : "A GPU cannot be given out whole and in parts at once, so it waits for "
                                + words.jobs(detail.jobs()) + ", until " + time(detail.until()) + ".";
            default ->
                "It is part of the heterogeneous job " + job.gates().terms().partOf()
                        + ", which starts only when all its parts can"
                        + (detail.jobs().isEmpty() ? "." : ", so it waits for " + words.jobs(detail.jobs()) + ".");
        };
    }

    /** What makes a promise less than it seems. Each sentence begins with a space. */
    String caveats(PendingDiagnosis diagnosis) {
        Booking promise = diagnosis.promise();
        String whole = job.gates().terms().partOf();
        String parts = whole.isEmpty() || diagnosis.reason() == Reason.OTHER_PARTS
                ? ""
                : " It starts only together with the other parts of the heterogeneous job " + whole + ".";
        LimitViolation violation = diagnosis.detail().violation();
        parts += promise == null || violation == null
                ? ""
                : " It cannot start before there is room under " + LimitWords.limit(violation)
                        + ", which the promise does not allow for.";
        return promise == null || promise.start() <= job.latestStart()
                ? parts
                : parts + " That is too late for its deadline: it is given up unless it starts by "
                        + time(job.latestStart()) + ".";
    }
}
