package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** The ways to bring a job's start forward. Each goes no further than the deadline needs. */
final class DeadlineRemedies {
    private static final int MOST_HELD = 6;
    private static final int MOST_CANCELLED = 200;

    /** Harshness is 0 for what only reorders the queue, 1 for what someone must agree to, and 2 for what loses work. */
    record Remedy(List<Edit> edits, int harshness, String caveat) {}

    private final Scenario scenario;
    private final Snapshot snapshot;
    private final Run before;
    private final DeadlineSearch goal;
    private final Job job;
    private final NodeSet reach;
    private final List<Plan.Entry> queue;

    /** A held job must be released, whatever else is done. */
    private final List<Edit> release;

    /** Several remedies come to try the same edits. */
    private final Map<List<Edit>, Boolean> verdicts = new ConcurrentHashMap<>();

    DeadlineRemedies(Scenario scenario, Run before, DeadlineSearch goal) {
        this.scenario = scenario;
        this.before = before;
        this.goal = goal;
        snapshot = scenario.edited();
        job = snapshot.jobs().get(DeadlineSearch.index(snapshot.jobs(), goal.job()));
        reach = reach(job);
        queue = before.planAt(before.begin()).waiting();
        release = job.gates().held() ? List.of(new JobEdit.Hold(goal.job(), false)) : List.of();
    }

    private NodeSet reach(Job one) {
        return NodeSet.unionOf(snapshot.partitionsOf(one).stream().map(Partition::nodes));
    }

    List<Supplier<Optional<Remedy>>> all() {
        List<Supplier<Optional<Remedy>>> remedies = new ArrayList<>(
                List.of(() -> attempt(0, ""), this::priority, this::limit, this::holdSeveral, this::cancel));
        ahead().stream().limit(MOST_HELD).forEach(hold -> remedies.add(() -> attempt(1, "until it has started", hold)));
        snapshot.cluster().partitions().stream()
                .filter(one -> !snapshot.partitionsOf(job).contains(one))
                .forEach(one -> remedies.add(() ->
                        attempt(1, "its owner needs access there", new JobEdit.Move(goal.job(), List.of(one.name())))));
        NodeSet drained = reach.minus(snapshot.cluster().up());
        if (!drained.isEmpty()) {
            Edit resume = new NodeEdit.Drain(snapshot.cluster().hostList(drained), false);
            remedies.add(() -> attempt(1, "they must be fit for use", resume));
        }
        long wanted = Math.min(Times.YEAR, Times.ceiling(goal.deadline() - snapshot.now() + 1, Times.DAY));
        long window = Catalogue.exportRanges(scenario.base().policy())
                .atLeast(Settings.WINDOW, wanted)
                .value();
        if (window > snapshot.policy().get(Settings.WINDOW)) {
            remedies.add(() -> attempt(1, "a change for every job", new PolicyEdit.Change(Settings.WINDOW.is(window))));
        }
        return !release.isEmpty() && works(List.of()) ? remedies.subList(0, 1) : remedies;
    }

    private List<Edit> released(List<Edit> edits) {
        return Stream.concat(release.stream(), edits.stream()).toList();
    }

    private boolean works(List<Edit> edits) {
        Boolean verdict = verdicts.get(edits);
        if (verdict == null) {
            verdict = DeadlineSearch.startsBy(scenario.withAll(released(edits)), goal.job(), goal.deadline());
            verdicts.put(List.copyOf(edits), verdict);
        }
        return verdict;
    }

    private Optional<Remedy> attempt(int harshness, String caveat, Edit... edits) {
        return Optional.of(List.of(edits)).filter(this::works).map(all -> new Remedy(released(all), harshness, caveat));
    }

    /** Above what any job can age to. */
    private Edit top() {
        long highest = queue.stream().mapToLong(Plan.Entry::priority).max().orElse(0)
                + snapshot.policy().get(MultifactorSettings.AGE_WEIGHT)
                + snapshot.policy().get(MultifactorSettings.SHARE_WEIGHT);
        boolean maui = MauiSettings.orders(snapshot.policy());
        long above = maui ? Math.max(highest, MauiSettings.SYSTEM_PRIORITY) + 1 : Math.min(0xFFFF_FFFDL, highest + 1);
        return new JobEdit.SetPriority(goal.job(), above);
    }

    /** Just above as few of the jobs ahead as will do. */
    private Optional<Remedy> priority() {
        Stream<Edit> above = queue.stream()
                .filter(entry ->
                        !MauiSettings.orders(snapshot.policy()) && entry.priority() >= Math.max(0, job.priority()))
                .map(entry -> entry.priority() + 1)
                .distinct()
                .sorted()
                .map(priority -> new JobEdit.SetPriority(goal.job(), priority));
        List<Edit> steps = Stream.concat(above, Stream.of(top())).toList();
        return fewest(steps.size(), count -> List.of(steps.get(count - 1)))
                .map(edits -> new Remedy(released(edits), 0, ""));
    }

    private Optional<Remedy> limit() {
        LongFunction<Edit> edit = limit -> new JobEdit.SetLimit(goal.job(), limit);
        long least = Math.max(Times.MINUTE, Times.floor(job.limit() / 10, Times.MINUTE));
        LongPredicate fits = limit -> works(List.of(edit.apply(limit)));
        if (least >= job.limit() || !fits.test(least)) {
            return Optional.empty();
        }
        long longest = Bisection.edge(least, job.limit(), Times.MINUTE, fits);
        return attempt(1, "it must finish in that time", edit.apply(longest));
    }

    /** Holds of the waiting jobs that take its nodes before it, the one that takes most first. */
    private List<Edit> ahead() {
        long start = DeadlineSearch.orNever(DeadlineSearch.start(before, goal.job()));
        return IntStream.range(0, snapshot.jobs().size())
                .filter(other -> before.start(before.tasks().first(other)) != Times.NONE
                        && before.start(before.tasks().first(other)) <= start)
                .mapToObj(snapshot.jobs()::get)
                .filter(other -> other.running() == null
                        && !AssumedFuture.isAssumed(other)
                        && !other.answersTo(goal.job())
                        && reach(other).intersects(reach))
                .sorted(Comparator.comparingDouble(
                        other -> -(double) other.request().cores() * other.limit() * other.taskCount()))
                .<Edit>map(other -> new JobEdit.Hold(other.id(), true))
                .toList();
    }

    private Optional<Remedy> holdSeveral() {
        List<Edit> holds = ahead();
        return fewest(Math.min(holds.size(), MOST_HELD), count -> holds.subList(0, count))
                .map(edits -> new Remedy(released(pruned(edits)), 1, "until it has started"));
    }

    /** Puts it first, and cancels the running jobs that have least work to lose. */
    private Optional<Remedy> cancel() {
        List<Edit> edits = new ArrayList<>(List.of(top()));
        snapshot.jobs().stream()
                .filter(other -> other.runsOn(reach))
                .sorted(Comparator.comparingDouble(this::workDone))
                .limit(MOST_CANCELLED)
                .forEach(other -> edits.add(new QueueEdit.Cancel(other.id())));
        return fewest(edits.size(), count -> edits.subList(0, count))
                .filter(found -> found.size() > 1)
                .map(this::pruned)
                .map(found -> {
                    double lost = found.stream()
                            .mapToDouble(edit ->
                                    edit instanceof QueueEdit.Cancel one ? workDone(snapshot.job(one.job())) : 0)
                            .sum();
                    String caveat = "loses " + Phrases.count(Math.round(lost / Times.HOUR), "core-hour") + " of work";
                    return new Remedy(released(found), 2, caveat);
                });
    }

    private double workDone(Job other) {
        Job.Running running = other.running();
        return running == null
                ? 0
                : (double) running.allocation().total(Resource.CORES) * (snapshot.now() - running.start());
    }

    /** Bisects for the lowest of some degrees, from 1, whose edits work. */
    private Optional<List<Edit>> fewest(int most, IntFunction<List<Edit>> degree) {
        if (most == 0 || !works(degree.apply(most))) {
            return Optional.empty();
        }
        return Optional.of(degree.apply((int) Bisection.edge(most, 0, 1, middle -> works(degree.apply((int) middle)))));
    }

    /** Without those that turn out not to be needed. */
    private List<Edit> pruned(List<Edit> edits) {
        List<Edit> kept = edits;
        for (Edit edit : edits) {
            List<Edit> without =
                    kept.stream().filter(other -> !other.equals(edit)).toList();
            kept = works(without) ? without : kept;
        }
        return kept;
    }
}
