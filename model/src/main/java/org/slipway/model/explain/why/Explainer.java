package org.slipway.model.explain.why;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Limit;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Puts a job's turn in the pass into words. */
final class Explainer {
    private final Words words;
    private final Plan plan;
    private final PendingDiagnosis turn;
    private final Job job;

    Explainer(Words words, Plan plan, PendingDiagnosis turn) {
        this.words = words;
        this.plan = plan;
        this.turn = turn;
        job = words.tasks().job(turn.job());
    }

    Why why(Optional<TestCost> cost) {
        PendingDiagnosis.Funnel funnel = turn.funnel();
        return new Why(
                turn,
                code(),
                sentence(),
                outcome(),
                List.of(
                        new Why.Stage(
                                job.gates().reservation().isEmpty() ? "In the partition" : "In the reservation",
                                funnel.inPartition()),
                        new Why.Stage("Up", funnel.up()),
                        new Why.Stage("With the features", funnel.featured()),
                        new Why.Stage("Large enough", funnel.largeEnough()),
                        new Why.Stage("Free now", funnel.freeNow().nodes()),
                        new Why.Stage(
                                "Free for " + Durations.brief(job.shortestLimit()),
                                funnel.freeLongEnough().nodes())),
                funnel.nodesNeeded(),
                obstacles(),
                turn.limitToStartNow() == 0
                        ? ""
                        : "It would start now with a limit of at most " + Durations.exact(turn.limitToStartNow()) + ".",
                cost.map(Words::cost).orElse(""));
    }

    private String time(long time) {
        return words.time(time, plan.at());
    }

    private String code() {
        return switch (turn.reason()) {
            case STARTS, BACKFILLS, PROMISED, BLOCKED, DEPTH, TOO_LOW, BEYOND_WINDOW, NO_SLOT, NOT_TESTED ->
                !turn.blockers().isEmpty()
                                && blockers(Occupant.Kind.RESERVATION).size()
                                        == turn.blockers().size()
                        ? "ReqNodeNotAvail"
                        : firstInLine() ? "Resources" : "Priority";
            case BEHIND -> "Priority";
            case REFUSED -> "Resources";
            case DEFERRED -> "Deferred";
            case THROTTLED -> "PolicyViolation";
            case HELD -> "JobHeldUser";
            case DEPENDENCY -> "Dependency";
            case BEGIN_TIME -> "BeginTime";
            case LICENCES -> "Licenses";
            case QOS_LIMIT -> "QOSResourceLimit";
            case ASSOCIATION_LIMIT -> "AssociationResourceLimit";
            case THROTTLE -> "JobArrayTaskLimit";
            case RESERVATION -> "Reservation";
            case PARTITION_DOWN -> "PartitionDown";
            case PARTITION_LIMIT -> "PartitionTimeLimit";
            case NODES_DOWN -> "ReqNodeNotAvail";
            case NEVER_FITS -> "BadConstraints";
        };
    }

    private boolean firstInLine() {
        return plan.waiting().stream()
                .takeWhile(entry -> entry.job() != turn.job())
                .noneMatch(entry -> entry.reason().wantsNodes()
                        && words.snapshot()
                                .partitionsOf(words.tasks().job(entry.job()))
                                .contains(turn.partition()));
    }

    private String sentence() {
        PendingDetail detail = turn.detail();
        LimitViolation violation = detail.violation();
        return switch (turn.reason()) {
            case STARTS, BACKFILLS, PROMISED, BLOCKED, DEPTH, TOO_LOW, BEYOND_WINDOW, NO_SLOT, NOT_TESTED -> forNodes();
            case BEHIND ->
                detail.jobs().isEmpty()
                        ? turn.reason().sentence()
                        : "It is behind " + words.jobs(detail.jobs())
                                + ", which does not fit yet, and without backfill nothing passes that.";
            case DEPENDENCY ->
                detail.jobs().isEmpty()
                        ? "Its dependency, " + job.gates().dependency().text() + ", can no longer be met."
                        : "It depends on " + words.jobs(detail.jobs()) + " ("
                                + job.gates().dependency().text() + ").";
            case BEGIN_TIME ->
                "It asked not to start before " + words.time(job.gates().begin()) + ".";
            case LICENCES ->
                "It needs "
                        + Phrases.count(
                                job.gates().licences().getOrDefault(detail.licence(), 0), detail.licence() + " licence")
                        + " and " + detail.freeLicences() + " can be had"
                        + (detail.jobs().isEmpty()
                                ? "."
                                : ", since the rest are with " + words.jobs(detail.jobs()) + ".");
            case REFUSED, DEFERRED -> refused();
            case QOS_LIMIT, ASSOCIATION_LIMIT, THROTTLED ->
                violation == null ? turn.reason().sentence() : overLimit(violation);
            case THROTTLE ->
                "Its array may run " + Phrases.count(requireNonNull(job.array()).throttle(), "task")
                        + " at once, and so many are running or promised.";
            case PARTITION_LIMIT ->
                "It asks for " + Durations.brief(job.shortestLimit()) + ", and partition "
                        + turn.partition().name() + " allows "
                        + Durations.brief(turn.partition().maxTime()) + ".";
            case NODES_DOWN ->
                onTorus()
                        ? "It needs " + words.size(job.request())
                                + ", and every such block has a midplane or a node card that is out of use, or passes through a broken midplane."
                        : "It needs " + words.size(job.request()) + ", which cannot be had while "
                                + words.snapshot()
                                        .describeNodes(turn.funnel().inPartition()
                                                - turn.funnel().up()) + " of its partition "
                                + (turn.funnel().inPartition() - turn.funnel().up() == 1 ? "is" : "are")
                                + " drained or down.";
            case NEVER_FITS ->
                "It needs " + words.size(job.request()) + ", which partition "
                        + turn.partition().name() + " cannot give it even when empty: " + narrowest() + ".";
            case HELD, RESERVATION, PARTITION_DOWN -> turn.reason().sentence();
        };
    }

    private String refused() {
        NodeSet nodes = plan.waiting().stream()
                .filter(entry -> entry.job() == turn.job())
                .map(Plan.Entry::nodes)
                .findFirst()
                .orElse(NodeSet.EMPTY);
        return (nodes.isEmpty()
                        ? "Its start was refused"
                        : "The scheduler believes that " + words.nodes(nodes)
                                + " has room for it, and starts it there. The start is refused, since "
                                + words.jobs(turn.detail().jobs())
                                + (turn.detail().jobs().size() == 1 ? " holds" : " hold")
                                + " more than the scheduler knows")
                + (turn.reason() == Reason.DEFERRED
                        ? ". It is deferred until " + time(turn.detail().until()) + "."
                        : ". The scheduler will try the same again.");
    }

    private String narrowest() {
        PendingDiagnosis.Funnel funnel = turn.funnel();
        return funnel.inPartition() < funnel.nodesNeeded()
                ? "it can use only " + words.snapshot().describeNodes(funnel.inPartition()) + " there"
                : funnel.featured() < funnel.nodesNeeded()
                        ? Phrases.count(funnel.featured()) + " of its nodes match "
                                + job.request().constraint()
                        : funnel.largeEnough() < funnel.nodesNeeded()
                                ? Phrases.count(funnel.largeEnough())
                                        + " of its nodes have the cores, memory, GPUs and disk"
                                : onTorus()
                                        ? "the layout has no block of that size, geometry and connection there"
                                        : "no choice of its nodes meets the whole request within the partition's limits";
    }

    private String overLimit(LimitViolation violation) {
        String needed = Words.amount(violation, violation.needed());
        return violation.forGood()
                ? "It asks for " + needed + ", which is over " + Words.limit(violation) + "."
                : "Starting it would break " + Words.limit(violation) + ": "
                        + (turn.detail().jobs().isEmpty()
                                ? "earlier jobs"
                                : words.jobs(turn.detail().jobs()))
                        + (turn.detail().jobs().size() == 1 ? " accounts" : " account") + " for "
                        + Words.amount(violation, violation.used())
                        + (violation.limit().measure() == Limit.Measure.JOBS ? "." : ", and it needs " + needed + ".");
    }

    private String forNodes() {
        String needs = "It needs " + words.need(job);
        int block = turn.place().block().size();
        if (onTorus()
                && block
                        > job.request().parts(words.snapshot().cluster().node(0).size())) {
            needs += ", which is rounded up to a block of " + words.parts(block);
        }
        if (turn.firstHole() == plan.at()) {
            return needs + ", and there is room for it now, but "
                    + (turn.reason() == Reason.NOT_TESTED
                            ? "the pass did not get to it."
                            : "the scheduler's search does not find it.");
        }
        List<String> waits = Stream.of(
                        part(Occupant.Kind.RUNNING, " to end", " to end"),
                        part(Occupant.Kind.PROMISE, " to have its promised turn", " to have their promised turn"),
                        reservations(),
                        blockers(Occupant.Kind.PHANTOM).isEmpty()
                                ? ""
                                : "nodes that the scheduler believes to be taken")
                .filter(part -> !part.isEmpty())
                .toList();
        return needs + ", " + shortage()
                + (waits.isEmpty() ? "." : ", so it waits for " + String.join(" and for ", waits) + ".");
    }

    private boolean onTorus() {
        return words.snapshot().cluster().torus() != null;
    }

    private String wrongShape() {
        if (onTorus()) {
            return turn.uncabled().nodes().isEmpty()
                    ? "they make no block that it can have"
                    : "the cables that would join "
                            + words.nodes(turn.uncabled().nodes()) + " are taken";
        }
        return words.snapshot().policy().placesByTopology(words.snapshot().cluster())
                ? "they are spread too widely over the network"
                : "they are not in a shape or mix that it can use";
    }

    private String shortage() {
        Request request = job.request();
        FreeCapacity now = turn.funnel().freeNow();
        FreeCapacity lasting = turn.funnel().freeLongEnough();
        if (!enough(now)) {
            return now.nodes() == 0
                    ? "and no " + words.snapshot().nodeWord(1) + " has room for it now"
                    : "and there is room for only " + words.supply(request, now.nodes(), now.cores()) + " now";
        }
        return enough(lasting)
                ? "and though " + words.supply(request, lasting.nodes(), lasting.cores()) + " are free that long, "
                        + wrongShape()
                : "and of the " + words.supply(request, now.nodes(), now.cores()) + " free now, "
                        + (lasting.nodes() == 0
                                ? "none"
                                : "only " + words.supply(request, lasting.nodes(), lasting.cores()))
                        + " will stay free that long";
    }

    private boolean enough(FreeCapacity supply) {
        return supply.nodes() >= turn.funnel().nodesNeeded()
                && supply.cores() >= job.request().cores();
    }

    private List<Occupant> blockers(Occupant.Kind kind) {
        return turn.blockers().stream().filter(hold -> hold.kind() == kind).toList();
    }

    private String part(Occupant.Kind kind, String afterOne, String afterSeveral) {
        List<Integer> jobs =
                blockers(kind).stream().map(Occupant::job).distinct().toList();
        return jobs.isEmpty() ? "" : words.jobs(jobs) + (jobs.size() == 1 ? afterOne : afterSeveral);
    }

    private String reservations() {
        List<String> names = blockers(Occupant.Kind.RESERVATION).stream()
                .map(Occupant::reservation)
                .distinct()
                .toList();
        return names.isEmpty()
                ? ""
                : "the reservation" + (names.size() == 1 ? " " : "s ") + Phrases.list(names) + " to pass";
    }

    private String outcome() {
        Booking promise = turn.promise();
        String hole = turn.firstHole() == Times.NONE || turn.firstHole() == plan.at()
                ? ""
                : " Its first hole is at " + time(turn.firstHole()) + ".";
        if (promise != null) {
            return "It is promised a start at " + time(promise.start()) + "."
                    + (turn.firstHole() > plan.at() && turn.firstHole() + Times.MINUTE < promise.start()
                            ? " The scheduler's search passes over a hole at " + time(turn.firstHole()) + "."
                            : "");
        }
        return turn.reason().wantsNodes() && turn.reason() != Reason.BEHIND
                ? "It has no promise. " + turn.reason().sentence() + hole
                : "";
    }

    private List<Why.Obstacle> obstacles() {
        List<Why.Obstacle> obstacles = new ArrayList<>();
        LimitViolation violation = turn.detail().violation();
        if (violation != null) {
            obstacles.add(new Why.Obstacle(Phrases.capitalised(Words.limit(violation)), -1, ""));
        }
        turn.detail().jobs().forEach(other -> obstacles.add(new Why.Obstacle("Job " + words.id(other), other, "")));
        turn.blockers().stream()
                .sorted(Comparator.comparingLong(Occupant::end).reversed())
                .forEach(hold -> obstacles.add(new Why.Obstacle(describe(hold), hold.job(), hold.reservation())));
        return obstacles;
    }

    private String describe(Occupant hold) {
        return switch (hold.kind()) {
            case RUNNING ->
                "Job " + words.tasks().id(hold.task()) + ", running until " + time(hold.end()) + byCables(hold);
            case PROMISE ->
                "Job " + words.id(hold.job()) + ", promised " + time(hold.start()) + " to " + time(hold.end())
                        + byCables(hold);
            case PHANTOM ->
                words.nodes(hold.nodes()) + ", believed to be "
                        + (hold.job() < 0 ? "unavailable" : "held by job " + words.id(hold.job())) + " until "
                        + time(hold.end());
            case RESERVATION ->
                "Reservation " + hold.reservation() + ", " + time(hold.start()) + " to " + time(hold.end());
        };
    }

    private String byCables(Occupant hold) {
        Block held = hold.booking().allocation().block();
        Block wanted = turn.place().block();
        return held.meets(wanted) && !held.overlaps(wanted) ? ", has its cables" : "";
    }
}
