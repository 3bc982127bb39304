package org.slipway.model.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Inputs;

class ReplaysTest {
    @ParameterizedTest
    @ValueSource(strings = {"campus", "intrepid", "mira", "slipping"})
    void aQueueWithListedArrivalsIsNoHistory(String sample) {
        assertThat(Inputs.open("sample:" + sample).snapshot().replays()).isFalse();
    }
}
