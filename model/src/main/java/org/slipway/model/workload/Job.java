package org.slipway.model.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeNeed;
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
    public record Running(long start, long end, Allocation allocation, boolean backfilled) {}

    public Job {
        partitions = List.copyOf(partitions);
        if (limit < 1) {
            throw new BadInputException("job " + id + " needs a time limit of at least one second");
        }
        if (running != null && array != null && array.indices().size() > 1) {
            throw new BadInputException("job " + id + " is running, so it must stand for one array task");
        }
    }

    public Job(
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
            @Nullable Running running) {
        this(id, name, owner, partitions, submit, priority, request, limit, runTime, gates, array, running, 0);
    }

    public long shortestLimit() {
        return minLimit > 0 ? Math.min(minLimit, limit) : limit;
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

    public Job withGates(Gates newGates) {
        return new Job(
                id,
                name,
                owner,
                partitions,
                submit,
                priority,
                request,
                limit,
                runTime,
                newGates,
                array,
                running,
                minLimit);
    }

    public Job withLimit(long newLimit) {
        Running moved = running == null
                ? null
                : new Running(
                        running.start(), running.end() - limit + newLimit, running.allocation(), running.backfilled());
        return new Job(
                id,
                name,
                owner,
                partitions,
                submit,
                priority,
                request,
                newLimit,
                runTime,
                gates,
                array,
                moved,
                minLimit);
    }

    public Job withRunning(@Nullable Running under) {
        return new Job(
                id, name, owner, partitions, submit, priority, request, limit, runTime, gates, array, under, minLimit);
    }

    public Job withRequest(Request changed) {
        return new Job(
                id,
                name,
                owner,
                partitions,
                submit,
                priority,
                changed,
                limit,
                runTime,
                gates,
                array,
                running,
                minLimit);
    }

    public Job withMemory(long megabytes) {
        NodeNeed need = request.need();
        Running moved = running == null || need.exclusive()
                ? running
                : new Running(
                        running.start(),
                        running.end(),
                        running.allocation().withMemory(megabytes),
                        running.backfilled());
        return new Job(
                id,
                name,
                owner,
                partitions,
                submit,
                priority,
                request.with(need.withMemory(megabytes)),
                limit,
                runTime,
                gates,
                array,
                moved,
                minLimit);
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
    public Job withRunTime(long changed) {
        return new Job(
                id,
                name,
                owner,
                partitions,
                submit,
                priority,
                request,
                limit,
                changed,
                gates,
                array == null ? null : new JobArray(array.parent(), array.indices(), array.throttle(), List.of()),
                running,
                minLimit);
    }

    /** A new job that asks for the same, and waits for nothing but its licences. */
    public Job arrivingAs(String newId, long time) {
        return new Job(
                newId,
                name,
                owner,
                partitions,
                time,
                NO_PRIORITY,
                request,
                limit,
                runTime,
                new Gates(false, Times.NONE, Dependency.NONE, gates.licences(), ""),
                array == null ? null : new JobArray(newId, array.indices(), array.throttle(), array.runTimes()),
                null,
                minLimit);
    }

    public boolean runsOn(NodeSet nodes) {
        return running != null && running.allocation().nodes().intersects(nodes);
    }

    public Job submittedAt(long time) {
        return new Job(
                id, name, owner, partitions, time, priority, request, limit, runTime, gates, array, running, minLimit);
    }

    /** One task of an array, as a job of its own. */
    public Job asTask(int position) {
        return new Job(
                taskId(position),
                name,
                owner,
                partitions,
                submit,
                priority,
                request,
                limit,
                runTime(position),
                gates,
                null,
                running,
                minLimit);
    }
}
