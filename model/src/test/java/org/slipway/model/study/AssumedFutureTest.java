package org.slipway.model.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class AssumedFutureTest {
    /** Six of eight nodes are busy. */
    private static final Scenario SITE = Fixtures.scenario("""
    'policy': {'preset': 'easy'}, 'nodes': [{'names': 'n[1-8]'}],
    'jobs': [{'id': '1', 'nodes': 4, 'limit': '4h', 'user': 'ada'},
             {'id': '2', 'nodes': 1, 'limit': '2h', 'user': 'ben'},
             {'id': '3', 'nodes': 1, 'limit': '3h', 'user': 'cy'}]""");

    private static final long TUESDAY = 7 * Times.DAY;
    private static final Scenario MAINTAINED =
            SITE.with(new ReservationEdit.Reserve("pm", TUESDAY, TUESDAY + 8 * Times.HOUR, "n[1-8]", true));

    private static double meanWait(AssumedFuture future, Scenario scenario) {
        return future.metrics(Trials.finish(future.applyTo(scenario))).values().get(Metric.MEAN_WAIT);
    }

    @Test
    void maintenanceNextWeekHasACost() {
        AssumedFuture future = AssumedFuture.busy(List.of(SITE, MAINTAINED), Past.NONE);
        Run run = Trials.finish(future.applyTo(MAINTAINED));
        assertThat(future.until(run)).isEqualTo(TUESDAY + (8 + 72) * Times.HOUR);
        assertThat(future.unknownIn(run)).isEmpty();
        assertThat(meanWait(future, MAINTAINED)).isGreaterThan(meanWait(future, SITE) + 10 * Times.MINUTE);
    }

    @Test
    void amongTheKnownJobsAloneItsCostIsUnknown() {
        AssumedFuture future = AssumedFuture.of(AssumedFuture.Kind.KNOWN, List.of(SITE, MAINTAINED), Past.NONE);
        assertThat(future.unknownIn(Trials.finish(MAINTAINED)).orElseThrow()).contains("no job waits any more");
        assertThat(future.unknownIn(Fixtures.run(MAINTAINED, "load=70")).orElseThrow())
                .contains("before the change is over");
    }

    @Test
    void aLoadThatIsSetLastsPastTheChange() {
        Scenario loaded = Fixtures.with(MAINTAINED, "load=70");
        AssumedFuture future = AssumedFuture.busy(List.of(loaded.baseline(), loaded), Past.NONE);
        assertThat(Trials.finish(future.applyTo(loaded.baseline())).end()).isGreaterThan(TUESDAY + Times.DAY);
        assertThat(future.sentence()).contains("load of 70%", "10d 8h");
    }

    @Test
    void everyDrawIsAsBusyAsTheSnapshotAndTheSameForEachScenario() {
        AssumedFuture future = AssumedFuture.busy(List.of(SITE, MAINTAINED), Past.NONE);
        for (int seed = 0; seed < 3; seed++) {
            Scenario drawn = future.draw(SITE, seed);
            assertThat(future.metrics(Trials.finish(drawn)).values().get(Metric.CORE_USE))
                    .isBetween(0.69, 0.77);
            assertThat(future.draw(MAINTAINED, seed).edited().jobs())
                    .isEqualTo(drawn.edited().jobs())
                    .isNotEqualTo(future.draw(SITE, seed + 1).edited().jobs());
        }
    }

    private static List<Long> assumedHours(Snapshot base, Past past, long until) {
        Scenario site = Scenario.of(base);
        return AssumedFuture.of(AssumedFuture.Kind.BUSY, List.of(site), past, new ChangeSpan(until, until))
                .applyTo(site)
                .edited()
                .jobs()
                .stream()
                .filter(AssumedFuture::isAssumed)
                .map(job -> job.submit() / Times.HOUR)
                .toList();
    }

    @Test
    void listedArrivalsAreNotPiledOn() {
        List<Job> jobs = new ArrayList<>(SITE.base().jobs());
        IntStream.rangeClosed(1, 12).forEach(i -> jobs.add(jobs.get(0).arrivingAs("later" + i, 4L * i * Times.HOUR)));
        assertThat(assumedHours(SITE.base().withJobs(jobs), Past.NONE, TUESDAY))
                .isNotEmpty()
                .allMatch(hour -> hour >= 48);
    }

    @Test
    void aStrayListedArrivalDoesNotStandForTheDaysBeforeIt() {
        List<Job> jobs = new ArrayList<>(SITE.base().jobs());
        jobs.add(jobs.get(1).arrivingAs("stray", TUESDAY));
        assertThat(assumedHours(SITE.base().withJobs(jobs), Past.NONE, TUESDAY)).anyMatch(hour -> hour < 24);
    }

    @Test
    void aHistoryOfAWeekIsRepeatedForAsLongAsItTakes() {
        Job model = SITE.base().job("2").withRunTime(Times.HOUR);
        Past past = new Past(
                Stream.of(-160, -20)
                        .map(hour -> model.arrivingAs("old" + hour, hour * Times.HOUR))
                        .toList(),
                List.of());
        // The snapshot's own three jobs came at the end of that week.
        assertThat(assumedHours(SITE.base(), past, TUESDAY)).containsExactly(8L, 148L, 168L, 168L, 168L, 176L);
    }

    @Test
    void aFewJobsThatEndedAtOnceAreNoHistory() {
        Past moments =
                new Past(List.of(SITE.base().job("2").withRunTime(1).arrivingAs("failed", -Times.MINUTE)), List.of());
        assertThat(assumedHours(SITE.base(), moments, TUESDAY))
                .isEqualTo(assumedHours(SITE.base(), Past.NONE, TUESDAY));
    }

    @Test
    void aLongerFutureBeginsAsAShorterOneDoes() {
        List<Long> shorter = assumedHours(SITE.base(), Past.NONE, Times.DAY);
        assertThat(assumedHours(SITE.base(), Past.NONE, TUESDAY).subList(0, shorter.size()))
                .hasSizeGreaterThan(10)
                .isEqualTo(shorter);
    }
}
