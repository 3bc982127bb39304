package org.slipway.views.drawing;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Disagreement;
import org.slipway.model.explain.steps.Shadow;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;

/** What every view shows: a run, and its plan at the playhead. */
public final class Moment {
    private final Site site;
    private final Run run;
    private final Plan plan;
    private final Cluster cluster;
    private final Optional<Shadow> shadow;
    private final List<Disagreement> disagreements;
    private final List<AdvanceReservation> reservations;
    private final Map<Integer, Plan.Slot> slots = new HashMap<>();
    private final Map<Integer, Plan.Entry> entries = new HashMap<>();
    private final Map<Reason, Integer> unpromised = new EnumMap<>(Reason.class);

    public Moment(Site site, Run whole, Plan plan) {
        this.site = site;
        run = whole.asOf(plan.at());
        this.plan = plan;
        cluster = run.clusterAt(plan.at());
        shadow = Shadow.of(run, plan);
        disagreements = Disagreement.of(run, plan);
        reservations = run.reservationsAt(plan.at());
        Stream.concat(plan.running().stream(), plan.slots()).forEach(slot -> slots.put(slot.task(), slot));
        plan.waiting().forEach(entry -> entries.put(entry.job(), entry));
        plan.waiting().stream()
                .filter(entry -> entry.slots().isEmpty())
                .forEach(entry -> unpromised.merge(entry.reason(), 1, Integer::sum));
    }

    public Site site() {
        return site;
    }

    public Run run() {
        return run;
    }

    public Plan plan() {
        return plan;
    }

    public long at() {
        return plan.at();
    }

    public Cluster cluster() {
        return cluster;
    }

    /** The advance reservations as the scheduler sees them at the playhead, with their repeats spelled out. */
    public List<AdvanceReservation> reservations() {
        return reservations;
    }

    public Optional<Shadow> shadow() {
        return shadow;
    }

    public List<Disagreement> disagreements() {
        return disagreements;
    }

    /** Where the scheduler takes more to be held than is. */
    public NodeSet phantomNodes() {
        return disagreements.stream().map(one -> one.mismatch().phantomNodes()).reduce(NodeSet.EMPTY, NodeSet::union);
    }

    /** Where it takes less to be. */
    public NodeSet unseenNodes() {
        return disagreements.stream().map(one -> one.mismatch().unseenNodes()).reduce(NodeSet.EMPTY, NodeSet::union);
    }

    /** What a failed start is called on this machine. */
    public String refusalLabel() {
        return cluster.torus() == null ? "Start refused" : "Block discarded";
    }

    public TimeBase timeBase() {
        return run.snapshot().timeBase();
    }

    public Job job(int job) {
        return run.tasks().job(job);
    }

    /** Where the plan has a task: running, starting or promised. */
    public Plan.@Nullable Slot slot(int task) {
        return slots.get(task);
    }

    /** The job's place in the queue, if it is waiting. */
    public Plan.@Nullable Entry entry(int job) {
        return entries.get(job);
    }

    /** Whether the run has started a task by the playhead. */
    public boolean started(int task) {
        return run.start(task) != Times.NONE && run.start(task) <= at();
    }

    public Mark mark(Plan.Slot slot) {
        return slot.start() > at() ? Mark.PROMISED : Mark.ofStarted(slot.backfilled());
    }

    /** The selection for a job as a whole: its first task that is waiting, or else its first. */
    public Selection select(int job) {
        Plan.Entry entry = entry(job);
        return Selection.ofTask(
                job, run.tasks().first(job) + (entry == null ? 0 : job(job).taskCount() - entry.tasks()));
    }

    /** The selection for the job with an id, or none. */
    public Selection select(String id) {
        return IntStream.range(0, run.tasks().jobs().size())
                .filter(job -> job(job).id().equals(id))
                .mapToObj(this::select)
                .findFirst()
                .orElse(Selection.NONE);
    }

    /** Whether a selection made on an earlier run still names something in this one. */
    public boolean has(Selection selection) {
        return !selection.hasJob()
                ? selection.node() < cluster.size()
                : (selection.task() < run.tasks().count() && run.tasks().jobOf(selection.task()) == selection.job());
    }

    /** How many waiting jobs have no slot, by reason. */
    public Map<Reason, Integer> unpromised() {
        return Collections.unmodifiableMap(unpromised);
    }
}
