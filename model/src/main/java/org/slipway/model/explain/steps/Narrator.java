package org.slipway.model.explain.steps;

import java.util.List;
import java.util.Locale;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Decision;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;

/** Words for the decisions of a pass that was made at {@code now}. */
public record Narrator(Words words, long now) {
    public String sentence(Decision decision) {
        Job job = words.tasks().job(decision.job());
        Plan.Slot slot = decision.slot();
        String subject = "Job " + job.id() + " needs " + words.need(job)
                + (job.partitions().size() > 1 ? " in " + decision.partition().name() : "");
        String tried = decision.attempts().isEmpty()
                ? ""
                : " after " + (decision.moreAttempts() ? "more than " : "")
                        + Phrases.count(decision.attempts().size(), "failed attempt");
        if (slot == null) {
            String reason = words.sentence(decision.reason());
            return subject + ", and is skipped" + tried + ": "
                    + reason.substring(0, 1).toLowerCase(Locale.ROOT) + reason.substring(1);
        }
        String where = slot.nodes().isEmpty() ? "" : " on " + words.nodes(slot.nodes());
        if (decision.reason() == Reason.PROMISED) {
            return subject + ", and" + tried + " is promised " + words.time(slot.start(), now) + where + ".";
        }
        if (Words.keptFromNow(decision.reason())) {
            return subject + ", and " + words.nodes(slot.nodes()) + " is kept for it, but it cannot start yet. "
                    + decision.reason().sentence();
        }
        List<String> stopped =
                decision.victims().stream().map(words.tasks()::id).toList();
        String victims = stopped.isEmpty() ? "" : ", preempting " + Phrases.list(stopped);
        return decision.reason() == Reason.BACKFILLS
                ? subject + ", and is backfilled now" + where + victims + ", since it delays no promise."
                : subject + ", and starts now" + where + victims + ".";
    }

    /** Such as {@code 10:00: only 3 nodes are free}. */
    public String describe(Decision decision, Attempt attempt) {
        return (attempt.time() == now ? "Now" : words.time(attempt.time(), now)) + ": " + failure(decision, attempt);
    }

    public String failure(Decision decision, Attempt attempt) {
        Job job = words.tasks().job(decision.job());
        String amount = attempt.nodes() == 0
                ? "nothing"
                : "only " + words.freeFor(job.request(), attempt.nodes(), attempt.cores());
        String nodes = words.snapshot().describeNodes(attempt.nodes());
        Locality locality = job.request().locality();
        String anyhow = locality.contiguous() || locality.switches() > 0
                ? words.wrongShape(job.request(), attempt.time())
                : "not in a shape or mix that it can use";
        String shape = words.onTorus() ? "no block of them with its cables" : anyhow;
        String limit = Durations.brief(job.shortestLimit());
        return switch (attempt.failure()) {
            case TOO_FEW -> amount + " free";
            case TOO_SHORT -> "enough is free, but " + amount + " for all " + limit;
            case NO_SHAPE ->
                nodes + " free, but "
                        + (words.ofPbs()
                                ? "a limit, its chunks, a placement set or a fuzzy step rules them out"
                                : shape);
            case PROMISED_AWAY ->
                "promises and reservations leave " + (attempt.nodes() == 0 ? "nothing" : "only " + nodes) + " for "
                        + limit;
            case STILL_RUNNING ->
                nodes + " unpromised, but too few of them come free "
                        + (attempt.until() == Times.NONE ? "in time" : "before " + words.time(attempt.until(), now));
            case CLASH ->
                "its nodes come free at " + words.time(attempt.until(), now)
                        + ", and from then it would run into a promise";
        };
    }
}
