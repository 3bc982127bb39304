package org.slipway.model.sim;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.Hold;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.Setup;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** Listens to one pass, and makes the plan from its decisions. */
final class PlanRecorder implements PassListener {
    /** What the pass decided for one job, over all its partitions. */
    private static final class Decisions {
        final int tasks;
        final long priority;
        final List<Plan.Slot> slots = new ArrayList<>();

        @Nullable
        Reason skipped;

        long estimate = Times.NONE;
        NodeSet refusedOn = NodeSet.EMPTY;

        @Nullable
        Hold hold;

        Decisions(int tasks, long priority) {
            this.tasks = tasks;
            this.priority = priority;
        }
    }

    private final Setup setup;
    private final long now;
    private final List<Plan.Slot> running;
    private final Map<Integer, Decisions> jobs = new LinkedHashMap<>();
    private final boolean wholeNodes;

    PlanRecorder(SchedulerState state) {
        setup = state.setup;
        now = state.now();
        running = state.running().stream().map(RunningTask::slot).collect(Collectors.toCollection(ArrayList::new));
        for (QueueEntry entry : state.queue()) {
            jobs.putIfAbsent(
                    entry.job, new Decisions(state.waitingTasks(entry.job), Math.round(state.priority(entry))));
        }
        wholeNodes = state.availability.holdsWholeNodes();
    }

    /** A copy of one that has heard nothing yet. */
    PlanRecorder(PlanRecorder blank) {
        setup = blank.setup;
        now = blank.now;
        running = new ArrayList<>(blank.running);
        wholeNodes = blank.wholeNodes;
        blank.jobs.forEach((job, decisions) -> jobs.put(job, new Decisions(decisions.tasks, decisions.priority)));
    }

    private Decisions of(QueueEntry entry) {
        return requireNonNull(jobs.get(entry.job));
    }

    @Override
    public void started(QueueEntry entry, RunningTask task) {
        of(entry).slots.add(task.slot());
    }

    @Override
    public void preempted(RunningTask task) {
        running.removeIf(slot -> slot.task() == task.task());
    }

    @Override
    public void givenNotice(RunningTask task) {
        running.replaceAll(slot -> slot.task() == task.task() ? task.slot() : slot);
    }

    @Override
    public void awaits(QueueEntry entry, Hold hold) {
        Decisions decisions = of(entry);
        decisions.hold = decisions.hold == null ? hold : decisions.hold;
        promised(entry, hold.expected());
    }

    @Override
    public void promised(QueueEntry entry, Booking booking) {
        of(entry).slots.add(Plan.Slot.of(entry.job, -1, booking, false));
    }

    @Override
    public void skipped(QueueEntry entry, Reason reason, long estimate) {
        Decisions decisions = of(entry);
        // Reasons are listed from the most hopeful, which is the one to give for a job in several partitions.
        decisions.skipped =
                decisions.skipped == null || reason.compareTo(decisions.skipped) < 0 ? reason : decisions.skipped;
        // A start that a limit denies is shown even where another partition had an earlier one.
        boolean denied = reason == Reason.QOS_LIMIT || reason == Reason.ASSOCIATION_LIMIT;
        decisions.estimate = estimate == Times.NONE
                        || (!denied && decisions.estimate != Times.NONE && decisions.estimate < estimate)
                ? decisions.estimate
                : estimate;
    }

    @Override
    public void refused(QueueEntry entry, Booking booking, Reason reason) {
        skipped(entry, reason, reason == Reason.REFUSED ? now : Times.NONE);
        of(entry).refusedOn = booking.allocation().nodes();
    }

    /** Makes the plan; {@code rows} gives nodes to slots that were scheduled on counts. */
    Plan plan(@Nullable PoolRows rows) {
        Map<Integer, List<Plan.Slot>> slots = new HashMap<>();
        jobs.forEach((job, decisions) -> slots.put(job, numbered(job, decisions)));
        List<Plan.Slot> under = List.copyOf(running);
        if (rows != null) {
            under = running.stream().map(slot -> slot.on(rows.of(slot.task()))).toList();
            Map<Integer, Allocation> planned = rows.plan(
                    under, slots.values().stream().flatMap(List::stream).toList());
            slots.replaceAll((job, own) -> own.stream()
                    .map(slot -> slot.on(requireNonNull(planned.get(slot.task()))))
                    .toList());
        }
        List<Plan.Entry> entries = new ArrayList<>();
        jobs.forEach((job, decisions) -> entries.add(entry(job, decisions, requireNonNull(slots.get(job)))));
        long windowEnd =
                setup.context.windowLimited() ? now + setup.context.policy().get(Settings.WINDOW) : Times.NONE;
        return new Plan(now, windowEnd, wholeNodes, under, List.copyOf(entries));
    }

    /** Tasks are interchangeable until they start, so the earliest slot goes to the first task that is left. */
    private List<Plan.Slot> numbered(int job, Decisions decisions) {
        int first = setup.tasks.first(job) + setup.tasks.job(job).taskCount() - decisions.tasks;
        List<Plan.Slot> slots = new ArrayList<>(decisions.slots);
        slots.sort(Comparator.comparingLong(Plan.Slot::start));
        Plan.Slot[] numbered = new Plan.Slot[Math.min(slots.size(), decisions.tasks)];
        for (int i = 0; i < numbered.length; i++) {
            Plan.Slot slot = slots.get(i);
            numbered[i] = new Plan.Slot(job, first + i, slot.start(), slot.end(), slot.allocation(), slot.backfilled());
        }
        return List.of(numbered);
    }

    private Plan.Entry entry(int job, Decisions own, List<Plan.Slot> slots) {
        Job record = setup.tasks.job(job);
        if (slots.isEmpty()) {
            Reason reason = requireNonNullElse(own.skipped, Reason.NOT_TESTED);
            long end = own.estimate == Times.NONE ? Times.NONE : own.estimate + record.limit();
            return new Plan.Entry(job, own.tasks, own.priority, reason, slots, own.estimate, end, own.refusedOn);
        }
        Plan.Slot first = slots.get(0);
        if (own.hold != null && !own.hold.reason().wantsNodes() && own.slots.size() == 1) {
            return new Plan.Entry(
                    job, own.tasks, own.priority, own.hold.reason(), slots, Times.NONE, Times.NONE, first.nodes());
        }
        if (own.hold != null && own.hold.reason().wantsNodes() && first.start() > now) {
            // One that stalls is shown when it can have its nodes, since it may wait for hours.
            Booking held = own.hold.reason().stalls()
                    ? own.hold.expected()
                    : own.hold.booking().from(now);
            return new Plan.Entry(
                    job,
                    own.tasks,
                    own.priority,
                    own.hold.reason(),
                    slots,
                    held.start(),
                    held.end(),
                    held.allocation().nodes());
        }
        Reason reason = first.start() > now ? Reason.PROMISED : first.backfilled() ? Reason.BACKFILLS : Reason.STARTS;
        boolean several = slots.size() > 1 && reason == Reason.PROMISED && !setup.context.onCounts();
        Plan.Slot last = several ? own.slots.get(own.slots.size() - 1) : null;
        Plan.Slot shown = setup.scheduler.estimates().shown(record, first, last, own.skipped, own.estimate);
        NodeSet nodes = shown.allocation().nodes();
        return new Plan.Entry(job, own.tasks, own.priority, reason, slots, shown.start(), shown.end(), nodes);
    }
}
