package org.slipway.model.sched.queue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Dependency.Condition;
import org.slipway.model.workload.Dependency.Kind;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;

/** Which jobs belong together: the records of one array, the parts of one job, and those that a dependency names. */
public final class JobLinks {
    /** How far each job has got. */
    public interface Progress {
        long now();

        /** Its tasks that have not started, whether or not it has arrived. */
        int waitingTasks(int job);

        int runningTasks(int job);

        /** Of the task at a position in its record. */
        boolean waits(int job, int position);

        boolean runs(int job, int position);

        History.Entry history(int job);
    }

    private record Namesake(String user, String name) {}

    /** A whole record, or the task at one position in it. */
    private record Target(int job, int position) {
        static final int WHOLE = -1;
    }

    private final List<Job> jobs;
    private final Map<String, List<Integer>> byId = new HashMap<>();
    private final Map<Namesake, List<Integer>> byName = new HashMap<>();
    private final Map<String, List<Integer>> byWhole = new HashMap<>();

    /** By id, the tasks of those arrays whose tasks are waited for singly. */
    private final Map<String, Target> tasks = new HashMap<>();

    /** The jobs from whose start some wait is counted. */
    private final BitSet timed = new BitSet();

    private final Set<String> cancelled = new HashSet<>();
    /** By job: one that has to end first, or -1. In a long chain this settles nearly every question at a glance. */
    private final int[] predecessors;

    private final boolean anyWaitsForStart;
    private final boolean anyDeadline;

    public JobLinks(List<Job> jobs) {
        this(jobs, List.of());
    }

    /** Those of the {@code captured} jobs that are not among the others were cancelled before the run. */
    public JobLinks(List<Job> jobs, List<Job> captured) {
        this.jobs = jobs;
        List<Condition> conditions = new ArrayList<>();
        boolean throttles = false;
        boolean deadlines = false;
        for (int i = 0; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            job.gates().dependency().conditions().forEach(conditions::add);
            throttles |= job.array() != null && job.array().throttle() > 0;
            deadlines |= job.latestStart() != Times.FOREVER;
            if (!job.gates().terms().partOf().isEmpty()) {
                byWhole.computeIfAbsent(job.gates().terms().partOf(), key -> new ArrayList<>())
                        .add(i);
            }
        }
        anyDeadline = deadlines;
        anyWaitsForStart = conditions.stream().anyMatch(one -> one.kind() == Kind.STARTED);
        boolean singletons = conditions.stream().anyMatch(one -> one.kind() == Kind.SINGLETON);
        for (int i = 0; (throttles || !conditions.isEmpty()) && i < jobs.size(); i++) {
            for (String id : Set.copyOf(jobs.get(i).names())) {
                byId.computeIfAbsent(id, key -> new ArrayList<>()).add(i);
            }
            if (singletons) {
                byName.computeIfAbsent(namesake(i), key -> new ArrayList<>()).add(i);
            }
        }
        if (!conditions.isEmpty()) {
            captured.stream().filter(job -> named(job.id()).isEmpty()).forEach(job -> cancelled.addAll(job.names()));
        }
        conditions.stream()
                .filter(one -> one.kind() == Kind.CORRESPONDING || one.job().contains("_"))
                .map(one -> parent(one.job()))
                .distinct()
                .forEach(parent -> named(parent).forEach(this::listTasks));
        conditions.stream()
                .filter(one -> one.delay() > 0)
                .flatMap(one -> targets(one.job()))
                .forEach(target -> timed.set(target.job()));
        predecessors = IntStream.range(0, conditions.isEmpty() ? 0 : jobs.size())
                .map(this::findPredecessor)
                .toArray();
    }

    /** One job that has to end before this one may start, or -1. */
    public int predecessor(int job) {
        return job < predecessors.length ? predecessors[job] : -1;
    }

    private int findPredecessor(int job) {
        return conditions(job)
                .filter(one -> !jobs.get(job).gates().dependency().anyOf())
                .filter(one -> one.kind() == Kind.ENDED || one.kind() == Kind.SUCCEEDED || one.kind() == Kind.FAILED)
                .flatMap(one -> targets(one.job()))
                .filter(other -> other.position() == Target.WHOLE
                        && jobs.get(other.job()).latestStart() == Times.FOREVER)
                .mapToInt(Target::job)
                .max()
                .orElse(-1);
    }

    private static String parent(String task) {
        return task.substring(0, task.contains("_") ? task.lastIndexOf('_') : task.length());
    }

    private void listTasks(int job) {
        JobArray array = jobs.get(job).array();
        for (int position = 0; array != null && position < array.indices().size(); position++) {
            tasks.put(array.parent() + "_" + array.index(position), new Target(job, position));
        }
    }

    private Namesake namesake(int job) {
        return new Namesake(jobs.get(job).owner().user(), jobs.get(job).name());
    }

    /** The records that a job's or an array's id stands for. */
    private List<Integer> named(String id) {
        return byId.getOrDefault(id, List.of());
    }

    private Stream<Target> targets(String id) {
        Target task = tasks.get(id);
        return task != null ? Stream.of(task) : named(id).stream().map(job -> new Target(job, Target.WHOLE));
    }

    /** What the task at a position of a job waits for under one condition. */
    private Stream<Target> targets(int job, int position, Condition condition) {
        if (condition.kind() == Kind.SINGLETON) {
            return byName.getOrDefault(namesake(job), List.of()).stream()
                    .filter(other -> other != job)
                    .map(other -> new Target(other, Target.WHOLE));
        }
        JobArray own = jobs.get(job).array();
        List<Integer> others = named(condition.job());
        return condition.kind() == Kind.CORRESPONDING
                        && own != null
                        && !others.isEmpty()
                        && jobs.get(others.get(0)).array() != null
                ? targets(condition.job() + "_" + own.index(position))
                : targets(condition.job());
    }

    /** All the parts of the heterogeneous job that this is one of; none for any other job. */
    public List<Integer> parts(int job) {
        return byWhole.isEmpty()
                ? List.of()
                : byWhole.getOrDefault(jobs.get(job).gates().terms().partOf(), List.of());
    }

    /** Whether one job's start can make another eligible. */
    public boolean anyWaitsForStart() {
        return anyWaitsForStart;
    }

    /** Whether some job waits for one task of another. */
    public boolean followsTasks() {
        return !tasks.isEmpty();
    }

    /** Whether a wait is counted from this job's start. */
    public boolean isTimed(int job) {
        return timed.get(job);
    }

    /** Whether some dependency or deadline falls due with nothing but time. */
    public boolean anyTimed() {
        return anyDeadline || !timed.isEmpty();
    }

    /** Whether each of the job's tasks has a dependency of its own, so that they start in any order. */
    public boolean taskByTask(int job) {
        return followsTasks()
                && jobs.get(job).taskCount() > 1
                && conditions(job).anyMatch(one -> one.kind() == Kind.CORRESPONDING);
    }

    private Stream<Condition> conditions(int job) {
        return jobs.get(job).gates().dependency().conditions().stream();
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

    private IntStream waiting(int job, Progress progress) {
        return IntStream.range(0, jobs.get(job).taskCount()).filter(position -> progress.waits(job, position));
    }

    /** Of a job that goes {@link #taskByTask}, the position of the one to start. */
    public int nextTask(int job, Progress progress) {
        return IntStream.concat(
                        waiting(job, progress).filter(position -> met(job, position, progress)), waiting(job, progress))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the dependency is met for more than so many of the job's waiting tasks. */
    public boolean metBeyond(int job, int count, Progress progress) {
        int before = predecessor(job);
        if (before >= 0 && progress.waitingTasks(before) + progress.runningTasks(before) > 0) {
            return false;
        }
        return taskByTask(job)
                ? waiting(job, progress)
                        .filter(position -> met(job, position, progress))
                        .skip(count)
                        .findAny()
                        .isPresent()
                : met(job, 0, progress);
    }

    private boolean met(int job, int position, Progress progress) {
        Predicate<Condition> holds = condition -> met(job, position, condition, progress);
        return jobs.get(job).gates().dependency().anyOf()
                ? conditions(job).anyMatch(holds)
                : conditions(job).allMatch(holds);
    }

    /** The jobs that one still waits for. */
    public List<Integer> awaited(int job, Progress progress) {
        int position = taskByTask(job) ? waiting(job, progress).findFirst().orElse(0) : 0;
        return conditions(job)
                .filter(condition -> condition.kind() != Kind.IMPOSSIBLE && !met(job, position, condition, progress))
                .flatMap(condition -> targets(job, position, condition)
                        .filter(other -> condition.delay() > 0 || !ended(other, progress)))
                .map(Target::job)
                .filter(other -> other != job)
                .distinct()
                .toList();
    }

    private boolean met(int job, int position, Condition condition, Progress progress) {
        List<Target> others = targets(job, position, condition).toList();
        Predicate<Target> ended = other -> ended(other, progress);
        Predicate<Target> failed = other -> failed(other, progress);
        boolean gone = cancelled.contains(condition.job())
                || (others.isEmpty() && cancelled.contains(parent(condition.job())));
        return switch (condition.kind()) {
            case STARTED ->
                others.stream()
                        .allMatch(
                                other -> !waits(other, progress) && due(other, condition, progress) <= progress.now());
            case ENDED -> others.stream().allMatch(ended);
            case SUCCEEDED, CORRESPONDING -> !gone && others.stream().allMatch(ended.and(failed.negate()));
            case FAILED ->
                others.isEmpty()
                        || (others.stream().allMatch(ended)
                                && (gone || others.stream().anyMatch(failed)));
            case IMPOSSIBLE -> false;
            case SINGLETON ->
                others.stream().allMatch(other -> other.job() < job ? ended.test(other) : !runs(other, progress));
        };
    }

    private boolean unstarted(Target other, Progress progress) {
        return other.position() == Target.WHOLE
                ? progress.waitingTasks(other.job()) > 0
                : progress.waits(other.job(), other.position());
    }

    private boolean givenUp(Target other, Progress progress) {
        return jobs.get(other.job()).latestStart() < progress.now() && unstarted(other, progress);
    }

    private boolean waits(Target other, Progress progress) {
        return unstarted(other, progress) && !givenUp(other, progress);
    }

    private static boolean runs(Target other, Progress progress) {
        return other.position() == Target.WHOLE
                ? progress.runningTasks(other.job()) > 0
                : progress.runs(other.job(), other.position());
    }

    private boolean ended(Target other, Progress progress) {
        return !waits(other, progress) && !runs(other, progress);
    }

    private boolean failed(Target other, Progress progress) {
        NodeSet failed = progress.history(other.job()).failed();
        return givenUp(other, progress)
                || (other.position() == Target.WHOLE ? !failed.isEmpty() : failed.contains(other.position()));
    }

    /** When a condition's delay is over, or {@link Times#NONE} if it has none or the other job has not started. */
    private long due(Target other, Condition condition, Progress progress) {
        Job.Running first = jobs.get(other.job()).running();
        long began = Math.max(progress.history(other.job()).began(), first == null ? Times.NONE : first.start());
        return condition.delay() == 0 || began == Times.NONE ? Times.NONE : began + condition.delay();
    }

    /** The next time at which a delay of a waiting job's is over, or it is given up. */
    public long nextChange(int job, Progress progress) {
        LongStream delays = conditions(job)
                .filter(one -> one.delay() > 0)
                .flatMapToLong(one -> targets(one.job()).mapToLong(other -> due(other, one, progress)));
        return LongStream.concat(delays, LongStream.of(jobs.get(job).latestStart() + 1))
                .filter(time -> time > progress.now())
                .reduce(Times.FOREVER, Math::min);
    }

    /** Whether any job is heterogeneous. */
    public boolean anyParts() {
        return !byWhole.isEmpty();
    }
}
