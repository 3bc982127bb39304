package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.explain.LimitWords;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.Why.Obstacle;
import org.slipway.model.message.Phrases;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.workload.Tenure;

/** What is in a waiting job's way, a line for each. */
record Obstacles(Words words, Plan plan, PendingDiagnosis diagnosis) {
    /** Limits and dependencies first, then what holds its nodes, the last to end first. */
    List<Obstacle> list() {
        List<Obstacle> obstacles = new ArrayList<>();
        PendingDetail detail = diagnosis.detail();
        LimitViolation violation = detail.violation();
        if (violation != null) {
            obstacles.add(new Obstacle(Phrases.capitalised(LimitWords.limit(violation)), -1, ""));
        }
        detail.jobs().forEach(other -> obstacles.add(new Obstacle("Job " + words.id(other), other, "")));
        Stream.of(diagnosis.blockers(), diagnosis.before(), diagnosis.crossed())
                .flatMap(List::stream)
                .distinct()
                .sorted(Comparator.comparingLong(Occupant::end).reversed())
                .forEach(one -> obstacles.add(new Obstacle(describe(one), one.job(), one.reservation())));
        return obstacles;
    }

    private String describe(Occupant occupant) {
        String end = words.time(occupant.end(), plan.at());
        String span = words.time(occupant.start(), plan.at()) + " to " + end;
        return switch (occupant.kind()) {
            case RUNNING ->
                "Job " + words.tasks().id(occupant.task()) + ", " + standing(occupant) + " until " + end
                        + byCables(occupant);
            case PROMISE -> "Job " + words.id(occupant.job()) + ", promised " + span + byCables(occupant);
            case PHANTOM ->
                words.nodes(occupant.nodes()) + ", believed to be "
                        + (occupant.job() < 0 ? "unavailable" : "held by job " + words.id(occupant.job())) + " until "
                        + end;
            case RESERVATION -> "Reservation " + occupant.reservation() + ", " + span;
        };
    }

    private String standing(Occupant occupant) {
        Tenure tenure = plan.running().stream()
                .filter(slot -> slot.task() == occupant.task())
                .map(Plan.Slot::tenure)
                .findFirst()
                .orElse(Tenure.USUAL);
        return tenure.suspended() ? "suspended, and booked" : tenure.underNotice() ? "in its time of grace" : "running";
    }

    private String byCables(Occupant occupant) {
        Block held = occupant.booking().allocation().block();
        Block wanted = diagnosis.place().block();
        return held.meets(wanted) && !held.overlaps(wanted) ? ", has its cables" : "";
    }
}
