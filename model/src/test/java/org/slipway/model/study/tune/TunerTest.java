package org.slipway.model.study.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.lesson.Generator;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.Tunable;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.Guards;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Sweep;
import org.slipway.model.study.Trials;
import org.slipway.model.workload.Job;

class TunerTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    private static final Scenario QUEUE = Fixtures.with(
            new Generator(16, 60, 0, Generator.Sizes.MIXED, 60, 1).generate().scenario(), "horizon=1d");
    private static final Scenario SLURM = QUEUE.with(new PolicyEdit.UsePreset(Slurm.PRESET));
    private static final Tuner.Goal MEAN_WAIT = Tuner.Goal.of(Metric.MEAN_WAIT);

    private static Tuning tune(Scenario site, Tuner.Goal goal) {
        return Tuner.tune(site, Past.NONE, goal, TRIALS, stage -> {});
    }

    @Test
    void poorSettingsAreMendedAndThenKept() {
        Scenario poor = Fixtures.with(SLURM, "bf_window=10", "bf_max_job_test=2");
        Tuning tuning = tune(poor, MEAN_WAIT);
        assertThat(tuning.settings())
                .extracting(value -> value.setting().key())
                .contains("backfill-window", "jobs-tested");
        assertThat(tuning.findings()).isEmpty();
        assertThat(tuning.after().get(Metric.MEAN_WAIT))
                .isLessThan(0.9 * tuning.before().get(Metric.MEAN_WAIT));

        Tuning again = tune(poor.withAll(tuning.edits()), MEAN_WAIT);
        assertThat(again.settings()).isEmpty();
        assertThat(again.sentence()).startsWith("Keep what you have");
        assertThat(again.before()).isEqualTo(tuning.after());
    }

    @Test
    void aGainAtTheCostOfTheLongestWaitsNeedsTheGuardsOff() {
        Scenario wideFirst = Fixtures.with(QUEUE, "queue-order=largest");
        List<Tunable> order = List.of(Tunable.of(Settings.ORDER, "smallest"));
        Tuning guarded = tune(wideFirst, new Tuner.Goal(Metric.MEAN_WAIT, true, order, List.of()));
        assertThat(guarded.settings()).isEmpty();
        assertThat(guarded.turnedDown())
                .singleElement()
                .satisfies(one -> assertThat(one.cause()).contains("the longest wait of"));
        assertThat(tune(wideFirst, new Tuner.Goal(Metric.MEAN_WAIT, false, order, List.of()))
                        .settings())
                .isEqualTo(order.get(0).values());
    }

    @Test
    void aLeadFromASweepLosesTheChangesThatGainNothing() {
        Scenario plain = Fixtures.with(QUEUE, "backfill=off");
        List<Setting.Value<?>> lead = List.of(Settings.BACKFILL.is(true), Settings.JOBS_TESTED.is(5000L));
        Tuning tuning = tune(
                plain, new Tuner.Goal(Metric.MEAN_WAIT, true, List.of(Tunable.of(Settings.DEPTH, "1")), List.of(lead)));
        assertThat(tuning.settings()).containsExactly(Settings.BACKFILL.is(true));
    }

    @Test
    void aLongHistoryIsConfirmedOnWeeksThatTheSearchDidNotSee(@TempDir Path folder) throws IOException {
        String trace = IntStream.range(0, 20)
                .mapToObj(job -> (job + 1) + " " + job * 302_400L + " 0 60 1 -1 -1 1 60 -1 1 1 1 -1 1 -1 -1 -1\n")
                .collect(Collectors.joining("", "; MaxProcs: 4\n", ""));
        Scenario replay = Inputs.open(
                        Files.writeString(folder.resolve("weeks.swf"), trace).toString())
                .scenario();
        Draws draws = new Draws(replay, Past.NONE);
        assertThat(draws.searched()).containsExactly(0, 2, 4, 6, 8);
        assertThat(draws.unseen()).containsExactly(1, 3, 5, 7, 9);
        assertThat(draws.draw(replay, 3).edited().jobs())
                .extracting(Job::id, Job::submit)
                .containsExactly(tuple("7", 0L), tuple("8", 302_400L));
    }

    @Test
    void aPassThatTheControllerCannotAffordBreaksAGuard() {
        Scenario slow = Fixtures.with(SLURM, "test-cost=1000000", "bf_max_job_test=20");
        Guards guards = new Guards(slow);
        assertThat(guards.atOnce(Fixtures.with(slow, "bf_max_job_test=25"))).isEmpty();
        assertThat(guards.atOnce(Fixtures.with(slow, "bf_max_job_test=500")))
                .containsExactly("a backfill pass would take about 1m, and has 30s");
    }

    @Test
    void aSweepMarksTheCurrentPointAndCrownsNoWindowThatStarvesJobs() {
        Sweep sweep = new Sweep(SLURM, List.of(Sweep.Axis.parse("backfill-window=15m,1d")));
        List<Sweep.Point> points = sweep.run(0, 1, sweep.future(AssumedFuture.Kind.KNOWN, Past.NONE), TRIALS);
        assertThat(points.get(0).get(Metric.MEAN_WAIT)).isLessThan(points.get(1).get(Metric.MEAN_WAIT));
        assertThat(points.get(0).faults()).anyMatch(fault -> fault.contains("window is shorter"));
        assertThat(points).extracting(point -> sweep.isCurrent(point.number())).containsExactly(false, true);
        assertThat(Sweep.front(points, Metric.MEAN_WAIT, Metric.P95_WAIT)).containsExactly(points.get(1));
    }

    @Test
    void aCountCannotBeTunedFor() {
        assertThatThrownBy(() -> Tuner.Goal.of(Metric.BACKFILLED)).hasMessageContaining("neither better nor worse");
    }
}
