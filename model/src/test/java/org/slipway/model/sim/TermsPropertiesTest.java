package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.explain.why.Why;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Terms;

/** Random sites with grace, suspension, heterogeneous jobs, deadlines, single-task dependencies and a slow pace. */
@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class TermsPropertiesTest {
    private static final List<String> SETTINGS = List.of(
            "preempt-exempt-time=300",
            "preempt-youngest=on",
            "reclaim-licences=on",
            "requeue-delay=121",
            "part-order=max",
            "parts-at-once=on",
            "stop-at-limits=on",
            "main-starts=1",
            "main-per-partition=2",
            "main-gap=20",
            "batch-delay=45",
            "defer=on",
            "complete-wait=40",
            "completing-time=25",
            "wait-locally=on",
            "time-slice=120");

    static Scenario site(long seed) {
        Random random = new Random(seed);
        Snapshot plain = RandomSites.of(seed).base();
        Yielding.Mode mode = plain.cluster().torus() != null
                ? Yielding.Mode.CANCEL
                : Yielding.Mode.values()[random.nextInt(Yielding.Mode.values().length)];
        Yielding yielding = new Yielding(mode, random.nextInt(2) * 200L, false, Times.NONE);
        List<Partition> partitions = plain.cluster().partitions().stream()
                .map(one -> new Partition(
                        one.name(),
                        one.nodes(),
                        one.tier(),
                        one.priorityFactor(),
                        one.maxTime(),
                        one.maxNodes(),
                        true,
                        "",
                        yielding,
                        one.sharing()))
                .toList();
        List<Job> jobs = new ArrayList<>(plain.jobs());
        for (int i = 1; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            Job before = jobs.get(i - 1);
            int kind = random.nextInt(10);
            if (kind == 0
                    && job.array() == null
                    && before.array() == null
                    && before.gates().terms().equals(Terms.USUAL)) {
                Gates part = Gates.OPEN.on(new Terms(Times.FOREVER, before.id(), true));
                jobs.set(i - 1, before.withGates(part));
                jobs.set(i, job.withGates(part).submittedAt(before.submit()));
            } else if (kind == 1) {
                jobs.set(i, job.withGates(job.gates().on(new Terms(job.submit() + random.nextInt(6000), "", false))));
            } else if (kind == 2) {
                String form = List.of("aftercorr:%s", "afterok:%s_2", "after:%s+5", "afternotok:%s")
                        .get(random.nextInt(4));
                jobs.set(
                        i,
                        job.withGates(new Gates(
                                false, Times.NONE, Dependency.parse(form.formatted(before.id())), Map.of(), "")));
            }
        }
        Stream<String> always =
                random.nextBoolean() ? Stream.of("slurm", "preemption=requeue") : Stream.of("preemption=requeue");
        return Fixtures.with(
                Scenario.of(
                        plain.withCluster(plain.cluster().with(plain.cluster().nodes(), partitions))
                                .withJobs(jobs)),
                Stream.concat(always, SETTINGS.stream().filter(setting -> random.nextInt(3) == 0))
                        .toArray(String[]::new));
    }

    @Property(seed = "1")
    void theSlowTwinAgrees(@ForAll long seed) {
        Verifier verifier = new Verifier(site(seed));
        while (!verifier.done(Times.DAY)) {
            verifier.step();
        }
        assertThat(verifier.difference()).isEmpty();
    }

    @Property(seed = "2")
    void aRunEndsWithItsPartsTogetherAndItsDeadlinesKept(@ForAll long seed) {
        Scenario site = site(seed);
        Run run = new Simulator(site).runUntil(30 * Times.DAY);
        assertThat(run.end()).isLessThan(20 * Times.DAY);
        // A part that outlives the other can be requeued alone.
        Run calm = Fixtures.run(site, "preemption=off");
        for (int task = 1; task < run.tasks().count(); task++) {
            Job job = run.tasks().recordOf(task);
            assertThat(run.start(task)).isLessThanOrEqualTo(job.latestStart());
            String whole = job.gates().terms().partOf();
            if (!whole.isEmpty()
                    && !whole.equals(job.id())
                    && !Settings.keepsPromises(site.edited().policy())) {
                assertThat(calm.start(task)).isEqualTo(calm.start(task - 1));
            }
        }
    }

    @Property(seed = "3", tries = 60)
    void aPlanFromACheckpointIsThatOfARunThatStoppedThere(@ForAll long seed) {
        Run whole = Fixtures.run(site(seed));
        Simulator partial = new Simulator(site(seed));
        for (long time = 1; time < Math.min(whole.end(), 9000); time += 701) {
            Plan plan = whole.planAt(time);
            assertThat(plan).isEqualTo(partial.runUntil(time).planAt(time));
            plan.waiting()
                    .forEach(entry -> Why.of(whole, plan, entry.job())
                            .ifPresent(why -> assertThat(why.sentence()).endsWith(".")));
        }
    }
}
