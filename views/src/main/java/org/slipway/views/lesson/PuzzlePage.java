package org.slipway.views.lesson;

import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.lesson.Generator;
import org.slipway.model.lesson.Puzzle;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.study.Metric;
import org.slipway.model.time.Durations;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The learner schedules a queue by hand, and is scored beside the textbook policies. */
public final class PuzzlePage extends VBox {
    private static final Generator FIRST = new Generator(8, 7, 0, Generator.Sizes.MIXED, 100, 54);
    private static final String ADVICE =
            "Drag each waiting job into the chart. Its height is its nodes, and its width its time limit. Can you beat the policies below?";

    private final Workspace workspace;
    private final Worker worker;
    private final ObjectProperty<Puzzle> puzzle =
            new SimpleObjectProperty<>(Puzzle.of(FIRST.generate().snapshot()));
    private final Label message = Controls.paragraph(ADVICE);
    private final GridPane scores = new GridPane(22, 2);
    private final PuzzleCanvas canvas;
    private Generator generator = FIRST;

    public PuzzlePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        canvas = new PuzzleCanvas(workspace, puzzle, this::say);
        VBox.setVgrow(canvas, Priority.ALWAYS);
        message.setId("puzzle-message");
        // Its height is fixed, so that the chart does not move under a drag.
        message.setMinHeight(44);
        message.setMaxHeight(44);
        message.setPadding(new Insets(0, 10, 0, 10));
        scores.setId("scores");
        scores.setPadding(new Insets(4, 10, 8, 10));
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Be the scheduler", "heading"),
                                Controls.spacer(),
                                Controls.button(
                                        "puzzle-clear",
                                        "Start again",
                                        () -> begin(puzzle.get().cleared())),
                                Controls.button(
                                        "puzzle-new",
                                        "Another queue…",
                                        () -> GeneratorForm.show(
                                                getScene().getWindow(),
                                                generator.withSeed(generator.seed() + 1),
                                                chosen -> {
                                                    begin(Puzzle.of(
                                                            chosen.generate().snapshot()));
                                                    generator = chosen;
                                                })),
                                Controls.button("puzzle-open", "Use the open queue", this::takeOpenQueue),
                                Controls.iconButton(
                                        "puzzle-close",
                                        Feather.X,
                                        "Back to the plan",
                                        () -> workspace.navigation().go(Page.TIMELINE))),
                        message,
                        canvas,
                        scores);
        Workspace.follow(this::showScores, puzzle);
    }

    public Puzzle puzzle() {
        return puzzle.get();
    }

    private void takeOpenQueue() {
        Snapshot snapshot = workspace.scenario().get().edited();
        worker.study("Preparing the queue", trials -> Puzzle.of(snapshot), this::begin);
    }

    private void begin(Puzzle fresh) {
        canvas.forget();
        puzzle.set(fresh);
        say(ADVICE, false);
    }

    private void say(String text, boolean refusal) {
        message.setText(text);
        message.getStyleClass().setAll("label", refusal ? "problem" : "plain");
    }

    private void showScores() {
        Puzzle own = puzzle.get();
        scores.getChildren().clear();
        scores.addRow(
                0,
                Stream.of("", "Mean wait", "Longest wait", "All done at", "Nodes busy", "Later than under FCFS")
                        .map(title -> Controls.label(title, "muted"))
                        .toArray(Label[]::new));
        addScore("You", own);
        own.rivals().forEach((preset, places) -> {
            addScore(
                    preset.equals(Textbook.CONSERVATIVE)
                            ? "Conservative"
                            : preset.key().toUpperCase(Locale.ROOT),
                    own.with(places));
            scores.add(
                    Controls.link("puzzle-" + preset.key(), "Start from this", () -> begin(own.with(places))),
                    6,
                    scores.getRowCount() - 1);
        });
    }

    private void addScore(String name, Puzzle schedule) {
        int row = scores.getRowCount();
        scores.add(Controls.label(name, "heading"), 0, row);
        schedule.score()
                .ifPresentOrElse(
                        score -> scores.addRow(
                                row,
                                Stream.of(
                                                Durations.brief(score.meanWait()),
                                                Durations.brief(score.longestWait()),
                                                schedule.snapshot().timeBase().brief(score.finish()),
                                                Metric.CORE_USE.format(score.use()),
                                                Phrases.count(score.delayed(), "job"))
                                        .map(Controls::label)
                                        .toArray(Label[]::new)),
                        () -> scores.add(
                                Controls.label(
                                        Phrases.count(schedule.unplaced().size(), "job") + " still to place", "muted"),
                                1,
                                row,
                                4,
                                1));
    }
}
