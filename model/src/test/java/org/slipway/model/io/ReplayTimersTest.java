package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.TimerSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Noise;
import org.slipway.model.study.Trials;
import org.slipway.model.study.replay.Replay;
import org.slipway.model.time.TimeBase;

/** The delays of Slurm's controller, which a history that comes with sdiag is replayed with. */
class ReplayTimersTest {
    private static final long NOON = TimeBase.CALENDAR.parse("2026-05-04T12:00:00");
    private static final String NO_BATCHING = "SchedulerParameters=batch_sched_delay=0\n";

    @TempDir
    Path folder;

    private final StringBuilder rows = new StringBuilder();

    /** Times are seconds after noon. */
    private void job(String id, String user, long submit, long runTime, int minutes, String asked, String given) {
        String from = TimeBase.CALENDAR.format(NOON + submit);
        String until = TimeBase.CALENDAR.format(NOON + submit + runTime);
        rows.append(String.join(
                        "|", id, user, "lab", "normal", from, from, until, Integer.toString(minutes), asked, given))
                .append('\n');
    }

    private void job(String id, long submit, long runTime, int minutes, int cores) {
        String size = "cpu=" + cores + ",node=1";
        job(id, "ada", submit, runTime, minutes, size, size);
    }

    private Input history(String conf, long passMillis) throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), """
ClusterName=test
SelectType=select/cons_tres
NodeName=n1 CPUs=4 RealMemory=1000
PartitionName=batch Nodes=ALL Default=YES
""" + conf);
        Files.writeString(
                folder.resolve("sacct.txt"),
                "JobID|User|Account|QOS|Submit|Start|End|Timelimit|ReqTRES|AllocTRES\n" + rows);
        Files.writeString(folder.resolve("sdiag.txt"), """
sdiag output at Mon May 04 13:00:00 2026
Main schedule statistics (microseconds):
\tMean cycle: 999000
Backfilling stats
\tMean cycle: %d000
""".formatted(passMillis));
        return Inputs.open(folder.toString());
    }

    private static Scenario drawn(Input input, long draw) {
        return input.scenario().with(new PolicyEdit.Change(TimerSettings.DRAW.is(draw)));
    }

    private static Map<String, Long> starts(Scenario scenario) {
        Run run = Trials.finish(scenario);
        return IntStream.range(0, run.tasks().count())
                .boxed()
                .collect(Collectors.toMap(run.tasks()::id, task -> run.start(task) - NOON));
    }

    private static Scenario limited(Input input) {
        return input.scenario()
                .withAll(Commands.parse("sacctmgr modify qos normal set MaxJobsPerUser=1", input.scenario()));
    }

    private void threeInARow() {
        job("1", 0, 100, 10, 4);
        job("2", 5, 2, 10, 4);
        job("3", 5, 1, 10, 4);
    }

    @Test
    void withNoEpilogAnEndIsTakenInAsTheNextSecondBegins() throws IOException {
        threeInARow();
        job("4", 200, 10, 10, 4);
        Input input = history(NO_BATCHING, 0);

        assertThat(starts(input.scenario())).isEqualTo(Map.of("1", 0L, "2", 101L, "3", 104L, "4", 201L));
        assertThat(starts(drawn(input, 0))).isEqualTo(Map.of("1", 0L, "2", 100L, "3", 102L, "4", 200L));
    }

    @Test
    void withAnEpilogAnEndCallsTheSchedulerAtOnce() throws IOException {
        threeInARow();

        assertThat(starts(history("Epilog=/etc/slurm/epilog\n", 0).scenario()))
                .isEqualTo(Map.of("1", 0L, "2", 100L, "3", 102L));
    }

    @Test
    void newsIsTakenInEveryThreeSecondsUnlessTheSiteSaysOtherwise() throws IOException {
        job("1", 0, 100, 10, 4);
        job("2", 5, 1, 10, 4);
        job("3", 5, 1, 10, 4);
        Input input = history("", 0);

        assertThat(starts(input.scenario())).isEqualTo(Map.of("1", 0L, "2", 101L, "3", 104L));
        assertThat(input.warnings()).noneMatch(one -> one.contains("not what the controller runs with"));
    }

    @Test
    void aPassDoesNotSeeWhatHappensLaterInItsSecond() throws IOException {
        job("1", 0, 100, 10, 2);
        job("2", 0, 101, 10, 2);
        job("3", 5, 10, 10, 4);

        assertThat(starts(history(NO_BATCHING, 0).scenario())).containsEntry("3", 102L);
    }

    @Test
    void aPassWaitsForAJobThatReachesItsLimitInThatSecond() throws IOException {
        job("1", 0, 60, 1, 4);
        job("2", 59, 10, 1, 4);

        assertThat(starts(history(NO_BATCHING, 0).scenario())).containsEntry("2", 60L);
    }

    @Test
    void backfillRestsForItsIntervalAfterEachPass() throws IOException {
        job("long1", 0, 3000, 60, 2);
        job("wide1", 1, 10, 10, 4);
        IntStream.range(0, 5).forEach(i -> job("small" + i, 2, 5, 1, 2));
        Input input = history("SchedulerParameters=bf_interval=30\n", 2500);

        Map<String, Long> starts = starts(input.scenario());
        assertThat(starts.get("small4") - starts.get("small0")).isEqualTo(130);
        assertThat(starts(drawn(input, 2)).get("small0")).isNotEqualTo(starts.get("small0"));
    }

    @Test
    void jobsAtALimitUseUpTheMainSchedulersDepth() throws IOException {
        job("1", 0, 3000, 60, 1);
        IntStream.range(0, 3).forEach(i -> job("9" + i, 1, 5, 1, 1));
        job("2", "ben", 10, 5, 1, "cpu=1,node=1", "cpu=1,node=1");

        String conf =
                "AccountingStorageEnforce=limits,qos\nSchedulerParameters=batch_sched_delay=0,default_queue_depth=";

        assertThat(starts(limited(history(conf + "3\n", 0)))).containsEntry("2", 11L);
        assertThat(starts(limited(history(conf + "2\n", 0))).get("2")).isBetween(12L, 40L);
    }

    @Test
    void aPriorityStandsUntilItIsRecalculated() throws IOException {
        job("1", 0, 100, 10, 4);
        job("old1", 10, 10, 10, 3);
        job("big1", 90, 10, 10, 4);
        String conf = "PriorityWeightAge=3600\nPriorityMaxAge=60\nPriorityWeightJobSize=80\nPriorityCalcPeriod=";

        // Its size is worth 10 seconds of age. The first draw recalculates at 24 and 84 s, or else not before 124 s.
        assertThat(starts(history(NO_BATCHING + conf + "1\n", 0).scenario())).containsEntry("old1", 101L);
        assertThat(starts(history(NO_BATCHING + conf + "5\n", 0).scenario())).containsEntry("big1", 101L);
    }

    @Test
    void aNewExclusiveJobHasTheSizeThatItAskedFor() throws IOException {
        job("1", 0, 100, 10, 4);
        job("2", 10, 10, 10, 3);
        job("whole1", "ada", 20, 10, 10, "cpu=1,node=1", "cpu=4,node=1");
        String conf = "PriorityWeightJobSize=1000\nPriorityCalcPeriod=";

        assertThat(starts(history(NO_BATCHING + conf + "1\n", 0).scenario())).containsEntry("whole1", 101L);
        assertThat(starts(history(NO_BATCHING + conf + "5\n", 0).scenario())).containsEntry("2", 101L);
    }

    @Test
    void replaysAndComparisonsAreMeansOverTheTimersPhases() throws IOException {
        job("1", 0, 3000, 60, 2);
        job("2", 1, 10, 10, 4);
        job("3", 100, 5, 1, 2);
        Input input = history("SchedulerParameters=bf_interval=60\n", 0);
        Past past = input.observations().past();
        Trials trials = new Trials(2, share -> {}, new RunCache());
        Scenario quicker = input.scenario().with(new PolicyEdit.Change(SlurmSettings.INTERVAL.is(20L)));

        Replay replay = Replay.of(input.scenario(), past, trials);
        Comparison comparison = Comparison.of(input.scenario(), quicker, past, trials);

        // Only the last of the three jobs waits for backfill: for half of its interval, on average.
        assertThat(replay.error().jobs()).isEqualTo(3);
        assertThat(replay.error().replayed()).isCloseTo((3000 + 30) / 3.0, within(1.0));
        assertThat(Collections.max(replay.meanWaits()) - Collections.min(replay.meanWaits()))
                .isBetween(17.0, 20.0);
        assertThat(replay.sentence()).contains("means over 20 replays");
        assertThat(comparison.after().metrics().minus(comparison.before().metrics(), Metric.MEAN_WAIT))
                .isCloseTo((10 - 30) / 3.0, within(1.0));
        assertThat(comparison.fidelity().orElseThrow().meanWaits()).isEqualTo(replay.meanWaits());
        assertThat(Noise.of(input.scenario(), quicker, past, 5, trials).basis()).contains("up to 2s later", "timers");
        assertThat(Replay.of(drawn(input, 0), past, trials).meanWaits()).hasSize(1);
    }
}
