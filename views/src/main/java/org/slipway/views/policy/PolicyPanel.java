package org.slipway.views.policy;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The preset, and a section for each group of settings. */
public final class PolicyPanel extends VBox {
    private static final Set<Setting.Group> OPEN_AT_FIRST = EnumSet.of(
            Setting.Group.TORUS,
            Setting.Group.NETWORK,
            Setting.Group.BACKFILL,
            Setting.Group.ORDER,
            Setting.Group.WORKLOAD);

    public PolicyPanel(Workspace workspace) {
        getStyleClass().add("policy");
        ComboBox<Preset> preset = Controls.choice("preset", List.of(Preset.values()), Preset::key);
        preset.setTooltip(
                Controls.tooltip(
                        "A set of values for how the scheduler plans. The snapshot's own preset brings back the site's values."));
        Workspace.follow(
                () -> preset.setValue(
                        workspace.scenario().get().edited().policy().preset()),
                workspace.scenario());
        preset.valueProperty().addListener((observed, before, chosen) -> {
            if (chosen != workspace.scenario().get().edited().policy().preset()) {
                workspace.apply(new PolicyEdit.UsePreset(chosen));
            }
        });
        VBox sections = new VBox();
        for (Setting.Group group : Setting.Group.values()) {
            VBox rows = new VBox(7);
            Settings.ALL.stream()
                    .filter(setting -> setting.group() == group)
                    .forEach(setting -> rows.getChildren().add(new SettingRow<>(workspace, setting)));
            TitledPane section = new TitledPane(group.label(), rows);
            section.setAnimated(false);
            section.setExpanded(OPEN_AT_FIRST.contains(group));
            sections.getChildren().add(section);
            Workspace.follow(
                    () -> Controls.show(
                            section,
                            group.concerns(workspace.input().get().snapshot().cluster())),
                    workspace.input());
        }
        ScrollPane scrolling = Controls.scrolling(sections);
        VBox.setVgrow(scrolling, Priority.ALWAYS);
        getChildren().addAll(Controls.strip(Controls.label("Policy", "heading"), Controls.spacer(), preset), scrolling);
    }
}
