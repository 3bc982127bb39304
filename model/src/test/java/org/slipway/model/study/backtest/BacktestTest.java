package org.slipway.model.study.backtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.lesson.Generator;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

class BacktestTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    private static final int JOBS = 700;

    /** Jobs whose recorded waits are those of a policy that the forecasts are not told. */
    private static final Run REAL = Trials.finish(Fixtures.with(
            new Generator(16, JOBS, 85, Generator.Sizes.MIXED, 60, 3).generate().scenario(), "queue-order=shortest"));

    private static final Snapshot SITE = REAL.scenario().base();
    private static final Past RECORD = new Past(
            List.of(),
            IntStream.range(0, JOBS)
                    .mapToObj(job -> REAL.start(job) - SITE.jobs().get(job).submit())
                    .toList());
    private static final Backtest BACKTEST = Backtest.of(SITE, RECORD, TRIALS);

    @Test
    void rangesCoverMostStartsAndTheMedianBeatsGuessingNoWait() {
        assertThat(BACKTEST.entries())
                .hasSize(JOBS)
                .allSatisfy(entry -> assertThat(List.of(entry.at(), entry.p10(), entry.p50(), entry.p90()))
                        .isSorted());
        assertThat(BACKTEST.coverage()).isBetween(0.7, 0.95);
        assertThat(BACKTEST.logError()).isLessThan(0.7 * BACKTEST.logErrorOfNoWait());
    }

    @Test
    void nothingAfterAnInstantChangesAForecastBeforeIt() {
        long instant = SITE.jobs().get(530).submit();
        Random dice = new Random(1);
        List<Job> jobs = new ArrayList<>();
        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < JOBS - 50; i++) {
            Job job = SITE.jobs().get(i);
            long from = Math.max(instant, job.submit());
            long start = REAL.start(i) >= instant ? from + dice.nextInt(90_000) : REAL.start(i);
            long end = REAL.end(i) >= instant ? Math.max(instant, start) + 1 + dice.nextInt(90_000) : REAL.end(i);
            Job ran = job.withRunTime(end - start);
            jobs.add(job.submit() > instant ? ran.withLimit(100_000).withRequest(Request.cores(900)) : ran);
            waits.add(start - job.submit());
        }
        Backtest other = Backtest.of(
                SITE.withJobs(jobs), new Past(List.of(), waits), new Trials(1, share -> {}, new RunCache()));
        assertThat(foretold(other, entry -> entry.at() <= instant))
                .hasSizeGreaterThan(530)
                .isEqualTo(foretold(BACKTEST, entry -> entry.at() <= instant));
        assertThat(foretold(other, entry -> entry.at() > instant))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(foretold(BACKTEST, entry -> entry.at() > instant + Times.DAY));
    }

    private static List<List<Long>> foretold(Backtest backtest, Predicate<Backtest.Entry> chosen) {
        return backtest.entries().stream()
                .filter(chosen)
                .map(entry -> List.of(entry.at(), entry.p10(), entry.p50(), entry.p90()))
                .toList();
    }

    @Test
    void aSnapshotLearnsThatItsSiteKeepsJobsWaitingLongerThanThePlanSays() {
        Scenario site = Fixtures.scenario("""
    'policy': {'preset': 'easy', 'load': '1'}, 'nodes': [{'names': 'n1'}],
    'jobs': [{'id': '1', 'nodes': 1, 'limit': '10m', 'running': {'on': 'n1'}}, {'id': '2', 'nodes': 1, 'limit': '10m'},
             {'id': '3', 'nodes': 1, 'limit': '10m', 'begin': '+2d'}]""");
        Job usual = site.base().job("2").withRunTime(5 * Times.MINUTE);
        List<Job> ended = IntStream.range(0, 600)
                .mapToObj(i -> usual.arrivingAs("old" + i, site.base().now() - (601 - i) * 6 * Times.HOUR))
                .toList();
        Past past = new Past(ended, List.of(), Collections.nCopies(600, 5 * Times.HOUR));

        Forecast forecast = LearnedForecast.of(site, past, 0, 3, TRIALS);
        assertThat(forecast.entries())
                .extracting(Forecast.Entry::id, Forecast.Entry::learned)
                .containsExactly(tuple("2", true), tuple("3", false));
        assertThat(forecast.entries().get(0).p50() - site.base().now()).isCloseTo(5 * Times.HOUR, withinPercentage(5));
        assertThat(forecast.sentence()).contains("covered 100%", "For 1 job");

        Forecast edited = LearnedForecast.of(site.with(new JobEdit.SetPriority("2", 9)), past, 0, 3, TRIALS);
        assertThat(edited.entries()).noneMatch(Forecast.Entry::learned);
        assertThat(edited.sentence()).endsWith("not calibrated, as the history knows nothing of the edits.");
    }

    /** Of jobs of one core that come every ten minutes, and run for an hour. */
    private static Past steady(int jobs, IntToLongFunction wait) {
        Job usual = SITE.jobs()
                .get(0)
                .withRequest(Request.cores(1))
                .withLimit(Times.HOUR)
                .withRunTime(Times.HOUR);
        return new Past(
                IntStream.range(0, jobs)
                        .mapToObj(i -> usual.arrivingAs("old" + i, SITE.now() - (jobs - i) * 600L))
                        .toList(),
                List.of(),
                IntStream.range(0, jobs).mapToObj(wait::applyAsLong).toList());
    }

    @Test
    void aMedianThatDoesWorseThanGuessingNoWaitGivesWayToThat() {
        // The first fit learns from a jam that then clears.
        Backtest backtest = Backtest.of(SITE, steady(400, i -> i < 190 ? Times.HOUR : 0), TRIALS);

        assertThat(backtest.entries().get(205).p50())
                .isGreaterThan(backtest.entries().get(205).at());
        assertThat(backtest.entries().subList(300, 400)).allMatch(entry -> entry.p50() == entry.at());
    }

    @Test
    void jobsThatOutwaitTheirRangesWidenTheNextBeforeTheyStart() {
        Backtest backtest = Backtest.of(SITE, steady(400, i -> i < 250 ? 0 : 10 * Times.DAY), TRIALS);

        Backtest.Entry last = backtest.entries().get(399);
        assertThat(last.p90() - last.at()).isGreaterThan(10 * Times.HOUR);
        assertThat(backtest.sentence()).endsWith("The history is too short for these ranges to be trusted.");
        assertThat(BACKTEST.sentence()).doesNotContain("too short");
    }

    @Test
    void aForecastSaysWhenItsHistoryIsTooShortToTrust() {
        Past past = steady(600, i -> i < 330 ? 0 : 10 * Times.DAY);

        assertThat(LearnedForecast.of(Scenario.of(SITE.withJobs(List.of())), past, 0, 1, TRIALS)
                        .learning())
                .endsWith("The history is too short for these ranges to be trusted.");
    }

    @Test
    void withNoRecordedStartsThereIsNothingToTest() {
        assertThatThrownBy(() -> Backtest.of(SITE, Past.NONE, TRIALS)).hasMessageContaining("needs a history");
    }
}
