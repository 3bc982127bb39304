package org.slipway.model.schedulers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Sweep;

class StandInTest {
    private static Scenario site(String preset, String... settings) {
        return Fixtures.with(
                Fixtures.scenario(
                        2,
                        "'policy': {'preset': '" + preset
                                + "'}, 'nodes': [{'names': 'n1'}], 'jobs': [{'id': 'a', 'limit': '1h'}]"),
                settings);
    }

    @ParameterizedTest
    @CsvSource({
        "maui, preemption=requeue, with preemption",
        "maui, resolution=1m, with a resolution",
        "maui, reserve=whole-nodes, with reserve=whole-nodes",
        "pbspro, keep-promises=on, with keep-promises",
        "pbspro, reserve=whole-nodes, with reserve=whole-nodes"
    })
    void aSettingThatPutsASchedulersOwnRulesOutOfUseIsNamed(String preset, String setting, String cause) {
        assertThat(Schedulers.standIn(site(preset))).isEmpty();
        assertThat(Schedulers.standIn(site("easy", setting))).isEmpty();
        assertThat(Schedulers.standIn(site(preset, setting))).get().asString().contains("not modelled " + cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maui", "pbspro"})
    void soIsATorus(String preset) {
        Scenario torus =
                Inputs.open("sample:phantom-block").scenario().with(new PolicyEdit.UsePreset(Catalogue.preset(preset)));
        assertThat(Schedulers.standIn(torus)).get().asString().contains("on a torus");
    }

    @Test
    void aSweepNamesWhatOnlySomeOfItsPointsFallBackOn() {
        assertThat(new Sweep(site("maui"), List.of(Sweep.Axis.parse("resolution=1s,1m,5m"))).standIns())
                .singleElement()
                .asString()
                .contains("with a resolution");
        assertThat(new Sweep(site("maui"), List.of(Sweep.Axis.parse("reservation-depth=1,2"))).standIns())
                .isEmpty();
    }
}
