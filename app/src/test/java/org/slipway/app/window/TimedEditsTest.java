package org.slipway.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Rect;
import org.slipway.views.gantt.GanttCanvas;

class TimedEditsTest extends WindowDriver {
    private Edit.At onlyEdit() {
        assertThat(window.workspace().scenario().get().edits()).hasSize(1);
        return (Edit.At) window.workspace().scenario().get().edits().get(0);
    }

    @Test
    void anEditIsMadeAtThePlayheadAndItsMarkerIsDragged() {
        long time = window.workspace().scenario().get().base().now() + Times.HOUR;
        interact(() -> window.workspace().seek(time));
        clickOn("#edit-at-playhead");
        doubleClickOn("#value-backfill-window").write("2h").type(KeyCode.ENTER);
        settle();
        Edit change = new PolicyEdit.Change(Settings.WINDOW.is(2 * Times.HOUR));
        assertThat(onlyEdit()).isEqualTo(new Edit.At(time, change));

        Rect knob = lookup("#gantt")
                .queryAs(GanttCanvas.class)
                .shownMarkers()
                .markers()
                .get(0)
                .knob();
        double hour =
                chart().scale().x((double) time + Times.HOUR) - chart().scale().x((double) time);
        drag(inChart(knob.x() + 6, knob.y() + 6)).dropTo(inChart(knob.x() + 6 + hour, knob.y() + 6));
        settle();
        assertThat(onlyEdit()).isEqualTo(new Edit.At(time + Times.HOUR, change));

        clickOn("#retime-edit-0");
        assertThat(onlyEdit().time()).isEqualTo(time);
    }
}
