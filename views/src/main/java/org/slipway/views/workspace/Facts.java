package org.slipway.views.workspace;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Torus;
import org.slipway.model.explain.NodeUse;
import org.slipway.model.explain.Words;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Request;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;

/** What there is to say about a job or a node at one moment, for the inspector and for tooltips. */
public record Facts(String title, String state, String sentence, Map<String, String> details) {

    public static final String PROMISED = "Promised";
    public static final String FORECAST = "Forecast";
    public static final String PLACE = "In the queue";
    public static final String ASKS = "Asks for";
    public static final String RUNNING = "Running";
    /** Those of a job that say only what it asks for. */
    public static final List<String> REQUEST =
            List.of(ASKS, "User", "Submitted", "Partition", "QOS", "Memory", "Constraint");

    public static Facts of(Moment moment, Selection selection) {
        return selection.hasJob()
                ? ofTask(moment, selection.job(), selection.task())
                : ofNode(moment, selection.node());
    }

    /** The first few, as lines. */
    public String brief() {
        return title + "\n" + state
                + details.entrySet().stream()
                        .limit(5)
                        .map(fact -> "\n" + fact.getKey() + ": " + fact.getValue())
                        .collect(Collectors.joining());
    }

    /** Such as {@code 4 nodes, 128 cores, 2 GPUs}. */
    public static String size(Moment moment, Request request) {
        return new Words(moment.run()).size(request);
    }

    /** Of a task that is under way. */
    public static String state(Plan.Slot slot) {
        if (slot.tenure().suspended()) {
            return "Suspended";
        }
        return slot.tenure().underNotice()
                ? "Preempted, in grace"
                : slot.backfilled() ? "Running, backfilled" : "Running";
    }

    private static Facts ofTask(Moment moment, int index, int task) {
        Job job = moment.job(index);
        Run run = moment.run();
        TimeBase time = moment.timeBase();
        Plan.Slot slot = moment.slot(task);
        Plan.Entry entry = moment.entry(index);
        boolean started = moment.started(task);
        Map<String, String> details = new LinkedHashMap<>();
        details.put(ASKS, size(moment, job.request()) + " for " + Durations.brief(job.limit()));
        details.put(
                "User",
                job.owner().user()
                        + (job.owner().account().isEmpty()
                                ? ""
                                : " (" + job.owner().account() + ")"));
        if (started) {
            details.put(
                    entry != null && slot != null && entry.slots().contains(slot) ? "Starts" : "Started",
                    time.brief(run.start(task)) + ", after "
                            + Durations.brief(Math.max(0, run.start(task) - job.submit())));
            details.put(slot == null ? "Ended" : "Limit ends", time.brief(slot == null ? run.end(task) : slot.end()));
        } else {
            details.put(PROMISED, slot == null ? "" : time.brief(slot.start()));
            details.put(
                    FORECAST,
                    run.start(task) != Times.NONE
                            ? time.brief(run.start(task))
                            : run.finished() ? "never starts" : "not worked out yet");
        }
        details.put(
                Phrases.capitalised(moment.site().nodeWord(2)),
                moment.cluster().hostList((slot != null ? slot.allocation() : run.allocation(task)).nodes()));
        Torus torus = moment.cluster().torus();
        Allocation place = slot != null ? slot.allocation() : run.allocation(task);
        details.put(
                "Block", torus == null || place.nodes().isEmpty() ? "" : new Words(run).block(place.block(), torus));
        details.put(started ? "Holds" : "Would hold", ResourceFacts.holds(place));
        long exempt = slot == null ? Times.NONE : slot.tenure().exemptUntil();
        details.put("Exempt until", exempt > moment.at() ? time.brief(exempt) : "");
        details.put("Submitted", time.brief(job.submit()));
        details.put("Partition", String.join(", ", job.partitions()));
        details.put("QOS", job.owner().qos());
        if (entry != null && !started) {
            details.put(
                    PLACE,
                    (moment.plan().waiting().indexOf(entry) + 1) + " of "
                            + moment.plan().waiting().size()
                            + (entry.priority() == 0 ? "" : ", priority " + entry.priority()));
        }
        putExtras(details, moment, job, entry);
        details.values().removeIf(String::isEmpty);
        return withState(moment, ("Job " + run.tasks().id(task) + " " + job.name()).strip(), task, entry, details);
    }

    private static void putExtras(Map<String, String> details, Moment moment, Job job, Plan.@Nullable Entry entry) {
        NodeNeed need = job.request().need();
        JobArray array = job.array();
        boolean ofGpus = need.gpus().inAll() > 0 && need.gpus().memoryEachMb() > 0;
        details.put(
                "Memory",
                need.memoryMb() == NodeNeed.ALL_MEMORY
                        ? "all of each node"
                        : need.memoryMb() > 0 && !ofGpus
                                ? Memory.brief(need.memoryMb()) + " per node"
                                : need.perCore().memoryMb() > 0
                                        ? Memory.brief(need.perCore().memoryMb()) + " per core"
                                        : "");
        ResourceFacts.putTerms(details, moment, job);
        int segment = job.request().arrangement().segment();
        details.put("Segments", segment == 0 ? "" : "of " + moment.site().describeNodes(segment));
        details.put("Constraint", job.request().constraint().toString());
        details.put("Requires", moment.cluster().hostList(job.request().required()));
        details.put(
                "Array",
                array == null
                        ? ""
                        : "tasks " + array.text() + " of " + array.parent()
                                + (entry == null ? "" : ", " + Phrases.count(leftWaiting(moment, entry)) + " waiting"));
        details.put("Depends on", job.gates().dependency().text());
        details.put("Not before", moment.timeBase().brief(job.gates().begin()));
        details.put(
                "Licences",
                job.gates().licences().entrySet().stream()
                        .map(licence -> licence.getValue() + " " + licence.getKey())
                        .collect(Collectors.joining(", ")));
        details.put("Reservation", job.gates().reservation());
    }

    /** How many of a job's tasks the pass does not start. */
    public static long leftWaiting(Moment moment, Plan.Entry entry) {
        return entry.tasks()
                - entry.slots().stream()
                        .filter(slot -> slot.start() <= moment.at())
                        .count();
    }

    private static Facts withState(
            Moment moment, String title, int task, Plan.@Nullable Entry entry, Map<String, String> details) {
        Plan.Slot slot = moment.slot(task);
        if (slot != null && (slot.tenure().suspended() || slot.tenure().underNotice())) {
            String sentence = slot.tenure().suspended()
                    ? "It stands still while another job has its cores, and keeps its memory. Its limit is put off by as long."
                    : "It has been preempted, and runs on only for its time of grace.";
            return new Facts(title, state(slot), sentence, details);
        }
        if (moment.started(task)) {
            boolean backfilled = moment.run().backfilled(task);
            return new Facts(
                    title,
                    (slot == null ? "Ended" : "Running") + (backfilled ? ", backfilled" : ""),
                    !backfilled
                            ? ""
                            : moment.job(moment.run().tasks().jobOf(task)).running() != null
                                    ? "The snapshot says that backfill started it."
                                    : "It started ahead of a job that was waiting for the same nodes.",
                    details);
        }
        if (entry == null) {
            return new Facts(title, "Not submitted yet", "", details);
        }
        if (slot == null && !entry.slots().isEmpty()) {
            return new Facts(
                    title, "Waiting", "Earlier tasks of its array have a start, and this one has none yet.", details);
        }
        Reason reason = slot != null && slot.start() > moment.at() && !Words.keptFromNow(entry.reason())
                ? Reason.PROMISED
                : entry.reason();
        return new Facts(
                title,
                reason.label()
                        + (slot != null && reason == Reason.PROMISED
                                ? ", starts in " + Durations.brief(slot.start() - moment.at())
                                : ""),
                reason.sentence(),
                details);
    }

    private static Facts ofNode(Moment moment, int index) {
        Node node = moment.cluster().node(index);
        List<Plan.Slot> running = moment.plan()
                .underWay()
                .filter(slot -> slot.allocation().nodes().contains(index))
                .toList();
        Map<String, String> details = new LinkedHashMap<>();
        ResourceFacts.putNode(details, moment, index);
        details.put(
                RUNNING,
                running.stream()
                                .limit(8)
                                .map(slot -> moment.run().tasks().id(slot.task())
                                        + (slot.tenure().suspended() ? " (suspended)" : ""))
                                .collect(Collectors.joining(", "))
                        + (running.size() > 8 ? " and " + (running.size() - 8) + " more" : ""));
        details.put(
                "Next promise",
                moment.plan()
                        .promises()
                        .filter(slot -> slot.allocation().nodes().contains(index))
                        .min(Comparator.comparingLong(Plan.Slot::start))
                        .map(slot -> "job " + moment.run().tasks().id(slot.task()) + ", "
                                + moment.timeBase().brief(slot.start()))
                        .orElse(""));
        details.put(
                "Reserved",
                moment.reservations().stream()
                        .filter(one -> one.end() > moment.at() && one.nodes().contains(index))
                        .sorted(Comparator.comparingLong(AdvanceReservation::start))
                        .limit(3)
                        .map(one -> describe(one, moment.timeBase()))
                        .collect(Collectors.joining("; ")));
        details.put(
                "Partitions",
                moment.cluster().partitions().stream()
                        .filter(one -> one.nodes().contains(index))
                        .map(Partition::name)
                        .collect(Collectors.joining(", ")));
        putFabric(details, moment, index);
        details.put("Features", String.join(", ", node.features()));
        details.put("GPU type", node.gpuType());
        details.values().removeIf(String::isEmpty);
        long held = NodeUse.of(moment.cluster(), index, running.stream()).held(Resource.CORES);
        boolean draining = node.state() == Node.State.DRAINED && !running.isEmpty();
        String out =
                draining ? "Draining" : Phrases.capitalised(node.state().name().toLowerCase(Locale.ROOT));
        String state = node.state() != Node.State.UP
                ? out
                : running.isEmpty()
                        ? "Idle"
                        : held >= node.size().cores()
                                ? "Allocated: every core is in use"
                                : "Mixed: some cores are free";
        return new Facts(
                Phrases.capitalised(moment.site().nodeWord(1)) + " " + node.name(),
                state,
                node.note().isEmpty() ? "" : "Reason: " + node.note(),
                details);
    }

    private static void putFabric(Map<String, String> details, Moment moment, int index) {
        Torus torus = moment.cluster().torus();
        int failed = torus == null ? 0 : Integer.bitCount(torus.failedParts().getOrDefault(index, 0)) / 2;
        details.put("Failed", failed == 0 ? "" : Phrases.count(failed, "node card"));
        details.put(
                "Passed by",
                moment.plan()
                        .underWay()
                        .filter(slot -> torus != null
                                && torus.passedBy(slot.allocation().block()).contains(index))
                        .map(slot -> moment.run().tasks().id(slot.task()))
                        .collect(Collectors.joining(", ")));
        details.put(
                moment.cluster().network().ofBlocks() ? "Base block" : "Switch",
                moment.cluster()
                        .network()
                        .leaves()
                        .filter(leaf -> leaf.nodes().contains(index))
                        .map(Network.Unit::name)
                        .collect(Collectors.joining(", ")));
    }

    public static String describe(AdvanceReservation reservation, TimeBase timeBase) {
        return reservation.name() + ", " + timeBase.brief(reservation.start()) + " for "
                + Durations.brief(reservation.end() - reservation.start());
    }
}
