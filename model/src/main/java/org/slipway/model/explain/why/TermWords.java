package org.slipway.model.explain.why;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.explain.LimitWords;
import org.slipway.model.explain.Words;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;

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
            case NO_SUSPENSION ->
                detail.jobs().isEmpty()
                        ? reason.sentence()
                        : "It cannot suspend a job that has its nodes whole, so it waits for "
                                + words.jobs(detail.jobs()) + ", until " + time(detail.until()) + ".";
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
        return Stream.of(
                        otherParts(diagnosis),
                        limit(diagnosis),
                        preemptible(diagnosis),
                        exemptions(diagnosis),
                        switches(),
                        deadline(diagnosis))
                .filter(sentence -> !sentence.isEmpty())
                .map(sentence -> " " + sentence)
                .collect(Collectors.joining());
    }

    String missedHole(long hole) {
        return " The scheduler's search passes over a hole at " + time(hole)
                + (words.ofPbs() ? ", for opt_backfill_fuzzy or the way that its chunks are placed." : ".");
    }

    /** The waiting parts of its heterogeneous job, in queue order; none for any other job. */
    private List<Plan.Entry> parts() {
        String whole = job.gates().terms().partOf();
        return plan.waiting().stream()
                .filter(entry -> !whole.isEmpty()
                        && words.tasks()
                                .job(entry.job())
                                .gates()
                                .terms()
                                .partOf()
                                .equals(whole))
                .toList();
    }

    /** Whether its search began later than its first hole, at the start of a part that came before it in the pass. */
    boolean followsOtherPart(PendingDiagnosis diagnosis) {
        return parts().stream()
                .takeWhile(entry -> entry.job() != diagnosis.job())
                .anyMatch(entry -> entry.slots().isEmpty() || entry.start() > diagnosis.firstHole());
    }

    private String otherParts(PendingDiagnosis diagnosis) {
        String whole = job.gates().terms().partOf();
        if (whole.isEmpty()) {
            return "";
        }
        List<Plan.Entry> parts = parts();
        List<Integer> others = parts.stream()
                .map(Plan.Entry::job)
                .filter(part -> part != diagnosis.job())
                .toList();
        String together = diagnosis.reason() == Reason.OTHER_PARTS || others.isEmpty()
                ? ""
                : "It starts only together with " + words.jobs(others) + ", since they are one heterogeneous job. ";
        Booking promise = diagnosis.promise();
        long own = promise == null ? Times.FOREVER : promise.start();
        String last = parts.stream()
                .max(Comparator.comparingLong(entry -> entry.slots().isEmpty() ? Times.FOREVER : entry.start()))
                .filter(entry -> promise != null && entry.job() != diagnosis.job())
                .filter(entry -> entry.slots().isEmpty() || entry.start() > own)
                .map(entry -> entry.slots().isEmpty()
                        ? "Job " + words.id(entry.job()) + " has no promise, so its real start is open."
                        : "It cannot really start before " + time(entry.start()) + ", which job "
                                + words.id(entry.job()) + " is promised.")
                .orElse("");
        return (together + last).strip();
    }

    private String limit(PendingDiagnosis diagnosis) {
        LimitViolation violation = diagnosis.detail().violation();
        return diagnosis.promise() == null || violation == null
                ? ""
                : "It cannot start before there is room under " + LimitWords.limit(violation)
                        + (words.ofPbs()
                                ? ", and the promise allows for that."
                                : ", which the promise does not allow for.");
    }

    private static String preemptible(PendingDiagnosis diagnosis) {
        return diagnosis.reason() == Reason.PREEMPTING
                ? "The nodes of jobs that it may preempt are counted as free."
                : "";
    }

    private String exemptions(PendingDiagnosis diagnosis) {
        List<Integer> jobs = diagnosis.exemptions().stream()
                .map(PendingDiagnosis.Exemption::job)
                .distinct()
                .toList();
        return jobs.isEmpty()
                ? ""
                : "It outranks " + words.jobs(jobs) + ", but may not preempt "
                        + (jobs.size() == 1 ? "that" : "any of them") + " before "
                        + time(diagnosis.exemptions().get(0).until()) + ", when the exempt time ends.";
    }

    private String switches() {
        Locality locality = job.request().locality();
        long until = locality.switchesUntil();
        return locality.switches() == 0 || until <= plan.at() || until == Times.FOREVER
                ? ""
                : "From " + time(until) + " it gives up --switches=" + locality.switches() + ", and takes any nodes.";
    }

    private String deadline(PendingDiagnosis diagnosis) {
        Booking promise = diagnosis.promise();
        long latest = job.latestStart();
        if (job.gates().terms().deadline() == Times.FOREVER
                || diagnosis.reason() == Reason.DEADLINE
                || (promise != null && promise.start() <= latest)) {
            return "";
        }
        return (promise == null ? "It has a deadline" : "That is too late for its deadline")
                + ": it is given up unless it starts by " + time(latest) + ".";
    }
}
