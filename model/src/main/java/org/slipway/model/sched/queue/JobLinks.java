package org.slipway.model.sched.queue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;

/** Which jobs belong together: the records of one array, and those that a dependency names. */
public final class JobLinks {
    /** How far each job has got. */
    public interface Progress {
        /** Its tasks that have not started, whether or not it has arrived. */
        int waitingTasks(int job);

        int runningTasks(int job);

        default boolean ended(int job) {
            return waitingTasks(job) == 0 && runningTasks(job) == 0;
        }
    }

    private record Namesake(String user, String name) {}

    private final List<Job> jobs;
    private final Map<String, List<Integer>> byId = new HashMap<>();
    private final Map<Namesake, List<Integer>> byName = new HashMap<>();
    private final boolean anyWaitsForStart;

    public JobLinks(List<Job> jobs) {
        this.jobs = jobs;
        Set<Dependency.Kind> kinds = EnumSet.noneOf(Dependency.Kind.class);
        boolean throttles = false;
        for (Job job : jobs) {
            job.gates().dependency().conditions().forEach(condition -> kinds.add(condition.kind()));
            throttles |= job.array() != null && job.array().throttle() > 0;
        }
        anyWaitsForStart = kinds.contains(Dependency.Kind.STARTED);
        for (int i = 0; (throttles || !kinds.isEmpty()) && i < jobs.size(); i++) {
            for (String id : Set.copyOf(jobs.get(i).names())) {
                byId.computeIfAbsent(id, key -> new ArrayList<>()).add(i);
            }
            if (kinds.contains(Dependency.Kind.SINGLETON)) {
                byName.computeIfAbsent(namesake(i), key -> new ArrayList<>()).add(i);
            }
        }
    }

    private Namesake namesake(int job) {
        return new Namesake(jobs.get(job).owner().user(), jobs.get(job).name());
    }

    /** The records that a job's or an array's id stands for. */
    private List<Integer> named(String id) {
        return byId.getOrDefault(id, List.of());
    }

    /** The jobs with the same user and name, this one included. */
    private List<Integer> namesakes(int job) {
        return byName.getOrDefault(namesake(job), List.of());
    }

    /** Whether one job's start can make another eligible. */
    public boolean anyWaitsForStart() {
        return anyWaitsForStart;
    }

    /** How many more tasks of the job's array may run. */
    public int throttleRoom(Job job, Progress progress) {
        JobArray array = requireNonNull(job.array());
        int room = array.throttle();
        for (int sibling : named(array.parent())) {
            room -= progress.runningTasks(sibling);
        }
        return room;
    }

    public boolean met(int job, Dependency dependency, Progress progress) {
        for (Dependency.Condition condition : dependency.conditions()) {
            if (met(job, condition, progress) == dependency.anyOf()) {
                return dependency.anyOf();
            }
        }
        return !dependency.anyOf();
    }

    /** The jobs that one still waits for. */
    public List<Integer> awaited(int job, Progress progress) {
        return jobs.get(job).gates().dependency().conditions().stream()
                .filter(condition -> !met(job, condition, progress))
                .map(condition ->
                        condition.kind() == Dependency.Kind.SINGLETON ? namesakes(job) : named(condition.job()))
                .flatMap(List::stream)
                .filter(other -> other != job && !progress.ended(other))
                .distinct()
                .toList();
    }

    private boolean met(int job, Dependency.Condition condition, Progress progress) {
        List<Integer> others = named(condition.job());
        return switch (condition.kind()) {
            case STARTED -> others.stream().allMatch(other -> progress.waitingTasks(other) == 0);
            case ENDED -> others.stream().allMatch(progress::ended);
            case FAILED -> others.isEmpty();
            case IMPOSSIBLE -> false;
            case SINGLETON ->
                namesakes(job).stream()
                        .allMatch(other -> other == job
                                || (other < job ? progress.ended(other) : progress.runningTasks(other) == 0));
        };
    }
}
