package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.Inputs;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

@PropertyDefaults(tries = 400, shrinking = ShrinkingMode.OFF)
class EnginePropertiesTest {
    @Property(seed = "1")
    void noCoreMemoryOrGpuIsBookedTwice(@ForAll long seed) {
        Run run = Fixtures.run(RandomSites.of(seed));
        assertNeverOverbooked(run.snapshot().cluster(), slots(run));
    }

    @Property(seed = "2")
    void everyJobGetsWhatItAskedForWhereAndWhenItMay(@ForAll long seed) {
        Run run = Fixtures.run(RandomSites.of(seed));
        Snapshot snapshot = run.snapshot();
        for (Plan.Slot slot : slots(run)) {
            Job job = run.tasks().job(slot.job());
            Request request = job.request();
            NodeSet nodes = slot.allocation().nodes();
            assertThat(slot.start())
                    .isGreaterThanOrEqualTo(job.submit())
                    .isGreaterThanOrEqualTo(job.gates().begin());
            assertThat(slot.end() - slot.start()).isBetween(0L, job.limit());
            assertThat(job.gates().held()).isFalse();
            assertThat(snapshot.reservations())
                    .noneMatch(other -> !other.name().equals(job.gates().reservation())
                            && other.overlaps(slot.start(), slot.end())
                            && other.nodes().intersects(nodes));
            assertThat(nodes.minus(snapshot.cluster().up().minus(request.excluded()))
                            .union(request.required().minus(nodes)))
                    .isEqualTo(NodeSet.EMPTY);
            assertThat(snapshot.partitionsOf(job))
                    .anyMatch(partition -> nodes.minus(partition.nodes()).isEmpty());
            assertThat(request.constraint().choices())
                    .anyMatch(choice -> nodes.stream()
                            .allMatch(node ->
                                    choice.test(snapshot.cluster().node(node).features())));
            assertThat(request.constraint().counts())
                    .allMatch(count -> nodes.stream()
                                    .filter(node -> count.kind()
                                            .test(snapshot.cluster().node(node).features()))
                                    .count()
                            >= count.nodes());
            assertThat(nodes.size()).isGreaterThanOrEqualTo(request.minNodes());
            assertThat(slot.allocation().total(Resource.CORES)).isGreaterThanOrEqualTo(request.cores());
            assertThat(slot.allocation().shares())
                    .allMatch(share ->
                            share.each().gpus() >= request.need().perNode().gpus()
                                    && share.each().memoryMb() >= request.need().memoryMb());
        }
    }

    @Property(seed = "3")
    void everyJobThatNothingBarsStartsInTheEnd(@ForAll long seed) {
        Run run = Fixtures.run(RandomSites.of(seed));
        assertThat(run.planAt(run.end() + Times.DAY).waiting())
                .extracting(Plan.Entry::reason)
                .isSubsetOf(
                        Reason.HELD,
                        Reason.DEPENDENCY,
                        Reason.RESERVATION,
                        Reason.NODES_DOWN,
                        Reason.NEVER_FITS,
                        Reason.QOS_LIMIT,
                        Reason.ASSOCIATION_LIMIT);
    }

    /** Each promise must still be free once every start of the pass has its resources, and be what it is without them. */
    @Property(seed = "4")
    void withinAPassNoBackfilledJobDelaysAPromise(@ForAll long seed) {
        Scenario scenario = Fixtures.with(RandomSites.of(seed), "resolution=1", "preemption=off");
        Run run = Fixtures.run(scenario);
        for (long time = 0; time < 4000; time += 400) {
            Plan plan = run.planAt(time);
            if (plan.wholeNodes()) {
                // Slurm's promises leave running jobs to the selector, which has not seen the starts that follow them.
                plan.slots()
                        .filter(slot -> slot.start() == plan.at())
                        .forEach(started -> assertThat(promisesAheadOf(plan, started))
                                .filteredOn(promise -> run.tasks()
                                                .job(promise.job())
                                                .partitions()
                                                .size()
                                        < 2)
                                .noneMatch(promise -> promise.start() < started.end()
                                        && promise.allocation()
                                                .nodes()
                                                .intersects(started.allocation().nodes())));
            } else {
                assertNeverOverbooked(
                        run.snapshot().cluster(),
                        Stream.concat(plan.running().stream(), plan.slots()).toList());
            }
        }
    }

    @Property(seed = "5")
    void aPromiseDoesNotDependOnTheJobsBehindIt(@ForAll long seed) {
        Scenario scenario = Fixtures.with(RandomSites.of(seed), "resolution=1", "preemption=off");
        Run run = new Simulator(scenario).run();
        List<Plan.Entry> queue = run.planAt(0).waiting().stream()
                .filter(entry -> run.tasks().job(entry.job()).partitions().size() < 2)
                .toList();
        Scenario single = scenario.withAll(scenario.base().jobs().stream()
                .filter(job -> job.partitions().size() > 1)
                .<Edit>map(job -> new JobEdit.Hold(job.id(), true))
                .toList());
        int kept = queue.size() / 2;
        Scenario shortened = single.withAll(queue.stream()
                .skip(kept)
                .<Edit>map(
                        entry -> new JobEdit.Hold(run.tasks().job(entry.job()).id(), true))
                .toList());
        assertThat(startsOf(shortened, queue.subList(0, kept))).isEqualTo(startsOf(single, queue.subList(0, kept)));
    }

    @Property(seed = "6")
    void aKeptPromiseIsNeverBroken(@ForAll long seed) {
        Run run = Fixtures.run(
                RandomSites.of(seed),
                "conservative",
                "reservation-depth=unlimited",
                "backfill-window=unlimited",
                "jobs-tested=unlimited",
                "array-promises=20",
                "enforce-limits=off");
        for (long time = 0; time < 4000; time += 500) {
            // Licences are not planned, so a job can lose its promise to them.
            run.planAt(time)
                    .promises()
                    .filter(promise ->
                            run.tasks().job(promise.job()).gates().licences().isEmpty())
                    .forEach(promise -> assertThat(run.start(promise.task()))
                            .as("%s of %s", promise, run.tasks().job(promise.job()))
                            .isBetween(0L, promise.start()));
        }
    }

    @Property(seed = "7")
    void theSameInputGivesTheSameRunAndPlans(@ForAll long seed) {
        Run first = Fixtures.run(RandomSites.of(seed), "load=30", "horizon=2h");
        Run second = Fixtures.run(RandomSites.of(seed), "load=30", "horizon=2h");
        assertThat(slots(second)).isEqualTo(slots(first));
        assertThat(second.planAt(1500)).isEqualTo(first.planAt(1500));
    }

    /** The original skips whatever cannot start a job; a replay that is listened to skips nothing. */
    @Property(seed = "8")
    void aReplayFromAnyCheckpointEqualsTheOriginal(@ForAll long seed) {
        Scenario scenario = seed % 3 == 0
                ? RandomSites.of(seed)
                : seed % 3 == 1 ? RandomSites.troubled(seed) : RandomSites.eccentric(seed);
        Epochs epochs = new Epochs(scenario, Schedulers::of);
        List<Plan.Slot> original = new ArrayList<>();
        EventLoop loop = new EventLoop(
                epochs,
                epochs.initial(),
                (task, end) -> original.add(task.until(end).slot()),
                false);
        loop.plan(PassListener.NONE);
        List<Plan.Slot> replayed = new ArrayList<>();
        EventLoop.Outcomes replay = (task, end) -> replayed.add(task.until(end).slot());
        new EventLoop(epochs, epochs.initial(), replay, false).plan(new PassListener() {});
        while (loop.nextEvent() != Times.FOREVER) {
            new EventLoop(epochs, loop.checkpoint(), replay, false).step(new PassListener() {});
            loop.step(PassListener.NONE);
        }
        assertThat(replayed).isEqualTo(original);
    }

    @Property(seed = "9")
    void surprisesOverbookNothingAndNoJobStartsOnANodeThatIsOut(@ForAll long seed) {
        Run run = Fixtures.run(RandomSites.troubled(seed));
        assertNeverOverbooked(run.snapshot().cluster(), slots(run));
        assertThat(slots(run))
                .noneMatch(slot -> run.snapshot().outages().stream()
                        .anyMatch(outage ->
                                outage.nodes().intersects(slot.allocation().nodes())
                                        && (outage.covers(slot.start())
                                                || (outage.kind() == Outage.Kind.FAILED
                                                        && slot.start() < outage.start()
                                                        && outage.start() < slot.end()))));
    }

    @Test
    void aJobMayPreemptOneThatAFaultHides() {
        Run run = Fixtures.run(RandomSites.eccentric(192));
        assertThat(run.snapshot().faults()).isNotEmpty();
        assertThat(slots(run)).isNotEmpty();
        assertNeverOverbooked(run.snapshot().cluster(), slots(run));
    }

    @Test
    void plansFromThinnedCheckpointsEqualThoseOfARunThatStoppedThere() {
        Scenario scenario = Fixtures.with(Inputs.open("sample:bluegene").scenario(), "load=80", "horizon=7d");
        Run whole = Fixtures.run(scenario);
        Simulator partial = new Simulator(scenario);
        for (long time = whole.begin(); time < whole.end(); time += 20_011) {
            assertThat(whole.planAt(time)).isEqualTo(partial.runUntil(time).planAt(time));
        }
    }

    private static List<Long> startsOf(Scenario scenario, List<Plan.Entry> jobs) {
        return new Simulator(scenario)
                .run().planAt(0).waiting().stream()
                        .filter(entry -> jobs.stream().anyMatch(other -> other.job() == entry.job()))
                        .filter(entry -> scenario.base()
                                .jobs()
                                .get(entry.job())
                                .gates()
                                .licences()
                                .isEmpty())
                        .map(Plan.Entry::start)
                        .toList();
    }

    private static List<Plan.Slot> promisesAheadOf(Plan plan, Plan.Slot started) {
        return plan.waiting().stream()
                .takeWhile(entry -> entry.job() != started.job())
                .filter(entry -> entry.slots().size() == 1 && entry.start() > plan.at() && entry.tasks() == 1)
                .map(entry -> entry.slots().get(0))
                .toList();
    }

    static List<Plan.Slot> slots(Run run) {
        return IntStream.range(0, run.tasks().count())
                .filter(task -> run.start(task) != Times.NONE)
                .mapToObj(task -> new Plan.Slot(
                        run.tasks().jobOf(task),
                        task,
                        run.start(task),
                        run.end(task),
                        run.allocation(task),
                        run.backfilled(task)))
                .toList();
    }

    private static void assertNeverOverbooked(Cluster cluster, List<Plan.Slot> slots) {
        for (Plan.Slot slot : slots) {
            List<Plan.Slot> together = slots.stream()
                    .filter(other -> other.start() <= slot.start() && slot.start() < other.end())
                    .toList();
            assertThat(slot.allocation().nodes().stream())
                    .as("nodes overbooked by %s", slot)
                    .isNotEmpty()
                    .noneMatch(node -> cluster.resources().kinds().stream()
                            .anyMatch(resource -> together.stream()
                                            .mapToLong(other ->
                                                    other.allocation().on(node).get(resource))
                                            .sum()
                                    > cluster.node(node).size().get(resource)));
        }
    }
}
