package org.slipway.views.gantt;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Moment;
import org.slipway.views.workspace.Workspace;

class TrailsTest {
    private final Workspace workspace = Benches.open("backfill");
    private final Trails trails = new Trails(workspace);

    private Moment window(long hours) {
        Moment before = workspace.moment();
        workspace.scenarios().apply(new PolicyEdit.Change(Settings.WINDOW.is(hours * Times.HOUR)));
        return before;
    }

    @Test
    void theValuesOfOneSettingAreOneEditAndThePlayheadClearsTheOldPlaces() {
        Moment first = window(8);
        window(2);
        assertThat(trails.trail().get().orElseThrow().before()).isSameAs(first);

        Moment dragged = workspace.moment();
        workspace.scenarios().apply(new JobEdit.Hold("105", true));
        assertThat(trails.trail().get().orElseThrow().before()).isSameAs(dragged);

        workspace.seek(workspace.playhead().get() + 60);
        assertThat(trails.trail().get()).isEmpty();
    }
}
