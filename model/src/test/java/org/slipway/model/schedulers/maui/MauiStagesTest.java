package org.slipway.model.schedulers.maui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.policy.Credential;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Verifier;
import org.slipway.model.time.Times;

/** Maui's stages, searches and oddities, each on a small queue. Starts are in minutes. */
class MauiStagesTest {
    private static final String FOUR = "'nodes': [{'names': 'n[1-4]'}], ";

    private static Scenario site(String fields, String... settings) {
        return Fixtures.with(
                Fixtures.scenario(2, "'policy': {'preset': 'maui', 'node-order': 'smallest'}, " + fields), settings);
    }

    /** Every run is also held against the slow twin. */
    private static String starts(String fields, String... settings) {
        Scenario site = site(fields, settings);
        Verifier verifier = new Verifier(site);
        while (!verifier.done(Times.FOREVER)) {
            verifier.step();
        }
        assertThat(verifier.difference()).isEmpty();
        return Fixtures.starts(Fixtures.run(site));
    }

    /** Three nodes are busy for an hour. The reservation of top then takes those and n2, and leaves n1. */
    private static String behindTop(String jobs) {
        return "'nodes': [{'names': 'n[1-5]'}], " + """
                'jobs': [{'id': 'r', 'cores': 3, 'limit': '60m', 'running': {'on': 'n[3-5]'}}, {'id': 'top', 'cores': 4, 'submit': '-9m', 'limit': '10m'}, %s]""".formatted(jobs);
    }

    private static final String LONG_THEN_SHORT =
            "{'id': 'long', 'submit': '-7m', 'limit': '200m'}, {'id': 'short', 'cores': 2, 'submit': '-6m', 'limit': '50m'}";

    @Test
    void jobsBehindTheReservedOneStartInOrderUntilOneBlocks() {
        assertThat(starts(behindTop(LONG_THEN_SHORT))).isEqualTo("r@0 top@60 long@0 short@70");
    }

    @Test
    void behindABlockedJobTheShortestWindowIsFilledFirst() {
        assertThat(starts(behindTop("{'id': 'next', 'cores': 4, 'submit': '-8m', 'limit': '10m'}, " + LONG_THEN_SHORT)))
                .isEqualTo("r@0 top@60 next@70 long@50 short@0");
    }

    @Test
    void onASharedNodeAWindowEndsAtTheLimitOfTheSecondJobToEnd() {
        String site = """
                'nodes': [{'names': 'n1', 'cores': 3}, {'names': 'n2', 'cores': 8}],
                'jobs': [{'id': 'a', 'cores': 1, 'limit': '10m', 'running': {'on': 'n1'}}, {'id': 'b', 'cores': 1, 'limit': '20m', 'running': {'on': 'n1'}},
                         {'id': 'r', 'cores': 8, 'limit': '60m', 'running': {'on': 'n2'}}, {'id': 'top', 'cores': 8, 'submit': '-9m', 'limit': '10m'},
                         {'id': 'next', 'cores': 8, 'submit': '-8m', 'limit': '10m'}, {'id': 'small', 'cores': 1, 'submit': '-7m', 'limit': '%dm'}]""";
        assertThat(starts(site.formatted(20))).endsWith("small@0");
        assertThat(starts(site.formatted(21))).endsWith("small@10");
    }

    @Test
    void coresFillNodesInTheOrderOfPicking() {
        Run run = Fixtures.run(site("""
                'nodes': [{'names': 'n[1-4]', 'cores': 4}],
                'jobs': [{'id': 'r', 'cores': 3, 'limit': '60m', 'running': {'on': 'n4'}}, {'id': 'a', 'cores': 7, 'limit': '10m'}]"""));
        assertThat(IntStream.range(0, 4).map(node -> run.allocation(1).on(node).cores()))
                .containsExactly(0, 2, 4, 1);
    }

    @Test
    void lastAvailableTakesTheNodeThatStaysFreeLongest() {
        String site = FOUR + """
                'reservations': [{'name': 'soon', 'nodes': 'n[3-4]', 'start': '+2h', 'end': '+3h'}], 'jobs': [{'id': 'a', 'limit': '1h'}]""";
        assertThat(Fixtures.plan(site(site, "node-order=tightest"))).containsExactly("a starts 0 n2");
        assertThat(Fixtures.plan(site(site))).containsExactly("a starts 0 n4");
    }

    @Test
    void aTimeLimitAppliesToTheOverlapAndDrawsTheJobsThatItAdmits() {
        String site = FOUR + """
                'reservations': [{'name': 'day', 'nodes': 'n1', 'start': '+2h', 'end': '+9h', 'access': ['timelimit:3600']}],
                'jobs': [{'id': 'a', 'limit': '%dm'}]""";
        assertThat(Fixtures.plan(site(site.formatted(180)))).containsExactly("a starts 0 n1");
        assertThat(Fixtures.plan(site(site.formatted(181)))).containsExactly("a starts 0 n4");
    }

    @Test
    void firstFitHasNoRoundUnderTheSoftLimits() {
        String site = behindTop("""
                {'id': 'next', 'cores': 4, 'submit': '-8m', 'limit': '10m'}, {'id': 'over', 'user': 'a', 'cores': 2, 'submit': '-7m', 'limit': '50m'},
                {'id': 'under', 'cores': 2, 'submit': '-6m', 'limit': '50m'}""");
        assertThat(starts("'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxproc': '1,2'}}], " + site))
                .endsWith("over@0 under@80");
    }

    @ParameterizedTest
    @CsvSource({"-99m, own@120 other@110", "-1m, own@110 other@120"})
    void aJobLosesItsQueueTimeOnlyToRunningJobsOfHigherPriority(String runningSubmitted, String expected) {
        assertThat(starts("""
                'nodes': [{'names': 'n[1-2]'}], 'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxjob': '1'}}],
                'jobs': [{'id': 'r', 'user': 'a', 'submit': '%s', 'limit': '60m', 'running': {'on': 'n1'}}, {'id': 'wall', 'limit': '110m', 'running': {'on': 'n2'}},
                         {'id': 'own', 'user': 'a', 'cores': 2, 'submit': '-50m', 'limit': '10m'}, {'id': 'other', 'cores': 2, 'submit': '-20m', 'limit': '10m'}]""".formatted(runningSubmitted))).endsWith(expected);
    }

    @Test
    void aReservationGoesToTheNextJobWhenAStartPutsItsOwnerOverASoftLimit() {
        assertThat(Fixtures.plan(site(FOUR + """
                'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxjob': '1,2'}}],
                'jobs': [{'id': 'r', 'cores': 3, 'limit': '60m', 'running': {'on': 'n[2-4]'}}, {'id': 'top', 'user': 'a', 'cores': 4, 'submit': '-9m', 'limit': '10m'},
                         {'id': 'small', 'user': 'a', 'submit': '-8m', 'limit': '30m'}, {'id': 'next', 'cores': 4, 'submit': '-7m', 'limit': '10m'}]""")))
                .extracting(line -> line.split(" ", -1)[1])
                .containsExactly("throttled", "backfills", "promised");
    }

    @Test
    void underHighestAReservationIsRemadeAroundOneThatIsAboutToBeLost() {
        // Backfill puts the owner of top over its soft limit. A minute later r2 ends, and next would start but for top.
        String site = FOUR + """
                'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxjob': '1,2'}}],
                'jobs': [{'id': 'r1', 'limit': '30m', 'running': {'on': 'n4'}}, {'id': 'r2', 'cores': 2, 'limit': '60m', 'runTime': '1m', 'running': {'on': 'n[2-3]'}},
                         {'id': 'top', 'user': 'a', 'cores': 4, 'submit': '-9m', 'limit': '10m'}, {'id': 'next', 'cores': 2, 'submit': '-8m', 'limit': '40m'},
                         {'id': 'wide', 'cores': 4, 'submit': '-7m', 'limit': '10m'}, {'id': 'small', 'user': 'a', 'submit': '-6m', 'limit': '20m'}]""";
        assertThat(starts(site, "RESERVATIONDEPTH=2", "keep-promises=on")).contains("next@2", "small@0");
    }

    @Test
    void priorityIsAWholeNumberThatLagsByOnePoll() {
        Run run = Fixtures.run(site(FOUR + """
                'jobs': [{'id': 'a', 'submit': '-659s', 'limit': '1h'}, {'id': 'b', 'submit': '-600s', 'limit': '1h'}, {'id': 'c', 'limit': '1h'}]"""));
        assertThat(run.planAt(run.begin()).waiting())
                .extracting(Plan.Entry::priority)
                .containsExactly(9L, 9L, 1L);
    }

    @Test
    void aJobsLastPollIsNotCharged() {
        Snapshot site = site(FOUR
                        + "'jobs': [{'id': 'a', 'user': 'a', 'limit': '1h'}, {'id': 'b', 'user': 'b', 'limit': '1h'}]")
                .edited();
        WindowedUsage usage = new WindowedUsage(site, site.policy(), null);
        site.jobs().forEach(job -> usage.hold(job.owner(), "", 1));
        usage.advance(site.now(), site.now() + 180);
        usage.ended(site.job("a").owner(), "", 1, 180);
        assertThat(usage.percent(Credential.Kind.USER, "a")).isEqualTo(40);
    }

    @Test
    void thePollAtABorderStillSeesTheOldestWindow() {
        Snapshot site = site(FOUR + "'jobs': [{'id': 'a', 'user': 'a', 'limit': '1h'}]", "FSDEPTH=1", "FSINTERVAL=3600")
                .edited();
        long border = Times.ceiling(site.now() + 1, Times.HOUR);
        WindowedUsage usage = new WindowedUsage(site, site.policy(), null);
        usage.hold(site.job("a").owner(), "", 1);
        usage.advance(border - 600, border - 300);
        usage.hold(site.job("a").owner(), "", -1);
        usage.advance(border - 300, border);
        assertThat(usage.any()).isTrue();
        usage.advance(border, border + 1);
        assertThat(usage.any()).isFalse();
    }

    @Test
    void aJobThatWasOverItsLimitFromTheStartHasNoQueueTimeWhenThatEnds() {
        assertThat(starts("""
                'nodes': [{'names': 'n1'}], 'credentials': [{'kind': 'user', 'name': 'a', 'limits': {'maxjob': '1'}}],
                'jobs': [{'id': 'r', 'user': 'a', 'limit': '60m'}, {'id': 'own', 'user': 'a', 'submit': '+10m', 'limit': '10m'},
                         {'id': 'other', 'submit': '+50m', 'limit': '10m'}]""")).isEqualTo("r@0 own@70 other@60");
    }

    @Test
    void anInstantGetsNothingFromARangeThatEndsWithTheSums() {
        List<Range> instant = List.of(new Range(50, 50, 1));
        List<Range> longer = List.of(new Range(20, 50, 1));
        StartRanges counted = new StartRanges();
        counted.add(longer, 1);
        counted.add(instant, 1);
        assertThat(counted.sum()).containsExactly(new Range(20, 50, 1), new Range(50, 50, 2));
        counted.add(longer, 1);
        assertThat(counted.sum()).containsExactly(new Range(20, 50, 2), new Range(50, 50, 2));
    }

    @Test
    void highestCanMissAnExactHoleAndSlipsSaysSo() {
        // The hole of exact is from 30 to 60. Once r1 and r3 have ended early, n1 and n3 could start it up to 30, and
        // n2 only then.
        String site = """
                'nodes': [{'names': 'n[1-4]'}],
                'jobs': [{'id': 'r1', 'cores': 2, 'limit': '30m', 'runTime': '10m', 'running': {'on': 'n[1,3]'}}, {'id': 'r2', 'limit': '30m', 'running': {'on': 'n2'}},
                         {'id': 'r4', 'limit': '60m', 'running': {'on': 'n4'}}, {'id': 'wide', 'cores': 4, 'submit': '-9m', 'limit': '100m'},
                         {'id': 'exact', 'cores': 3, 'submit': '-8m', 'limit': '30m'}]""";
        Scenario highest = site(site, "RESERVATIONDEPTH=2", "keep-promises=on");
        long now = highest.base().now();
        assertThat(Fixtures.plan(highest)).contains("exact promised 30 n[1-3]");
        Slip first = RunSlips.of(highest).slips().get(0);
        assertThat(first.blame().cause()).isEqualTo(Cause.MISSED_HOLE);
        assertThat(first.blame().evidence()).contains("HIGHEST", "job exact");
        assertThat(first.to() - now).isEqualTo(160 * Times.MINUTE);
    }
}
