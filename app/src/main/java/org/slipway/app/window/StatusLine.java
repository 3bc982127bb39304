package org.slipway.app.window;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.app.work.Background;
import org.slipway.app.work.Planner;
import org.slipway.model.explain.Agreement;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.views.drawing.Site;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Workspace;

/** What is open, and the long work under way, with a button to cancel it. */
final class StatusLine extends StatusBar {
    /** The percentage of starts within five minutes from which the badge is amber, and not red. */
    private static final int MOSTLY = 90;

    private final Workspace workspace;
    private final List<Background> backgrounds;
    private final Label doing = Controls.label("", "muted");
    private final ProgressBar bar = new ProgressBar();
    private final Button cancel;
    private final Button resume;

    StatusLine(Workspace workspace, List<Background> backgrounds, Planner planner, Runnable listDifferences) {
        this.workspace = workspace;
        this.backgrounds = backgrounds;
        cancel = Controls.button("cancel-work", "Cancel", () -> {
            busy().ifPresentOrElse(Background::cancel, planner::cancel);
        });
        resume = Controls.button("resume-work", "Resume", planner::resume);
        doing.setId("activity");
        doing.setMaxWidth(420);
        bar.setPrefWidth(140);
        HBox work = new HBox(10, badge(listDifferences), doing, bar, cancel, resume);
        work.setAlignment(Pos.CENTER_RIGHT);
        getRightItems().add(work);
        Workspace.follow(() -> setText(summary()), workspace.input(), workspace.result());
        Workspace.follow(this::showActivity, workspace.activity(), workspace.result());
        backgrounds.forEach(background -> Workspace.onChange(this::showActivity, background.activity()));
    }

    /** The trust badge: green only when every decision agrees, on a release that has been tested. */
    private Button badge(Runnable listDifferences) {
        Button badge = Controls.button("badge", "", listDifferences);
        Workspace.follow(
                () -> {
                    Optional<Agreement> known = workspace.agreement().get();
                    Controls.show(badge, known.isPresent());
                    known.ifPresent(agreement -> {
                        boolean trusted = agreement.disagreements().isEmpty()
                                && agreement.caveat().isEmpty()
                                && agreement.compared() > 0;
                        String doubt = agreement.percentClose() >= MOSTLY ? Styles.WARNING : Styles.DANGER;
                        badge.setText(Phrases.capitalised(agreement.summary())
                                + (agreement.caveat().isEmpty() ? "" : " (" + agreement.briefCaveat() + ")"));
                        badge.setGraphic(new FontIcon(trusted ? Feather.CHECK : Feather.ALERT_TRIANGLE));
                        badge.getStyleClass()
                                .setAll("button", Styles.BUTTON_OUTLINED, trusted ? Styles.SUCCESS : doubt);
                    });
                },
                workspace.agreement());
        return badge;
    }

    private Optional<Background> busy() {
        return backgrounds.stream()
                .filter(background -> background.activity().get().kind() == Activity.Kind.WORKING)
                .findFirst();
    }

    private String summary() {
        Site site = workspace.moment().site();
        Tasks tasks = workspace.moment().run().tasks();
        return String.format(
                        Locale.ROOT,
                        "%s: %s, %,d jobs",
                        site.snapshot().cluster().name(),
                        site.describeNodes(site.cluster().size()),
                        tasks.jobs().size())
                + (tasks.count() > tasks.jobs().size()
                        ? String.format(Locale.ROOT, " with %,d tasks", tasks.count())
                        : "")
                + standIn(site);
    }

    private String standIn(Site site) {
        SiteScheduler scheduler = workspace.input().get().observations().scheduler();
        return scheduler.modelled()
                ? ""
                : "; from " + scheduler.label() + ", planned as "
                        + site.snapshot().policy().preset().key();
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
