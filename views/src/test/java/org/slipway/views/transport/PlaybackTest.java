package org.slipway.views.transport;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.workspace.Workspace;

class PlaybackTest {
    private final Workspace workspace = Benches.open("backfill");
    private final Playback playback = new Playback(workspace);
    private final long begin = workspace.playhead().get();

    @Test
    void stepsFromEventToEvent() {
        playback.stepForward();
        assertThat(workspace.playhead().get() - begin).as("job 103 ends").isEqualTo(45 * Times.MINUTE);
        playback.stepBack();
        assertThat(workspace.playhead().get()).isEqualTo(begin);
    }

    @Test
    void playsAtItsSpeedAndStopsAtTheEnd() {
        playback.toggle();
        playback.elapse(2);
        assertThat(workspace.moment().at() - begin).isEqualTo(30 * Times.MINUTE);
        playback.elapse(1e6);
        assertThat(workspace.playhead().get())
                .isEqualTo(workspace.moment().run().end());
        assertThat(playback.playing().get()).isFalse();
    }
}
