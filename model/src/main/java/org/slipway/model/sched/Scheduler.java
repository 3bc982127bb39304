package org.slipway.model.sched;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Partition;
import org.slipway.model.policy.PartOrder;
import org.slipway.model.policy.Policy;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.PlainAvailability;
import org.slipway.model.sched.availability.SearchContext;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.placement.Hardware;
import org.slipway.model.sched.placement.OrderedPlacement;
import org.slipway.model.sched.placement.Placement;
import org.slipway.model.sched.queue.Priority;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.workload.Job;

/**
 * A list of stages, and the parts that they share. Each part begins as the plainest there is, so a scheduler sets only
 * those in which it differs. Once assembled it is not changed, and it holds nothing of any run.
 */
public final class Scheduler {
    /** Makes an availability for a machine, as of a time. */
    public interface AvailabilityFactory {
        Availability create(SearchContext context, long now);
    }

    /** For how much of its limit backfill holds a job against the promises, and keeps its nodes. */
    public interface Shortening {
        long of(Job job, Partition partition, long limit);
    }

    /** Changes the order of a queue that is sorted by priority, in a way that no key can. */
    public interface Rearrangement {
        void apply(List<QueueEntry> queue, SchedulerState state);
    }

    /** The time as of which a waiting job's priority is reckoned. */
    public interface Dating {
        long of(int job, SchedulerState state);

        /** The same, less the time in which the job was set aside. */
        default long unaged(int job, SchedulerState state) {
            return of(job, state) - state.setbacks.of(job).unaged();
        }
    }

    private List<Stage> stages;
    final List<Gate> gates = new ArrayList<>(List.of(StandardGate.values()));
    final List<LimitSource> limits = new ArrayList<>();
    final List<LimitSource> plannedLimits = new ArrayList<>();
    Priority priority = (job, partition, inReservation) -> new Priority.Fixed(0, Math.max(0, job.priority()));

    @Nullable
    ToDoubleFunction<Job> sortKey;

    ToDoubleBiFunction<Job, RunningTask> billing = (job, task) -> task.booking().cores();
    BiFunction<Job, Partition, Partition> waivers = (job, partition) -> partition;
    BiFunction<Hardware, Policy, Placement> placement = (hardware, policy) -> OrderedPlacement.firstFit(hardware);
    AvailabilityFactory availability = Availability::exact;
    AvailabilityFactory twin = PlainAvailability::new;
    boolean keepsPromises;
    boolean startsOnPromise;
    boolean tellsNodesApart;
    Dating dating = (job, state) -> state.now();
    PartOrder partOrder = PartOrder.MIN;
    boolean partsStartAtOnce;
    Pace pace = Pace.AT_ONCE;
    boolean limitsStop;

    @Nullable
    Rearrangement rearrangement;

    @Nullable
    Ageing ageing;

    @Nullable
    Shortening shortening;

    LicencePlanning licences = LicencePlanning.OFF;
    PreemptionRule preemption = PreemptionRule.NONE;
    Setbacks.Intake intake = Setbacks.Intake.ALL;
    Setbacks.OnRefusal onRefusal = (pass, entry) -> Reason.REFUSED;
    Estimates estimates = new Estimates() {};

    public Scheduler(Stage... stages) {
        this.stages = List.of(stages);
    }

    /** The stages, in the passes that they make up. The last pass makes the plan, and it alone may be periodic. */
    List<List<Stage>> passes() {
        List<List<Stage>> passes = new ArrayList<>();
        for (Stage stage : stages) {
            if (!stage.trigger().equals(Trigger.THEN)) {
                passes.add(new ArrayList<>());
            }
            passes.get(passes.size() - 1).add(stage);
        }
        return passes;
    }

    /** Puts some stages in the place of each present one. */
    public Scheduler restaged(Function<Stage, List<Stage>> replacement) {
        stages = stages.stream()
                .flatMap(stage -> replacement.apply(stage).stream())
                .toList();
        return this;
    }

    public Scheduler prioritising(Priority rule) {
        priority = rule;
        return this;
    }

    /** Takes the job with the least key first, whatever its priority. */
    public Scheduler sortingBy(ToDoubleFunction<Job> key) {
        sortKey = key;
        return this;
    }

    /** It is applied before each pass. */
    public Scheduler rearranging(Rearrangement rule) {
        rearrangement = rule;
        return this;
    }

    /** What a task adds to its owner's usage each second. */
    public Scheduler billing(ToDoubleBiFunction<Job, RunningTask> rate) {
        billing = rate;
        return this;
    }

    public Scheduler placing(BiFunction<Hardware, Policy, Placement> rule) {
        placement = rule;
        return this;
    }

    /** Searches in its own way, and not for the earliest hole. {@code --verify} holds the first against the second. */
    public Scheduler searching(AvailabilityFactory fast, AvailabilityFactory plain) {
        availability = fast;
        twin = plain;
        return this;
    }

    /** A promise lasts from pass to pass, and only ever moves earlier. Otherwise each pass makes its own. */
    public Scheduler keepingPromises() {
        keepsPromises = true;
        startsOnPromise = true;
        return this;
    }

    /** A promise lasts until a stage withdraws it, and a job with room starts at its turn. */
    public Scheduler holdingPromises() {
        keepsPromises = true;
        startsOnPromise = false;
        return this;
    }

    /** Its starts depend on which nodes it picks, even among identical processors, so it never runs on counts. */
    public Scheduler tellingNodesApart() {
        tellsNodesApart = true;
        return this;
    }

    public Scheduler dating(Dating rule) {
        dating = rule;
        return this;
    }

    public Scheduler planningLicences(LicencePlanning rule) {
        licences = rule;
        return this;
    }

    public Scheduler preempting(PreemptionRule rule) {
        preemption = rule;
        return this;
    }

    /** Where the parts of heterogeneous jobs queue, and whether they start as soon as all have room or at the end of the pass. */
    public Scheduler joiningParts(PartOrder order, boolean atOnce) {
        partOrder = order;
        partsStartAtOnce = atOnce;
        return this;
    }

    /** Puts off the passes that come before a periodic one. */
    public Scheduler pacing(Pace rule) {
        pace = rule;
        return this;
    }

    /** A job that a limit holds back is not passed over: it keeps its place, and has nodes kept for it. */
    public Scheduler stoppingAtLimits() {
        limitsStop = true;
        return this;
    }

    public Scheduler ageing(Ageing rule) {
        ageing = rule;
        return this;
    }

    public Scheduler shortening(Shortening rule) {
        shortening = rule;
        return this;
    }

    /** Adds a gate, which is tested just after another. */
    public Scheduler gating(Gate gate, Gate after) {
        gates.add(gates.indexOf(after) + 1, gate);
        return this;
    }

    public Scheduler without(Gate gate) {
        gates.remove(gate);
        return this;
    }

    /** Lets some jobs pass a partition's longest time or most nodes. The rule gives the partition as it binds a job. */
    public Scheduler waiving(BiFunction<Job, Partition, Partition> rule) {
        waivers = rule;
        return this;
    }

    /** Adds limits, which are tested after those that it has. */
    public Scheduler limiting(LimitSource source) {
        limits.add(source);
        return this;
    }

    /** Adds limits that look ahead: promises count towards them, and a job that they stop is promised a start that they allow. */
    public Scheduler planningWithin(LimitSource source) {
        plannedLimits.add(source);
        limits.add(source);
        return this;
    }

    public Scheduler admitting(Setbacks.Intake rule) {
        intake = rule;
        return this;
    }

    public Scheduler onRefusal(Setbacks.OnRefusal rule) {
        onRefusal = rule;
        return this;
    }

    public Scheduler showing(Estimates rule) {
        estimates = rule;
        return this;
    }

    public Priority priority() {
        return priority;
    }

    public PreemptionRule preemption() {
        return preemption;
    }

    public Estimates estimates() {
        return estimates;
    }
}
