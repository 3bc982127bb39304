package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

class RunCacheTest {
    private static final Scenario SITE = Inputs.open("sample:backfill").scenario();

    private final RunCache runs = new RunCache();

    private static Scenario limited(long minutes) {
        return SITE.with(new JobEdit.SetLimit("104", 60 * minutes));
    }

    @Test
    void equalEditsOfTheSameSnapshotShareARun() {
        assertThat(runs.of(limited(5))).isSameAs(runs.of(limited(5))).isNotSameAs(runs.of(limited(6)));
        assertThat(runs.of(limited(5).baseline())).isSameAs(runs.of(SITE));
        assertThat(runs.made()).isEqualTo(3);
        assertThat(runs.of(Inputs.open("sample:backfill").scenario())).isNotSameAs(runs.of(SITE));
    }

    @Test
    void aLateEditTakesUpTheCachedRunJustBeforeIt() {
        Run whole = runs.of(SITE).runUntil(Times.FOREVER);
        long late = whole.end() - 1;

        assertThat(runs.of(SITE.with(new Edit.At(late, new JobEdit.Hold("104", true))))
                        .reached())
                .isEqualTo(late - 1);
        assertThat(runs.of(SITE.with(new JobEdit.Hold("104", true))).reached())
                .isLessThan(whole.begin() + Times.DAY / 2);
    }

    @Test
    void aRealisedScenarioIsLikeNoOther() {
        Scenario drawn = SITE.realised(SITE.edited().jobs().subList(0, 2));
        assertThat(runs.of(SITE).run().tasks().count()).isEqualTo(20);
        assertThat(runs.of(drawn).run().tasks().count()).isEqualTo(2);
        assertThat(runs.of(SITE.realised(SITE.edited().jobs().subList(0, 3)))
                        .run()
                        .tasks()
                        .count())
                .isEqualTo(3);
        assertThat(runs.of(drawn)).isSameAs(runs.of(drawn));
    }

    @Test
    void aWatchedRunServesAllAndAPlainOneServesNoWatcher() {
        List<Watcher.Maker> both = List.of(IdleMeter::new, run -> new RunSlips(run, true));
        SharedRun watched = runs.watchedBy(IdleMeter.class, SITE, both);
        assertThat(runs.watchedBy(RunSlips.class, SITE, both)).isSameAs(watched);
        assertThat(runs.of(SITE)).isSameAs(watched);
        Run plain = runs.of(limited(5)).runUntil(Times.FOREVER);
        assertThat(runs.watchedBy(IdleMeter.class, limited(5), both).finished()).isFalse();
        assertThat(runs.of(limited(5)).run()).isSameAs(plain);
        assertThat(runs.made()).isEqualTo(3);
    }

    @Test
    void theOldestRunsGoWhenThereIsNoRoom() {
        runs.of(SITE).runUntil(Times.FOREVER);
        RunCache small = new RunCache(runs.of(SITE).bytes() * 5 / 2);
        List.of(1, 2, 3, 4, 3).forEach(minutes -> small.of(limited(minutes)).runUntil(Times.FOREVER));
        assertThat(small.made()).isEqualTo(4);
        assertThat(small.of(limited(1)).finished()).isFalse();
    }

    @Test
    void runsThatWereOnlyBegunDoNotPushOutAFinishedOne() {
        runs.of(SITE).runUntil(Times.FOREVER);
        SharedRun first = runs.of(limited(1));
        for (int minutes = 2; minutes < 100; minutes++) {
            runs.of(limited(minutes));
        }
        assertThat(runs.of(SITE).finished()).isTrue();
        assertThat(runs.of(limited(1))).isNotSameAs(first);
        runs.keepOnly(RandomSites.of(1).base());
        assertThat(runs.of(SITE).finished()).isFalse();
    }

    @Test
    void aRunThatFailedIsOfNoUseAndIsMadeAgain() {
        SharedRun broken = runs.of(SITE, List.of(run -> new WatchersTest.Log(0, -1) {
            @Override
            public void ended(Plan.Slot slot, long at) {
                throw new IllegalStateException("planted");
            }
        }));
        assertThatThrownBy(() -> broken.runUntil(Times.FOREVER)).hasMessage("planted");
        assertThatThrownBy(broken::run).hasMessage("planted");
        assertThat(runs.of(SITE).runUntil(Times.FOREVER).finished()).isTrue();
    }

    @Test
    void threadsThatWantTheSameScenarioMakeItOnce() {
        for (int seed = 0; seed < 40; seed++) {
            Scenario scenario = RandomSites.eccentric(seed);
            Run alone = new Simulator(scenario).finish();
            long middle = (alone.begin() + alone.end()) / 2;
            List<List<Object>> seen = new Trials(4, share -> {}, new RunCache())
                    .map(Collections.nCopies(4, scenario), one -> {
                        SharedRun run = runs.of(one);
                        return List.of(run.runUntil(middle).planAt(middle), Metrics.of(run.runUntil(Times.FOREVER)));
                    });
            assertThat(seen).containsOnly(List.of(alone.planAt(middle), Metrics.of(alone)));
        }
        assertThat(runs.made()).isEqualTo(40);
    }

    @Test
    void theDoctorTakesTheCachedRunFurther() {
        Scenario faulty = Inputs.open("sample:slipping-reservation").scenario();
        Run run = runs.of(faulty).run();
        assertThat(Doctor.examine(run, run.planAt(run.begin()), List.of(), runs))
                .isNotEmpty();
        assertThat(runs.of(faulty).reached()).isGreaterThan(run.reached());
        assertThat(runs.made()).isEqualTo(1);
    }
}
