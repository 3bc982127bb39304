package org.slipway.views.policy;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.Schedulers;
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

    /** About as many as a window shows. */
    private static final int FIRST_ROWS = 14;

    private final ComboBox<Preset> preset = Controls.choice("preset", "Policy", Catalogue.PRESETS, Preset::key);
    private final Map<Setting.Group, TitledPane> titled = new EnumMap<>(Setting.Group.class);
    private final VBox sections = new VBox();
    private final ScrollPane scrolling = Controls.scrolling(sections);

    private final Workspace workspace;
    private int rowsAllowed = FIRST_ROWS;

    public PolicyPanel(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("policy");

        Controls.hint(
                preset,
                "A set of values for how the scheduler plans. The snapshot's own preset brings back the site's values.");
        Workspace.follow(
                () -> preset.setValue(workspace.scenarios().toEdit().policy().preset()),
                workspace.scenario(),
                workspace.scenarios().later());
        preset.valueProperty().addListener((observed, before, chosen) -> {
            if (!workspace.scenarios().toEdit().policy().preset().equals(chosen)) {
                workspace.attempt(() -> workspace.scenarios().apply(new PolicyEdit.UsePreset(chosen)));
            }
        });

        for (Setting.Group group : Setting.Group.values()) {
            TitledPane section = new TitledPane(group.label(), new VBox(7));
            section.setAnimated(false);
            section.setExpanded(OPEN_AT_FIRST.contains(group));
            section.expandedProperty().addListener((observed, before, open) -> fill(section, group));
            titled.put(group, section);
            sections.getChildren().add(section);
            Workspace.follow(
                    () -> {
                        Controls.show(
                                section,
                                group.concerns(
                                        workspace.input().get().snapshot().cluster()));
                        section.setExpanded(section.isExpanded() || group == ownGroup(workspace));
                        fill(section, group);
                    },
                    workspace.input());
        }
        Workspace.follow(
                () -> {
                    // The scheduler's own rules come before those that it shares with the others.
                    TitledPane own = titled.get(ownGroup(workspace));
                    List<TitledPane> order = titled.values().stream()
                            .sorted(Comparator.comparing(section -> !section.equals(own)))
                            .toList();
                    if (!order.equals(sections.getChildren())) {
                        sections.getChildren().setAll(order);
                    }
                },
                workspace.input());

        // The rows that are out of sight wait until the window has been drawn, which keeps the start short.
        PauseTransition drawn = new PauseTransition(Duration.seconds(1));
        drawn.setOnFinished(event -> fillAll());
        Platform.runLater(drawn::play);
        VBox.setVgrow(scrolling, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Controls.strip(Controls.label("Policy", "heading"), Controls.spacer(), preset),
                        standIn(workspace),
                        scrolling);
    }

    /** That of the input's scheduler, or else the first of all. */
    private static Setting.Group ownGroup(Workspace workspace) {
        return switch (Catalogue.dialect(workspace.input().get().snapshot().policy())) {
            case PBS -> Setting.Group.PBS;
            case MAUI -> Setting.Group.MAUI;
            case SLURM -> Setting.Group.TORUS;
        };
    }

    private static Label standIn(Workspace workspace) {
        Label label = Controls.paragraph("", Styles.WARNING);
        label.setId("stand-in");
        label.setPadding(new Insets(4, 10, 6, 10));
        Workspace.follow(
                () -> {
                    label.setText(Schedulers.standIn(workspace.scenario().get())
                            .map(clause -> clause + ".")
                            .orElse(""));
                    Controls.show(label, !label.getText().isEmpty());
                },
                workspace.scenario());
        return label;
    }

    private void fillAll() {
        rowsAllowed = Integer.MAX_VALUE;
        titled.forEach((group, section) -> fill(section, group));
    }

    /** A section gets its rows when it is first opened. */
    private void fill(TitledPane section, Setting.Group group) {
        List<Node> rows = ((VBox) section.getContent()).getChildren();
        if (section.isVisible() && section.isExpanded()) {
            List<Setting<?>> missing = Catalogue.SETTINGS.stream()
                    .filter(setting -> setting.group() == group)
                    .skip(rows.size())
                    .limit(rowsAllowed)
                    .toList();
            rowsAllowed -= missing.size();
            missing.forEach(setting -> rows.add(new SettingRow<>(workspace, setting)));
        }
    }

    /** Brings the setting with a key into view, and returns its row; or the preset, or with no key the whole panel. */
    public Node reveal(String key) {
        fillAll();
        Optional<Setting<?>> setting =
                Catalogue.SETTINGS.stream().filter(one -> one.key().equals(key)).findFirst();
        if (setting.isEmpty()) {
            return key.isEmpty() ? this : preset;
        }
        titled.forEach(
                (group, section) -> section.setExpanded(group == setting.get().group()));
        Node row =
                requireNonNull(titled.get(setting.get().group())).getContent().lookup("#setting-" + key);
        if (row == null) { // The setting does not concern this cluster.
            return this;
        }
        getScene().getRoot().applyCss();
        getScene().getRoot().layout();
        double hidden = sections.getHeight() - scrolling.getViewportBounds().getHeight();
        scrolling.setVvalue(
                hidden <= 0 ? 0 : (sections.sceneToLocal(row.localToScene(0, 0)).getY() - 80) / hidden);
        return row;
    }
}
