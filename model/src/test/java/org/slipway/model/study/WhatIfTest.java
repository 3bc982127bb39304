package org.slipway.model.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.report.Rows;
import org.slipway.model.report.SweepFolder;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class WhatIfTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    private static final Scenario SITE = Fixtures.scenario("""
    'policy': {'preset': 'easy'}, 'nodes': [{'names': 'n[1-2]'}],
    'jobs': [{'id': '1', 'nodes': 1, 'limit': '2h', 'user': 'ada'},
             {'id': '2', 'nodes': 2, 'limit': '1h', 'user': 'ben'},
             {'id': '3', 'nodes': 2, 'limit': '3h', 'user': 'cy'}]""");

    @TempDir
    Path folder;

    @Test
    void aComparisonNamesWinnersAndLosers() {
        Comparison comparison = Comparison.of(SITE, SITE.with(new JobEdit.SetPriority("3", 9)), Past.NONE, TRIALS);
        assertThat(comparison.parties(Comparison.By.USER))
                .extracting(party -> party.name() + (party.after() - party.before()) / Times.HOUR)
                .containsExactly("ada3", "ben3", "cy-3");
        assertThat(comparison.effects().lost() - comparison.effects().gained()).isEqualTo(3 * Times.HOUR);
    }

    @Test
    void aReplayIsFirstSetBesideTheRecordedWaits() {
        Comparison comparison =
                Comparison.of(SITE, SITE, new Past(List.of(), List.of(0L, 2 * Times.HOUR, 7 * Times.HOUR)), TRIALS);
        assertThat(comparison.fidelity().orElseThrow())
                .extracting(
                        Fidelity::jobs,
                        Fidelity::recordedMean,
                        Fidelity::replayedMean,
                        Fidelity::medianError,
                        Fidelity::close)
                .containsExactly(3, 3 * Times.HOUR, 6000L, 0L, 2.0 / 3);
        Rows users = Tables.winners(comparison, Comparison.By.USER, Optional.empty());
        assertThat(users.columns()).endsWith("replayError");
        assertThat(users.separated(',').lines().map(line -> line.replaceAll(",.*,", " ")))
                .contains("ada 0", "cy -14400");
    }

    @Test
    void theCheapestSlotDelaysNobody() {
        Answer answer =
                new SlotSearch("n2", 2 * Times.HOUR, Times.HOUR, 5 * Times.HOUR, Times.HOUR).answer(SITE, TRIALS);
        assertThat(answer.proposals().get(0).start()).isZero();
        assertThat(answer.proposals().get(0).effects().later()).isZero();
        assertThat(answer.summary()).contains("2 start later, by 2h in all");
    }

    @Test
    void slotsFaceTheArrivalsOfTheHistory() {
        Job wide = SITE.base().job("3").withRunTime(3 * Times.HOUR);
        Past past = new Past(
                Stream.of(-170, -158, -20)
                        .map(hour -> wide.arrivingAs("old" + hour, hour * Times.HOUR))
                        .toList(),
                List.of());
        SlotSearch search = new SlotSearch("n2", 11 * Times.HOUR, Times.HOUR, Times.DAY, Times.DAY);
        assertThat(search.answer(SITE, TRIALS).summary())
                .contains("The effect is unknown")
                .doesNotContain("No start moves", "cheapest");
        Answer answer = search.answer(SITE, search.future(AssumedFuture.Kind.BUSY, SITE, past), TRIALS);
        assertThat(answer.proposals().get(0).effects().lost()).isEqualTo(2 * Times.HOUR);
    }

    @Test
    void everyProposalMeetsTheDeadlineAndTheGentlestComesFirst() {
        Answer answer = new DeadlineSearch("3", 2 * Times.HOUR).answer(SITE, TRIALS);
        assertThat(answer.proposals())
                .hasSizeGreaterThan(1)
                .allSatisfy(proposal -> assertThat(
                                Fixtures.run(SITE.withAll(proposal.edits())).start(2))
                        .isEqualTo(proposal.start())
                        .isBetween(0L, 2 * Times.HOUR));
        assertThat(answer.proposals().get(0).edits()).singleElement().isInstanceOf(JobEdit.SetPriority.class);
    }

    @Test
    void aNewJobIsToldTheLongestLimitThatFitsTheHole() {
        assertThat(new SubmitSearch(Commands.submission("-N 1 -t 5:00:00", SITE.edited()))
                        .answer(SITE, TRIALS)
                        .summary())
                .contains("in 6h", "at most 2h, it would start now");
    }

    @Test
    void aForecastLearnsFromTheHistoryWhateverTheThreads() {
        Past brief = new Past(
                SITE.base().jobs().stream()
                        .map(job -> job.withRunTime(job.limit() / 10))
                        .toList(),
                List.of());
        Scenario quiet = Fixtures.with(SITE, "load=1");
        Forecast forecast = Forecast.of(quiet, brief, 0, 21, TRIALS);
        assertThat(forecast.entries().get(1).p50()).isEqualTo(12 * Times.MINUTE);
        Forecast.Entry unlearned =
                Forecast.of(quiet, Past.NONE, 0, 21, TRIALS).entries().get(1);
        assertThat(unlearned.p50()).isStrictlyBetween(unlearned.p10(), unlearned.p90());
        assertThat(Forecast.of(quiet, brief, 0, 21, new Trials(1, share -> {}, new RunCache())))
                .isEqualTo(forecast);
    }

    @Test
    void aFrozenReplayKnowsNothingOfWhatCameLater() {
        HistoryCut cut = HistoryCut.at(Fixtures.run(SITE, "limit-used=50"), 70 * Times.MINUTE);
        assertThat(cut.past().jobs()).extracting(Job::id, Job::runTime).containsExactly(tuple("1", Times.HOUR));
        assertThat(cut.snapshot().jobs()).extracting(Job::runTime).containsExactly(Times.NONE, Times.NONE);
    }

    @Test
    void noiseHidesNoChangeAndShowsALargeOne() {
        assertThat(Noise.of(SITE, SITE, Past.NONE, 10, TRIALS).hides(Metric.MEAN_WAIT, 0))
                .isTrue();
        assertThat(Noise.of(SITE, SITE.with(new NodeEdit.Add(30, "n1")), Past.NONE, 10, TRIALS)
                        .hides(Metric.MEAN_WAIT, -6000))
                .isFalse();
    }

    @Test
    void shardsMergeIntoTheLocalSweepAndMissingOnesAreNamed() throws IOException {
        Input input = Inputs.open("sample:backfill");
        Sweep sweep = new Sweep(
                input.scenario(),
                List.of(Sweep.Axis.parse("bf_window=60,120,1440"), Sweep.Axis.parse("size-weight=0..1000:500")));
        SweepFolder array = new SweepFolder(folder);
        array.prepare(input, sweep, AssumedFuture.Kind.KNOWN, 4, "slipway");
        Stream.of(0, 2).forEach(shard -> array.run(shard, TRIALS));
        assertThatThrownBy(array::merge).hasMessageContaining("sbatch --array=1,3");
        Stream.of(1, 3).forEach(shard -> array.run(shard, TRIALS));
        assertThat(array.merge())
                .isEqualTo(sweep.run(
                        0,
                        1,
                        sweep.future(AssumedFuture.Kind.KNOWN, Past.NONE),
                        new Trials(1, share -> {}, new RunCache())));

        String first = Files.readString(folder.resolve("shard-0.json"));
        String released = first.replaceAll(",\"faults\":.*?],\"costs\":.*?]", "");
        assertThat(released).doesNotContain("faults");
        Files.writeString(folder.resolve("shard-0.json"), released);
        assertThat(array.merge()).hasSize(9);

        Files.writeString(folder.resolve("shard-1.json"), first);
        Files.writeString(folder.resolve("shard-2.json"), first.substring(0, first.length() / 2));
        Files.writeString(folder.resolve("shard-3.json"), "{\"checksum\": 1, \"points\": [null]}");
        assertThatThrownBy(array::merge).hasMessageEndingWith("""
3 shards are missing; in that folder, run 'sbatch --array=1,2,3 sweep.sbatch'
  Holding the points of another task: shard-1.json
  Cut off or damaged: shard-2.json, shard-3.json""");
    }

    @Test
    void theFrontHasOnlyUnbeatenPoints() {
        BiFunction<Double, Double, Sweep.Point> point = (wait, use) -> new Sweep.Point(
                wait.intValue(), Map.of(Metric.MEAN_WAIT, wait, Metric.CORE_USE, use), List.of(), List.of());
        assertThat(Sweep.front(
                        List.of(point.apply(3.0, 0.9), point.apply(2.0, 0.4), point.apply(1.0, 0.5)),
                        Metric.MEAN_WAIT,
                        Metric.CORE_USE))
                .extracting(Sweep.Point::number)
                .containsExactly(1, 3);
    }
}
