package org.slipway.model.study.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.lesson.Generator;
import org.slipway.model.policy.Limit;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class FitTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    private static final Scenario KNOWN =
            new Generator(16, 600, 70, Generator.Sizes.SMALL, 60, 2).generate().scenario();
    private static final long NOW = KNOWN.base().now();

    /** The waits of a site that had more than the replay is told. */
    private static Past recordOf(Edit... hidden) {
        Run real = Trials.finish(KNOWN.withAll(List.of(hidden)));
        List<Job> jobs = KNOWN.base().jobs();
        return new Past(
                List.of(),
                IntStream.range(0, jobs.size())
                        .mapToObj(job -> real.start(job) - jobs.get(job).submit())
                        .toList());
    }

    @Test
    void aFaithfulReplayHasNoErrorAndNeedsNoInference() {
        Past past = recordOf();
        Replay replay = Replay.of(KNOWN, past, TRIALS);
        assertThat(replay.error().logError()).isZero();
        assertThat(replay.busy(true, 20)).isEqualTo(replay.busy(false, 20));
        assertThat(replay.sentence()).endsWith("near enough to try a what-if on.");
        assertThat(Fit.of(KNOWN, past, TRIALS).scenario().edits()).isEmpty();
    }

    @Test
    void anOutageIsFoundAndEndsWhenItDid() {
        long end = NOW + 3 * Times.DAY;
        Past past = recordOf(new ReservationEdit.Reserve("power", end - Times.DAY, end, "ALL", true));
        Replay blind = Replay.of(KNOWN, past, TRIALS);
        assertThat(blind.sentence()).contains("too far off", "They part most");
        assertThat(blind.parts(Replay.By.WEEK).get(0).error().recorded())
                .isGreaterThan(3 * blind.parts(Replay.By.WEEK).get(0).error().replayed());

        Fit fit = Fit.of(KNOWN, past, TRIALS);
        assertThat(fit.scenario().edited().reservations())
                .singleElement()
                .satisfies(outage -> assertThat(outage.end()).isEqualTo(end));
        ReplayError error = Replay.of(fit.scenario(), past, TRIALS).error();
        assertThat(error.replayed()).isCloseTo(error.recorded(), withinPercentage(5));
    }

    @Test
    void aLimitAndAnOrderThatAreFittedOnTheFirstPartHoldOnTheRest() {
        String user = KNOWN.base().jobs().get(0).owner().user();
        Edit limit = new AccountEdit.SetQuota(
                new AccountEdit.Holder(AccountEdit.Kind.USER, user, "", ""),
                new Limit(Limit.Scope.GROUP, Limit.Measure.JOBS, 2));
        Edit order = new PolicyEdit.Change(Catalogue.parse("queue-order", "shortest"));
        Fit fit = Fit.of(KNOWN, recordOf(limit, order), TRIALS);
        assertThat(fit.scenario().edits()).contains(limit, order);
        assertThat(fit.before().logError()).isGreaterThan(0.1);
        assertThat(fit.after().logError()).isZero();
    }

    @Test
    void nodesThatWereMissingAreKeptOutWeekByWeek() {
        Past past = recordOf(new NodeEdit.Drain(KNOWN.base().cluster().hostList(NodeSet.range(12, 16)), true, ""));
        Fit fit = Fit.of(KNOWN, past, TRIALS);
        assertThat(fit.scenario().edited().reservations())
                .isNotEmpty()
                .allMatch(one -> one.nodes().size() == 4);
        assertThat(fit.after().logError()).isLessThan(fit.before().logError() / 2);
    }
}
