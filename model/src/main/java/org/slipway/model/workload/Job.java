package org.slipway.model.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;

/**
 * One job record, which for an array stands for many tasks.
 *
 * @param id the scheduler's own id
 * @param partitions those that it may run in; empty for the default one
 * @param priority as observed at the snapshot's time, or on arrival if that is later; or {@link #NO_PRIORITY}
 * @param runTime how long it really runs, or {@link Times#NONE}; a pass never sees this
 * @param minLimit a shorter limit that it would settle for to start sooner, or 0
 * @param running present if it had started by the snapshot's time
 */
public record Job(
        String id,
        String name,
        Owner owner,
        List<String> partitions,
        long submit,
        long priority,
        Request request,
        long limit,
        long runTime,
        Gates gates,
        @Nullable JobArray array,
        @Nullable Running running,
        long minLimit) {
    public static final long NO_PRIORITY = -1;

    /** How the ids begin of those that stand for allocations which no listed job explains. */
    public static final String UNSEEN = "unseen-";

    /** A job under way. Its {@code end} is when its limit runs out, which a suspension may have moved. */
    public record Running(long start, long end, Allocation allocation, boolean backfilled, Tenure tenure) {
        public Running(long start, long end, Allocation allocation, boolean backfilled) {
            this(start, end, allocation, backfilled, Tenure.USUAL);
        }

        Running with(long until, Allocation held) {
            return new Running(start, until, held, backfilled, tenure);
        }
    }

    public Job {
        partitions = List.copyOf(partitions);
        if (limit < 1) {
            throw new BadInputException("job " + id + " needs a time limit of at least one second");
        }
        if (running != null && array != null && array.indices().size() > 1) {
            throw new BadInputException("job " + id + " is running, so it must stand for one array task");
        }
    }

    /** A job of the default partition that waits for nothing but its turn. */
    public static Job of(String id, String name, Owner owner, long submit, Request request, long limit, long runTime) {
        return new Job(
                id, name, owner, List.of(), submit, NO_PRIORITY, request, limit, runTime, Gates.OPEN, null, null, 0);
    }

    public long shortestLimit() {
        return minLimit > 0 ? Math.min(minLimit, limit) : limit;
    }

    /** The last second at which it can start and still meet its deadline, or {@link Times#FOREVER}. */
    public long latestStart() {
        long deadline = gates.terms().deadline();
        return deadline == Times.FOREVER ? deadline : deadline - shortestLimit();
    }

    /** When its owner cancels it, whether it waits or runs by then; or {@link Times#FOREVER}. */
    public long cancelledAt() {
        long after = gates.terms().cancelledAfter();
        return after == Times.FOREVER ? after : submit + after;
    }

    public Job cancelledAfter(long seconds) {
        Terms terms = gates.terms();
        return withGates(gates.on(new Terms(terms.deadline(), terms.partOf(), terms.requeues(), seconds)));
    }

    public int taskCount() {
        return array == null ? 1 : array.indices().size();
    }

    /** The scheduler's id for the task at a position: the job's own, unless the record has several tasks. */
    public String taskId(int position) {
        return array == null || taskCount() == 1 ? id : array.parent() + "_" + array.index(position);
    }

    /** How long the task at a position really runs, or {@link Times#NONE}. */
    public long runTime(int position) {
        return array == null || array.runTimes().isEmpty()
                ? runTime
                : array.runTimes().get(position % array.runTimes().size());
    }

    /** Whether an id means this record: its own, its array's, or that of its only task. */
    public boolean answersTo(String wanted) {
        return names().contains(wanted);
    }

    public List<String> names() {
        if (array == null) {
            return List.of(id);
        }
        return taskCount() == 1
                ? List.of(id, array.parent(), array.parent() + "_" + array.index(0))
                : List.of(id, array.parent());
    }

    public Job withGates(Gates to) {
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, runTime, to, array, running, minLimit);
    }

    public Job withArray(@Nullable JobArray to) {
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, runTime, gates, to, running, minLimit);
    }

    public Job withMinLimit(long least) {
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, runTime, gates, array, running, least);
    }

    public Job renamed(String to, Owner whose) {
        return new Job(
                id, to, whose, partitions, submit, priority, request, limit, runTime, gates, array, running, minLimit);
    }

    public Job withLimit(long to) {
        Running moved = running == null ? null : running.with(running.end() - limit + to, running.allocation());
        return new Job(
                id, name, owner, partitions, submit, priority, request, to, runTime, gates, array, moved, minLimit);
    }

    public Job withRunning(@Nullable Running under) {
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, runTime, gates, array, under, minLimit);
    }

    public Job withRequest(Request to) {
        return new Job(
                id, name, owner, partitions, submit, priority, to, limit, runTime, gates, array, running, minLimit);
    }

    public Job withMemory(long megabytes) {
        Job changed = withRequest(request.with(request.need().withMemory(megabytes)));
        return running == null || request.need().exclusive()
                ? changed
                : changed.withRunning(
                        running.with(running.end(), running.allocation().withMemory(megabytes)));
    }

    public Job withPriority(long changed) {
        return new Job(
                id, name, owner, partitions, submit, changed, request, limit, runTime, gates, array, running, minLimit);
    }

    public Job withPartitions(List<String> changed) {
        return new Job(
                id, name, owner, changed, submit, priority, request, limit, runTime, gates, array, running, minLimit);
    }

    /** With one run time for all its tasks, or with none known. */
    public Job withRunTime(long to) {
        JobArray tasks =
                array == null ? null : new JobArray(array.parent(), array.indices(), array.throttle(), List.of());
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, to, gates, tasks, running, minLimit);
    }

    /** A new job that asks for the same, and waits for nothing but its licences. */
    public Job arrivingAs(String as, long time) {
        Gates open = new Gates(false, Times.NONE, Dependency.NONE, gates.licences(), "")
                .on(new Terms(Times.FOREVER, "", gates.terms().requeues()));
        Request same = request.locality().switches() == 0
                ? request
                : request.with(request.locality().later(time - submit), request.company());
        JobArray tasks = array == null ? null : new JobArray(as, array.indices(), array.throttle(), array.runTimes());
        return new Job(
                as, name, owner, partitions, time, NO_PRIORITY, same, limit, runTime, open, tasks, null, minLimit);
    }

    public boolean runsOn(NodeSet nodes) {
        return running != null && running.allocation().nodes().intersects(nodes);
    }

    public Job submittedAt(long time) {
        return new Job(
                id, name, owner, partitions, time, priority, request, limit, runTime, gates, array, running, minLimit);
    }

    /** Submitted so much earlier, with its begin time. */
    public Job earlierBy(long seconds) {
        Job moved = submittedAt(submit - seconds);
        return gates.begin() == Times.NONE ? moved : moved.withGates(gates.withBegin(gates.begin() - seconds));
    }

    /** One task of an array, as a job of its own. */
    public Job asTask(int position) {
        String task = taskId(position);
        long runs = runTime(position);
        return new Job(
                task, name, owner, partitions, submit, priority, request, limit, runs, gates, null, running, minLimit);
    }
}
