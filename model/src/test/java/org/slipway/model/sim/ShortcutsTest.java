package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.SavedState;
import org.slipway.model.sched.Setbacks;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.schedulers.slurm.Foresight;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;

/** Each way of running less gives what the whole run does. */
@PropertyDefaults(tries = 120, shrinking = ShrinkingMode.OFF)
class ShortcutsTest {
    @Property(seed = "1")
    void skippingChainsMovesNoStart(@ForAll long seed) {
        Random random = new Random(seed);
        Scenario site = chained(random.nextBoolean() ? RandomSites.of(seed) : RandomSites.eccentric(seed), random);
        Scenario scenario = TimedEditPropertiesTest.edited(site, random, random.nextInt(3));
        Run run = Fixtures.run(scenario);
        Epochs epochs = new Epochs(scenario, Schedulers::of);
        Columns whole = new Columns(epochs.tasks.count());
        EventLoop loop = new EventLoop(epochs, epochs.initial(), whole::record, false);
        loop.state().running().forEach(task -> whole.record(task, 0));
        loop.plan(PassListener.NONE);
        while (loop.nextEvent() != Times.FOREVER) {
            loop.step(PassListener.NONE);
            Checkpoint kept = run.checkpoints.get(loop.state().now());
            if (kept != null) {
                SavedState state = loop.checkpoint().state();
                assertThat(new HashSet<>(kept.state().queue())).isEqualTo(new HashSet<>(state.queue()));
                for (SavedState.Queued queued : state.queue()) {
                    assertThat(unaged(kept.state(), queued.job())).isEqualTo(unaged(state, queued.job()));
                }
            }
        }
        assertThat(run.columns.starts).isEqualTo(whole.starts);

        Probe probe = new Probe(scenario);
        while (!probe.finished()) {
            probe.stepBy(Times.FOREVER);
        }
        assertThat(IntStream.range(0, whole.starts.length)
                        .mapToLong(probe::start)
                        .toArray())
                .isEqualTo(whole.starts);
    }

    private static long unaged(SavedState state, int job) {
        Setbacks.Setback setback = state.setbacks().get(job);
        return setback == null ? 0 : setback.unaged();
    }

    @Property(seed = "2")
    void slurmIsUnawareOfAReservationBeyondItsWindow(@ForAll long seed) {
        Random random = new Random(seed);
        Scenario site = RandomSites.of(seed);
        Snapshot base = site.base()
                .withReservations(random.nextBoolean() ? List.of() : site.base().reservations());
        Scenario scenario = Scenario.of(base)
                .with(new PolicyEdit.UsePreset(Slurm.PRESET))
                .with(new PolicyEdit.Change(Settings.WINDOW.is(60L * (1 + random.nextInt(40)))));
        Run before = Fixtures.run(scenario);
        long start = 3000 + random.nextInt(6000);
        Scenario reserved = scenario.with(new ReservationEdit.Reserve("down", start, start + 900, "n[0-2]", true));

        long alikeUntil = Foresight.unawareUntil(scenario, before.tasks().jobs(), start);

        assertThat(EnginePropertiesTest.slots(new Simulator(reserved, before, alikeUntil).finish()))
                .isEqualTo(EnginePropertiesTest.slots(Fixtures.run(reserved)));
    }

    @Example
    void campusIsUnawareOfNextWeekForDays() {
        Scenario campus = Inputs.open("sample:campus").scenario();
        long now = campus.edited().now();

        // Its window is two days, its longest job 16 hours, and its resolution five minutes.
        assertThat(Foresight.unawareUntil(campus, campus.edited().jobs(), now + 7 * Times.DAY))
                .isEqualTo(now + 5 * Times.DAY - 16 * Times.HOUR - 10 * Times.MINUTE);
    }

    /** Most jobs are there from the start, and wait for one of the few before them. */
    private static Scenario chained(Scenario site, Random random) {
        List<Job> jobs = new ArrayList<>(site.base().jobs());
        for (int i = 1; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            if (job.running() == null && random.nextInt(4) > 0) {
                String kind = List.of("afterok:", "afterany:", "afterany:", "afternotok:")
                        .get(random.nextInt(4));
                Dependency link = Dependency.parse(
                        kind + jobs.get(Math.max(0, i - 1 - random.nextInt(3))).id());
                Gates gates = job.gates();
                jobs.set(
                        i,
                        job.submittedAt(0)
                                .withGates(new Gates(
                                        gates.held(), gates.begin(), link, gates.licences(), gates.reservation())));
            }
        }
        return Scenario.of(site.base().withJobs(jobs));
    }
}
