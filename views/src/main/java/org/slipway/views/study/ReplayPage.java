package org.slipway.views.study;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.report.ReplayTables;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.replay.Fit;
import org.slipway.model.study.replay.Replay;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.study.ReplayCharts;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The present scenario's replay of a history, against what was recorded. */
public final class ReplayPage extends VBox {
    private record Found(Scenario scenario, String sentence, ReplayCharts charts, Map<Replay.By, Rows> parts) {}

    private final Workspace workspace;
    private final Worker worker;
    private final ObjectProperty<Optional<Found>> found = new SimpleObjectProperty<>(Optional.empty());
    private final Label fitted = Controls.paragraph("", "muted");
    private Optional<Fit> fit = Optional.empty();

    public ReplayPage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        ComboBox<Replay.By> by = Controls.choice(
                "replay-by",
                "Group the jobs",
                List.of(Replay.By.values()),
                one -> "By " + one.name().toLowerCase(Locale.ROOT));
        by.setValue(Replay.By.WEEK);
        Label verdict = Controls.paragraph("");
        verdict.setId("replay-verdict");
        fitted.setId("replay-fit");
        fitted.managedProperty().bind(fitted.textProperty().isNotEmpty());
        Button infer = Controls.button("infer", "Infer what the site had", this::infer);
        Controls.hint(
                infer,
                "Outages, missing nodes, users' limits and the queue's order. Each becomes an edit that you can switch off.");
        RowsTable table = new RowsTable(workspace, "replayed", "");
        VBox words = new VBox(verdict, fitted);
        words.getStyleClass().add("pad");
        SplitPane body = Controls.stacked(
                new VBox(
                        new Plot("replay-queue", "Waiting jobs, recorded and replayed", false),
                        new Plot("replay-use", "Busy cores, recorded and replayed", true)),
                new VBox(
                        Controls.strip(
                                Controls.label("Mean waits", "heading"), by, Controls.spacer(), table.csvButton()),
                        table),
                0.62);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Replayed against recorded", "heading"), Controls.spacer(), infer),
                        words,
                        body);
        Workspace.follow(
                () -> {
                    verdict.setText(found.get().map(Found::sentence).orElse("Replaying…"));
                    found.get()
                            .map(known -> known.parts().get(by.getValue()))
                            .ifPresentOrElse(table::show, table::empty);
                },
                found,
                by.valueProperty());
        Workspace.follow(this::ask, workspace.scenario(), workspace.navigation().page());
    }

    /** Whether the open input has a record to compare with. */
    public static boolean concerns(Workspace workspace) {
        return workspace.input().get().observations().past().waits().stream().anyMatch(wait -> wait >= 0);
    }

    private void ask() {
        Scenario scenario = workspace.scenario().get();
        if (workspace.navigation().page().get() != Page.REPLAY
                || !concerns(workspace)
                || found.get()
                        .filter(known -> known.scenario().sameAs(scenario))
                        .isPresent()) {
            return;
        }
        found.set(Optional.empty());
        fitted.setText(fit.filter(known -> known.scenario().sameAs(scenario))
                .map(Fit::sentence)
                .orElse(""));
        Past past = workspace.input().get().observations().past();
        worker.study(
                "Replaying",
                trials -> {
                    Replay replay = Replay.of(scenario, past, trials);
                    return new Found(
                            scenario,
                            replay.sentence(),
                            new ReplayCharts(replay),
                            Stream.of(Replay.By.values())
                                    .collect(Collectors.toMap(by -> by, by -> ReplayTables.parts(replay, by))));
                },
                known -> found.set(Optional.of(known)));
    }

    private void infer() {
        Scenario scenario = workspace.scenario().get();
        Past past = workspace.input().get().observations().past();
        worker.study("Trying inferences", trials -> Fit.of(scenario, past, trials), known -> {
            fit = Optional.of(known);
            fitted.setText(known.sentence());
            workspace.scenarios().adopt(known.scenario());
            ask();
        });
    }

    private final class Plot extends PaintedPane {
        private final boolean ofUse;

        Plot(String id, String name, boolean ofUse) {
            super(id, name);
            this.ofUse = ofUse;
            VBox.setVgrow(this, Priority.ALWAYS);
            Workspace.onChange(this::repaint, found, workspace.theme());
        }

        @Override
        protected void paint(double width, double height) {
            Rect bounds = new Rect(0, 0, width, height);
            picture.fill(bounds, workspace.palette().background());
            found.get().ifPresent(known -> known.charts().paint(picture, bounds, ofUse, workspace.palette()));
        }
    }
}
