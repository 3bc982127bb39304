package org.slipway.app.window;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** What is open and how far it can be trusted, on every page. */
final class SourceBar extends HBox {
    SourceBar(Workspace workspace, Node freshness, WorkMeter work) {
        getStyleClass().addAll("strip", "source-bar");
        Label name = Controls.label("", "heading");
        name.setId("cluster-name");
        name.setMaxWidth(200);
        name.setMinWidth(USE_PREF_SIZE);
        Label size = Controls.label("", "muted");
        size.setId("cluster-size");
        size.setMinWidth(USE_PREF_SIZE);
        work.setMinWidth(0);
        Hyperlink notes =
                Controls.link("show-notes", "", () -> workspace.navigation().go(Page.NOTES));
        notes.setWrapText(false);
        notes.setMinWidth(USE_PREF_SIZE);
        // For want of room, how long the plan took gives way first.
        getChildren()
                .addAll(
                        name,
                        size,
                        freshness,
                        new Badge(workspace),
                        standIn(workspace),
                        notes,
                        Controls.spacer(),
                        work);
        Workspace.follow(
                () -> {
                    Input input = workspace.input().get();
                    name.setText(input.snapshot().cluster().name());
                    size.setText(size(input));
                    notes.setText(notes(input));
                    Controls.show(notes, !notes.getText().isEmpty());
                },
                workspace.input());
        Workspace.follow(
                () -> Controls.show(this, !workspace.panes().presenting().get()),
                workspace.panes().presenting());
    }

    /** An edit can put a scheduler's own rules out of use, so this follows the scenario. */
    private static Label standIn(Workspace workspace) {
        Label label = Controls.label("Planned as plain backfill", Styles.WARNING);
        label.setId("plain-backfill");
        label.setMinWidth(USE_PREF_SIZE);
        Tooltip cause = new Tooltip();
        label.setTooltip(cause);
        Workspace.follow(
                () -> {
                    cause.setText(Schedulers.standIn(workspace.scenario().get()).orElse(""));
                    Controls.show(label, !cause.getText().isEmpty());
                },
                workspace.scenario());
        return label;
    }

    private static String size(Input input) {
        Snapshot snapshot = input.snapshot();
        SiteScheduler scheduler = input.observations().scheduler();
        String standIn = scheduler.modelled()
                ? ""
                : "; " + scheduler.label() + " planned as "
                        + snapshot.policy().preset().key();
        return snapshot.describeNodes(snapshot.cluster().size()) + standIn;
    }

    private static String notes(Input input) {
        List<String> parts = new ArrayList<>();
        if (!input.notModelled().isEmpty()) {
            parts.add(input.notModelled().size() + " not modelled");
        }
        if (!input.warnings().isEmpty()) {
            parts.add(input.warnings().size() + " assumed");
        }
        return String.join(", ", parts);
    }
}
