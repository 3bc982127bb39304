package org.slipway.model.explain.why;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.LimitWords;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.Occupant.Kind;
import org.slipway.model.explain.why.Why.Stage;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.PendingDetail;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.availability.FreeCapacity;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.pbspro.Comments;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** Puts a job's turn in the pass into words. */
final class Explainer {
    private final Words words;
    private final Plan plan;
    private final PendingDiagnosis diagnosis;
    private final PendingDiagnosis.Funnel funnel;
    private final PendingDetail detail;
    private final Reason reason;
    private final Job job;
    private final TermWords terms;

    Explainer(Words words, Plan plan, PendingDiagnosis diagnosis) {
        this.words = words;
        this.plan = plan;
        this.diagnosis = diagnosis;
        funnel = diagnosis.funnel();
        detail = diagnosis.detail();
        reason = diagnosis.reason();
        job = words.tasks().job(diagnosis.job());
        terms = new TermWords(words, plan, job);
    }

    Why why(Optional<TestCost> cost, QueuePlace place) {

        String within = job.gates().reservation().isEmpty() ? "In the " + words.partition() : "In the reservation";
        int lasting = funnel.freeLongEnough().nodes();
        List<Stage> stages = new ArrayList<>(List.of(
                new Stage(within, funnel.inPartition()),
                new Stage("Up", funnel.up()),
                new Stage("With the features", funnel.featured()),
                new Stage("Large enough", funnel.largeEnough()),
                new Stage("Free now", funnel.freeNow().nodes()),
                new Stage("Free for " + Durations.brief(job.shortestLimit()), lasting)));
        if (!devices().isEmpty()) {
            stages.add(3, new Stage("With " + devices(), funnel.equipped()));
        }
        long limit = diagnosis.limitToStartNow();
        String hint = limit == 0 ? "" : "It would start now with a limit of at most " + Durations.exact(limit) + ".";
        String testCost = cost.map(Words::cost).orElse("");
        return new Why(
                diagnosis,
                shownStart(),
                code(),
                sentence(),
                (outcome() + shownOtherwise() + terms.caveats(diagnosis)).strip(),
                stages,
                funnel.nodesNeeded(),
                new Obstacles(words, plan, diagnosis).list(),
                hint,
                testCost,
                place);
    }

    /** Such as {@code a100 GPUs}; empty for a job that needs only cores and memory. */
    private String devices() {
        return Phrases.list(
                Kinds.devices(job.request()).stream().map(Resource::plural).toList());
    }

    private String time(long time) {
        return words.time(time, plan.at());
    }

    private String code() {
        if (words.ofPbs()) {
            List<Allocation> running = diagnosis.occupants().stream()
                    .filter(one -> one.kind() == Kind.RUNNING)
                    .map(one -> one.booking().allocation())
                    .toList();
            return new Comments(words.snapshot(), job, diagnosis.partition())
                    .of(reason, detail.violation(), running, enough(funnel.freeNow()));
        }
        int reserved = blockers(Kind.RESERVATION).size();
        return switch (reason) {
            case STARTS, BACKFILLS, PROMISED, BLOCKED, DEPTH, TOO_LOW, NO_RESERVE, BEYOND_WINDOW, NO_SLOT, NOT_TESTED ->
                reserved > 0 && reserved == diagnosis.blockers().size()
                        ? "ReqNodeNotAvail"
                        : firstInLine() ? "Resources" : "Priority";
            case BEHIND -> "Priority";
            case REFUSED, PREEMPTING, DEVICES_HELD, NO_SUSPENSION, OTHER_PARTS -> "Resources";
            case DEADLINE -> "DeadLine";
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
            case NOT_ALLOWED -> "PartitionConfig";
            case PARTITION_LIMIT -> "PartitionTimeLimit";
            case NODES_DOWN -> "ReqNodeNotAvail";
            case NEVER_FITS -> "BadConstraints";
        };
    }

    private boolean firstInLine() {
        return plan.waiting().stream()
                .takeWhile(entry -> entry.job() != diagnosis.job())
                .noneMatch(entry -> entry.reason().wantsNodes()
                        && words.snapshot().partitionsOf(words.tasks().job(entry.job())).stream()
                                .anyMatch(one ->
                                        one.name().equals(diagnosis.partition().name())));
    }

    private String sentence() {
        List<Integer> others = detail.jobs();
        String dependency = job.gates().dependency().text();
        String needs = "It needs " + words.size(job.request());
        Partition partition = diagnosis.partition();
        int down = funnel.inPartition() - funnel.up();

        LimitViolation violation = detail.violation();
        return switch (reason) {
            case STARTS, BACKFILLS, PROMISED, BLOCKED, DEPTH, TOO_LOW, NO_RESERVE, BEYOND_WINDOW, NO_SLOT, NOT_TESTED ->
                forNodes();
            case BEHIND ->
                others.isEmpty()
                        ? words.sentence(reason)
                        : "It is behind " + words.jobs(others)
                                + ", which does not fit yet, and without backfill nothing passes that.";
            case DEPENDENCY ->
                others.isEmpty()
                        ? "Its dependency, " + dependency + ", can no longer be met."
                        : "It depends on " + words.jobs(others) + " (" + dependency + ").";
            case BEGIN_TIME, PREEMPTING, DEVICES_HELD, NO_SUSPENSION, OTHER_PARTS, DEADLINE ->
                terms.sentence(reason, detail) + shortages();
            case LICENCES -> {
                int needed = job.gates().licences().getOrDefault(detail.licence(), 0);
                yield "It needs " + Phrases.count(needed, detail.licence() + " licence") + " and "
                        + detail.freeLicences() + " can be had"
                        + (others.isEmpty() ? "." : ", since the rest are with " + words.jobs(others) + ".");
            }
            case REFUSED, DEFERRED -> refused();
            case QOS_LIMIT, ASSOCIATION_LIMIT, THROTTLED ->
                violation == null ? words.sentence(reason) : overLimit(violation);
            case THROTTLE ->
                "Its array may run " + Phrases.count(requireNonNull(job.array()).throttle(), "task")
                        + " at once, and so many are running or promised.";
            case PARTITION_LIMIT ->
                "It asks for " + Durations.brief(job.shortestLimit()) + ", and " + words.partition() + " "
                        + partition.name() + " allows " + Durations.brief(partition.maxTime()) + ".";
            case NODES_DOWN ->
                words.onTorus()
                        ? needs
                                + ", and every such block has a midplane or a node card that is out of use, or passes through a broken midplane."
                        : needs + ", which cannot be had while "
                                + words.snapshot().describeNodes(down) + " of its " + words.partition() + " "
                                + (down == 1 ? "is" : "are") + " drained or down.";
            case NEVER_FITS ->
                needs + ", which " + words.partition() + " " + partition.name() + " cannot give it even when empty: "
                        + narrowest() + ".";
            case NOT_ALLOWED -> LimitWords.notAllowed(words.snapshot(), job, partition);
            case HELD, RESERVATION, PARTITION_DOWN -> words.sentence(reason);
        };
    }

    private String refused() {
        NodeSet nodes = plan.entry(diagnosis.job()).map(Plan.Entry::nodes).orElse(NodeSet.EMPTY);
        String refusal = "The scheduler believes that " + words.nodes(nodes)
                + " has room for it, and starts it there. The start is refused, since "
                + words.jobs(detail.jobs(), "holds", "hold") + " more than the scheduler knows";
        String next = reason == Reason.DEFERRED
                ? ". It is deferred until " + time(detail.until()) + "."
                : ". The scheduler will try the same again.";
        return (nodes.isEmpty() ? "Its start was refused" : refusal) + next;
    }

    private String narrowest() {
        int needed = funnel.nodesNeeded();
        if (funnel.inPartition() < needed) {
            return "it can use only " + words.snapshot().describeNodes(funnel.inPartition()) + " there";
        }
        if (funnel.featured() < needed) {
            return Phrases.count(funnel.featured()) + " of its nodes match "
                    + job.request().constraint();
        }
        if (funnel.equipped() < needed) {
            return Phrases.count(funnel.equipped()) + " of its nodes have " + devices();
        }
        if (funnel.largeEnough() < needed) {
            return Phrases.count(funnel.largeEnough()) + " of its nodes have the cores, memory"
                    + (devices().isEmpty() ? "" : ", " + devices()) + " and disk";
        }
        return words.onTorus()
                ? "the layout has no block of that size, geometry and connection there"
                : "no choice of its nodes meets the whole request within the " + words.partition() + "'s limits";
    }

    private String overLimit(LimitViolation violation) {
        return LimitWords.sentence(
                violation,
                detail.jobs().isEmpty() ? "earlier jobs account" : words.jobs(detail.jobs(), "accounts", "account"));
    }

    private String forNodes() {
        String needs = "It needs " + words.need(job);
        int block = diagnosis.place().block().size();
        if (words.onTorus()
                && block
                        > job.request().parts(words.snapshot().cluster().node(0).size())) {
            needs += ", which is rounded up to a block of " + words.parts(block);
        }
        if (diagnosis.firstHole() == plan.at()) {
            List<Integer> yielding = diagnosis.preemptible();
            String room = ", and there is room for it now"
                    + (yielding.isEmpty()
                            ? ""
                            : ", counting that of " + words.jobs(yielding) + ", which it may preempt");
            String otherwise = terms.followsOtherPart(diagnosis)
                    ? "not for its other parts."
                    : detail.violation() != null
                            ? "a limit holds it back."
                            : "the scheduler's search does not find it.";
            return needs + room + ", but " + (reason == Reason.NOT_TESTED ? "the pass did not get to it." : otherwise);
        }
        List<String> waits = Stream.of(
                        part(Kind.RUNNING, "to end", "to end"),
                        part(Kind.PROMISE, "to have its promised turn", "to have their promised turn"),
                        reservations(),
                        blockers(Kind.PHANTOM).isEmpty() ? "" : "nodes that the scheduler believes to be taken")
                .filter(part -> !part.isEmpty())
                .toList();
        return needs + ", " + shortage()
                + (waits.isEmpty() ? "." : ", so it waits for " + String.join(" and for ", waits) + ".") + shortages();
    }

    /** Only where cores and memory are not the whole story. */
    private String shortages() {
        List<Shortage> all = diagnosis.shortages();
        if (enough(funnel.freeNow())
                || (devices().isEmpty() && all.stream().noneMatch(Shortage::telling))
                || all.isEmpty()) {
            return "";
        }
        return " "
                + Phrases.capitalised(all.stream().map(one -> one.phrase(words)).collect(Collectors.joining("; ")))
                + ".";
    }

    private String wrongShape() {
        if (words.onTorus()) {
            NodeSet uncabled = diagnosis.uncabled().nodes();
            String cables = "the cables that would join " + words.nodes(uncabled) + " are taken";
            return uncabled.isEmpty() ? "they make no block that it can have" : cables;
        }
        return words.wrongShape(job.request(), plan.at());
    }

    private String shortage() {
        FreeCapacity now = funnel.freeNow();
        FreeCapacity lasting = funnel.freeLongEnough();
        if (!enough(now)) {
            return now.nodes() == 0
                    ? "and no " + words.snapshot().nodeWord(1) + " has room for it now"
                    : "and there is room for only " + amount(now) + " now";
        }
        String staying = lasting.nodes() == 0 ? "none" : "only " + amount(lasting);
        return enough(lasting)
                ? "and though " + amount(lasting) + " are free that long, " + wrongShape()
                : "and of the " + amount(now) + " free now, " + staying + " will stay free that long";
    }

    private String amount(FreeCapacity free) {
        return words.freeFor(job.request(), free.nodes(), free.cores());
    }

    private boolean enough(FreeCapacity free) {
        return free.nodes() >= funnel.nodesNeeded() && free.cores() >= funnel.roomNeeded();
    }

    private List<Occupant> blockers(Kind kind) {
        return diagnosis.blockers().stream()
                .filter(occupant -> occupant.kind() == kind)
                .toList();
    }

    private String part(Kind kind, String afterOne, String afterSeveral) {
        List<Integer> jobs =
                blockers(kind).stream().map(Occupant::job).distinct().toList();
        return jobs.isEmpty() ? "" : words.jobs(jobs, afterOne, afterSeveral);
    }

    private String reservations() {
        List<String> names = blockers(Kind.RESERVATION).stream()
                .map(Occupant::reservation)
                .distinct()
                .toList();
        return names.isEmpty()
                ? ""
                : "the reservation" + (names.size() == 1 ? " " : "s ") + Phrases.list(names) + " to pass";
    }

    private String outcome() {
        Booking promise = diagnosis.promise();
        long hole = diagnosis.firstHole();
        if (Words.keptFromNow(reason)) {
            return promise == null
                    ? ""
                    : "Meanwhile " + words.nodes(promise.allocation().nodes())
                            + " is kept for it, and the scheduler shows its start as now.";
        }
        if (promise != null && reason == Reason.NOT_ALLOWED) {
            return "The scheduler looks at that only when a job is to start, and meanwhile keeps "
                    + words.nodes(promise.allocation().nodes()) + " for it from " + time(promise.start()) + ".";
        }
        if (promise != null) {
            boolean missed = hole > plan.at()
                    && hole + Times.MINUTE < promise.start()
                    && !terms.followsOtherPart(diagnosis)
                    && detail.violation() == null;
            return (words.ofPbs() ? "As a top job, it" : "It") + " is promised a start at " + time(promise.start())
                    + "." + broken() + (missed ? terms.missedHole(hole) : "");
        }
        String first = hole == Times.NONE || hole == plan.at() ? "" : " Its first hole is at " + time(hole) + ".";
        return reason.wantsNodes() && reason != Reason.BEHIND
                ? "It has no promise. " + words.sentence(reason) + first
                : "";
    }

    private long shownStart() {
        return plan.entry(diagnosis.job()).map(Plan.Entry::start).orElse(Times.NONE);
    }

    /** The plan shows what the scheduler would, which is not always what is kept for the job. */
    private String shownOtherwise() {
        Booking promise = diagnosis.promise();
        long shown = shownStart();
        if (shown == Times.NONE || Words.keptFromNow(reason) || (promise != null && promise.start() == shown)) {
            return "";
        }
        if (job.array() != null && (shown == plan.at() || promise != null)) {
            return " That is for its next waiting task; the plan shows " + time(shown) + " for the array.";
        }
        return " The plan shows a start at " + time(shown)
                + ", as the scheduler would, but nothing is kept for it then.";
    }

    private String broken() {
        return diagnosis.crossed().stream()
                .findFirst()
                .map(one -> " That cannot be kept, since it would run into the reservation " + one.reservation()
                        + ", from " + time(one.start()) + " to " + time(one.end()) + ".")
                .orElse("");
    }
}
