package org.slipway.app.window;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.slipway.app.work.Background;
import org.slipway.app.work.Planner;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Workspace;

/** The long work under way, with a button to cancel it. */
final class WorkMeter extends HBox {
    private final Workspace workspace;
    private final List<Background> backgrounds;
    private final Label doing = Controls.label("", "muted");
    private final ProgressBar bar = new ProgressBar();
    private final Button cancel;
    private final Button resume;

    WorkMeter(Workspace workspace, List<Background> backgrounds, Planner planner) {
        super(8);
        this.workspace = workspace;
        this.backgrounds = backgrounds;
        cancel = Controls.button(
                "cancel-work", "Cancel", () -> busy().ifPresentOrElse(Background::cancel, planner::cancel));
        resume = Controls.button("resume-work", "Resume", planner::resume);
        doing.setId("activity");
        doing.setMaxWidth(320);
        doing.setMinWidth(0);
        bar.setPrefWidth(90);
        bar.setMinWidth(USE_PREF_SIZE);
        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(doing, bar, cancel, resume);
        Workspace.follow(this::showActivity, workspace.activity(), workspace.result());
        backgrounds.forEach(background -> Workspace.onChange(this::showActivity, background.activity()));
    }

    private Optional<Background> busy() {
        return backgrounds.stream()
                .filter(background -> background.activity().get().kind() == Activity.Kind.WORKING)
                .findFirst();
    }

    private void showActivity() {
        Activity activity =
                busy().map(Background::activity).orElse(workspace.activity()).get();
        String planned = "Planned in " + workspace.result().get().planMillis() + " ms";
        doing.setText(activity.kind() == Activity.Kind.IDLE ? planned : activity.text());
        bar.setProgress(activity.progress());
        Controls.show(bar, activity.kind() == Activity.Kind.WORKING);
        Controls.show(cancel, activity.kind() == Activity.Kind.WORKING);
        Controls.show(resume, activity.kind() == Activity.Kind.STOPPED);
    }
}
