package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.explain.slips.EstimateError;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.SeriesSlips;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;

/** The captures are of a real Slurm 24.11, made by the lab's kind {@code series}. Job 4 is wide, and job 6 urgent. */
class SeriesTest {
    private static final String SERIES = "src/test/resources/series";

    @TempDir
    Path folder;

    private static List<String> slips(Input input) {
        PromiseHistory history = SeriesSlips.of(input.series());
        return history.slips().stream()
                .map(slip -> history.jobs().get(slip.job()).id() + " "
                        + slip.blame().cause().key() + " " + slip.blame().by() + " " + slip.delay() / 60)
                .toList();
    }

    @Test
    void anOvertakingAndADrainAreToldApart() {
        assertThat(slips(Inputs.open(SERIES))).containsExactly("4 overtaken 6 45", "6 node n3 240", "4 node n3 240");
    }

    @Test
    void theMembersMayBeNamedInAnyOrderAndSurviveSaving() {
        Input input = Inputs.open(
                SERIES + "/4-drained", SERIES + "/1-waiting", SERIES + "/3-started", SERIES + "/2-overtaken");
        assertThat(input.snapshot())
                .isEqualTo(Inputs.open(SERIES + "/4-drained").snapshot());
        NativeWriter.save(input, folder.resolve("series.json"));
        Input reopened = Inputs.open(folder.resolve("series.json").toString());
        assertThat(slips(reopened)).isEqualTo(slips(Inputs.open(SERIES)));
        assertThat(reopened.series())
                .extracting(Input::observations)
                .isEqualTo(input.series().stream().map(Input::observations).toList());
    }

    /** Slurm expected the filler when the brief job's limit ran out, and that job ended after 20 seconds. */
    @Test
    void estimatesAreHeldAgainstTheRealStarts() {
        assertThat(EstimateError.of(Inputs.open(SERIES).series()))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.lead()).isEqualTo(600);
                    assertThat(error.estimates()).isEqualTo(2);
                    assertThat(error.median()).isBetween(-585L, -570L);
                });
    }

    @Test
    void anEstimateThatMovesForNoVisibleReasonIsLeftUnsettled() {
        Input first = Inputs.open(SERIES + "/1-waiting");
        Snapshot now = first.snapshot();
        Observations seen = first.observations();
        Map<String, Long> later = new HashMap<>(seen.estimates());
        later.merge("4", 3600L, Long::sum);
        Input second = new Input(
                        "",
                        Scenario.of(Snapshot.of(now.cluster(), now.policy(), now.now() + 5, now.timeBase())
                                .withJobs(now.jobs())
                                .withReservations(now.reservations())),
                        0,
                        new Observations(
                                seen.scheduler(),
                                seen.version(),
                                later,
                                Map.of(),
                                seen.plannedNodes(),
                                Map.of(),
                                Map.of(),
                                List.of(),
                                Observations.Focus.NONE,
                                Past.NONE,
                                "",
                                LastPass.UNKNOWN,
                                Map.of(),
                                Map.of()),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of())
                .withOthers(List.of(first));
        assertThat(slips(second)).containsExactly("4 unsettled  60");
    }

    @Test
    void twoSnapshotsOfOneMomentAreRefused() {
        assertThatThrownBy(() -> Inputs.open(SERIES + "/1-waiting", SERIES + "/1-waiting"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("of the same moment");
    }
}
