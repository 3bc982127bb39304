package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.steps.Narrator;
import org.slipway.model.explain.steps.Shadow;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.availability.Attempt;
import org.slipway.model.sim.Decision;
import org.slipway.model.sim.PassRecord;
import org.slipway.model.sim.RandomSites;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;

class StepsTest {
    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void steppingToTheEndOfAPassGivesItsPlan(@ForAll long seed) {
        Run run = new Simulator(RandomSites.troubled(seed)).runUntil(2500);
        for (long time : List.of(0L, 900L, 2500L)) {
            PassRecord pass = run.passAt(time, step -> true);
            assertThat(pass.planAfter(pass.decisions().size())).isEqualTo(run.planAt(time));
            assertThat(pass.planAfter(0).slots()).isEmpty();
            assertThat(pass.decisions())
                    .allMatch(decision -> decision.attempts().stream()
                            .allMatch(attempt -> decision.slot() == null
                                    || attempt.time() < decision.slot().start()));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void easyBackfillHasItsHolesShadowTimeAndSpareNodes(int cores) {
        Scenario site = Fixtures.scenario("""
                'nodes': [{'names': 'n[1-8]', 'cores': %1$d}], 'jobs': [{'id': 'a', 'cores': %2$d, 'limit': '1h'}, {'id': 'b', 'cores': %2$d, 'limit': '2h'},
                  {'id': 'head', 'cores': %3$d, 'limit': '1h'}, {'id': 'long', 'cores': %4$d, 'limit': '3h'}]""".formatted(cores, 3 * cores, 7 * cores, 2 * cores));
        Run run = Fixtures.run(site);
        PassRecord pass = run.passAt(0, step -> true);
        Narrator narrator = new Narrator(new Words(run), 0);
        Decision head = pass.decisions().get(2);
        assertThat(head.attempts())
                .extracting(attempt -> narrator.describe(head, attempt))
                .containsExactly("Now: only " + 2 * cores + " cores free", "01:00: only " + 5 * cores + " cores free");
        assertThat(narrator.sentence(head)).contains("after 2 failed attempts is promised 02:00");
        assertThat(pass.decisions().get(3).attempts())
                .extracting(Attempt::failure)
                .containsExactly(Attempt.Failure.TOO_SHORT);
        assertThat(Shadow.of(run, pass.planAfter(2))).isEmpty();
        assertThat(Shadow.of(run, pass.planAfter(3)).orElseThrow())
                .extracting(Shadow::time, shadow -> shadow.spare().size())
                .containsExactly(7200L, 1);
    }
}
