package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.time.Times;

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class VerifierTest {
    @Property(seed = "1", tries = 500)
    void theTwinAgreesOnClustersWithAnyMixOfRules(@ForAll long seed) {
        assertThat(difference(RandomSites.eccentric(seed))).isEmpty();
    }

    @Property(seed = "2")
    void theTwinAgreesOnTori(@ForAll long seed) {
        assertThat(difference(Fixtures.with(RandomTori.of(seed), seed % 2 == 0 ? "easy" : "conservative")))
                .isEmpty();
    }

    private static Optional<String> difference(Scenario scenario) {
        Verifier verifier = new Verifier(scenario);
        while (!verifier.done(Times.FOREVER)) {
            verifier.step();
        }
        return verifier.difference();
    }
}
