package org.slipway.model.explain.why;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Words;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;

/** Why the run starts a task at another time than the plan shows. It says only what the run has, and guesses nothing. */
final class StartGap {
    private final Run run;
    private final Plan plan;
    private final Why why;
    private final Words words;
    private final int task;
    private final long promise;
    private final long start;
    /** When the plan has each running task end. */
    private final Map<Integer, Long> booked = new HashMap<>();

    StartGap(Run run, Plan plan, Why why, int task, long promise) {
        this.run = run;
        this.plan = plan;
        this.why = why;
        this.task = task;
        this.promise = promise;
        words = new Words(run);
        start = run.start(task);
        plan.running().forEach(slot -> booked.put(slot.task(), slot.end()));
    }

    /** {@code slot} is what is kept for it. */
    String sentence(Optional<Plan.Slot> slot) {
        long gap = Math.abs(start - promise);
        if (gap < Times.MINUTE) {
            return "";
        }
        String cause = slot.isEmpty()
                ? "nothing is kept for it at the time shown"
                : start < promise ? sooner() : later(slot.get());
        return "It starts " + Durations.brief(gap) + (start < promise ? " sooner" : " later") + " than promised: "
                + cause + ".";
    }

    private String sooner() {
        Set<Integer> inTheWay = why.obstacles().stream().map(Why.Obstacle::job).collect(Collectors.toSet());
        IntPredicate early = other -> run.end(other) <= start
                && run.end(other) - run.start(other)
                        < run.tasks().recordOf(other).limit()
                && !endsAsBooked(other);
        List<Integer> named = jobs(other -> inTheWay.contains(run.tasks().jobOf(other)) && early.test(other));
        if (!named.isEmpty()) {
            return "the promise counts on time limits, and "
                    + words.jobs(named, "ends before its limit", "end before theirs");
        }
        Allocation own = run.allocation(task);
        List<Integer> there =
                jobs(other -> run.end(other) <= start && run.allocation(other).meets(own) && early.test(other));
        if (!there.isEmpty()) {
            return "it gets nodes on which " + words.jobs(there, "ends before its limit", "end before their limits");
        }
        if (promise - start <= run.snapshot().policy().get(Settings.RESOLUTION)) {
            return "the plan rounds its times";
        }
        List<Integer> beside = jobs(other -> run.start(other) <= start
                && run.end(other) > start
                && run.allocation(other).meets(own));
        return plan.wholeNodes() && !beside.isEmpty()
                ? "the plan keeps whole nodes for each promise, and it starts beside " + words.jobs(beside)
                : "each pass plans afresh, and a later one finds it an earlier place";
    }

    /** A running task's limit may have been moved, as by a notice of preemption. */
    private boolean endsAsBooked(int other) {
        return run.start(other) <= plan.at() && booked.getOrDefault(other, Times.FOREVER) <= run.end(other);
    }

    /** All that the run shows on the promised nodes, since one cause seldom accounts for the whole delay. */
    private String later(Plan.Slot slot) {
        if (Words.keptFromNow(why.diagnosis().reason())) {
            return "its nodes are kept for it, but it cannot take them yet";
        }
        List<String> causes = new ArrayList<>();
        why.diagnosis().crossed().stream()
                .findFirst()
                .ifPresent(one -> causes.add("the promise runs into the reservation " + one.reservation()));
        NodeSet out = slot.nodes().minus(run.clusterAt(promise).up());
        if (!out.isEmpty()) {
            causes.add(words.nodes(out) + " will be out of service by then");
        }
        IntPredicate there = other -> run.start(other) < start
                && run.end(other) > promise
                && run.allocation(other).meets(slot.allocation());
        IntPredicate arrives = other -> run.tasks().recordOf(other).submit() > plan.at();
        add(
                causes,
                there.and(other -> booked.getOrDefault(other, Times.FOREVER) < run.end(other)),
                "runs past its limit on its nodes",
                "run past their limits on its nodes");
        add(
                causes,
                there.and(arrives),
                "arrives later and is given some of its nodes first",
                "arrive later and are given some of its nodes first");
        add(
                causes,
                there.and(arrives.negate()).and(other -> run.start(other) > plan.at()),
                "is in the queue now, and has some of its nodes in between",
                "are in the queue now, and have some of its nodes in between");
        if (!causes.isEmpty()) {
            return String.join("; ", causes);
        }
        return start - promise <= run.snapshot().policy().get(Settings.RESOLUTION) + Times.MINUTE
                ? "the plan rounds its times, and a job starts only at a pass"
                : "each pass plans afresh, and a later one does not keep this promise";
    }

    private void add(List<String> causes, IntPredicate test, String ofOne, String ofSeveral) {
        List<Integer> jobs = jobs(test);
        if (!jobs.isEmpty()) {
            causes.add(words.jobs(jobs, ofOne, ofSeveral));
        }
    }

    /** Those with a task that runs after the plan's time and passes a test. */
    private List<Integer> jobs(IntPredicate test) {
        return IntStream.range(0, run.tasks().count())
                .filter(other -> other != task && run.start(other) != Times.NONE && run.end(other) > plan.at())
                .filter(test)
                .map(run.tasks()::jobOf)
                .distinct()
                .boxed()
                .toList();
    }
}
