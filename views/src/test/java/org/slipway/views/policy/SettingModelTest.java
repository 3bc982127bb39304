package org.slipway.views.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.workspace.Workspace;

class SettingModelTest {
    private final Workspace workspace = Benches.open("backfill");
    private final SettingModel<Long> window = new SettingModel<>(workspace, Settings.WINDOW);

    @Test
    void aDragIsOneEditAndOneStepToUndo() {
        window.beginDrag();
        LongStream.of(12, 8, 2).forEach(hours -> window.drag(hours * Times.HOUR));
        assertThat(Benches.edits(workspace)).containsExactly("Backfill window: 2h");
        assertThat(window.changed()).isTrue();
        workspace.scenarios().undo();
        assertThat(window.text()).isEqualTo("1d");
        assertThat(workspace.scenarios().canUndo()).isFalse();
        workspace.scenarios().redo();
        assertThat(window.text()).isEqualTo("2h");
    }

    @Test
    void goingBackToTheSnapshotsValueLeavesNoEdit() {
        window.type("3h");
        window.type("24h");
        assertThat(Benches.edits(workspace)).isEmpty();
    }

    @Test
    void aRefusedTextChangesNothingAndSaysWhy() {
        window.type("soon");
        assertThat(window.text()).isEqualTo("1d");
        assertThat(workspace.problem().get()).startsWith("Backfill window: 'soon' is not from 1m");
    }

    @Test
    void aPresetReplacesItsOwnSettingsAndKeepsOtherEdits() {
        window.type("3h");
        workspace.scenarios().apply(new JobEdit.Hold("104", true));
        workspace.scenarios().apply(new PolicyEdit.UsePreset(Textbook.FCFS));
        assertThat(Benches.edits(workspace)).containsExactly("Hold job 104", "Preset fcfs");
        assertThat(window.applies()).isFalse();
    }

    @Test
    void aValueThatSlurmWouldThrowAwayIsTakenWithAWarning() {
        window.type("30d");
        assertThat(window.refusal()).isEmpty();
        window.type("31d");
        assertThat(window.text()).isEqualTo("31d");
        assertThat(window.refusal()).isEqualTo("Slurm takes only whole minutes from 1m to 30d.");
    }

    @Test
    void aSettingGoesByItsSchedulersNameAndComesBackToTheSitesValue() {
        SettingModel<Long> depth = new SettingModel<>(workspace, Settings.DEPTH);
        assertThat(List.of(window.schedulerName(), depth.schedulerName())).containsExactly("bf_window", "");
        window.type("3h");
        assertThat(window.siteText()).isEqualTo("1d");

        window.reset();
        assertThat(Benches.edits(workspace)).isEmpty();

        workspace.scenarios().apply(new PolicyEdit.UsePreset(Catalogue.preset("maui")));
        assertThat(depth.schedulerName()).isEqualTo("RESERVATIONDEPTH");
    }
}
