package org.slipway.views.explain;

import atlantafx.base.theme.Styles;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.steps.Narrator;
import org.slipway.model.message.Phrases;
import org.slipway.model.sim.Decision;
import org.slipway.views.drawing.Moment;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Step;
import org.slipway.views.workspace.Workspace;

/** The pass at the playhead, one decision at a time. While it is in view, the chart and the grid show the same step. */
public final class StepsPane extends VBox {

    private final Insights insights;
    private final TableView<Integer> queue = new TableView<>();
    private final Label count = Controls.label("", "muted");
    private final VBox story = new VBox();
    private final Button first;
    private final Button back;
    private final Button next;
    private final Button last;
    private boolean following;

    public StepsPane(Workspace workspace) {

        insights = workspace.insights();
        first = Controls.iconButton("first-step", Feather.CHEVRONS_LEFT, "Before the first decision", () -> go(0));
        back = Controls.button(
                "previous-step",
                "Back",
                () -> go(Math.min(insights.wantedStep().get(), queue.getItems().size()) - 1));
        next = Controls.button(
                "next-step", "Next decision", () -> go(insights.wantedStep().get() + 1));
        last = Controls.iconButton(
                "last-step", Feather.CHEVRONS_RIGHT, "After the last decision", () -> go(Integer.MAX_VALUE));
        next.getStyleClass().add(Styles.ACCENT);
        count.setId("step-count");
        story.getStyleClass().add("pad");
        queue.setId("decisions");
        queue.setAccessibleText("Decisions of the pass");

        queue.prefWidthProperty().bind(Bindings.max(300, widthProperty().multiply(0.3)));
        queue.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        Controls.column(queue, "#", 46, index -> Integer.toString(index + 1));
        Controls.column(
                queue,
                "Job",
                90,
                index -> cell(
                        index,
                        (step, decision) -> step.moment().job(decision.job()).id()));
        Controls.column(
                queue,
                "Decision",
                150,
                index -> cell(
                        index,
                        (step, decision) ->
                                index < step.made() ? decision.reason().label() : ""));
        queue.getSelectionModel().selectedItemProperty().addListener((observed, before, index) -> {
            if (index != null && !following) {
                go(index + 1);
            }
        });
        BorderPane body = new BorderPane(
                Controls.scrolling(story), null, null, null, new HBox(queue, new Separator(Orientation.VERTICAL)));
        queue.setMinHeight(0);
        queue.setPrefHeight(100);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(Controls.strip(first, back, next, last, count), body);
        Workspace.follow(() -> insights.step().get().ifPresentOrElse(this::show, this::clear), insights.step());
    }

    private String cell(int index, BiFunction<Step, Decision, String> text) {
        return insights.step()
                .get()
                .filter(step -> index < step.decisions().size())
                .map(step -> text.apply(step, step.decisions().get(index)))
                .orElse("");
    }

    private void go(int made) {
        insights.step()
                .get()
                .ifPresent(step -> insights.wantedStep()
                        .set(Math.max(0, Math.min(made, step.decisions().size()))));
    }

    private void clear() {
        Stream.of(first, back, next, last).forEach(button -> button.setDisable(true));
        count.setText("Making the pass…");
        queue.setPlaceholder(new Label());
        queue.getItems().clear();
        story.getChildren().clear();
    }

    private void show(Step step) {
        queue.setPlaceholder(Controls.label("No job is waiting.", "muted"));
        Moment moment = step.moment();
        int all = step.decisions().size();
        Stream.of(first, back).forEach(button -> button.setDisable(step.made() == 0));
        Stream.of(next, last).forEach(button -> button.setDisable(step.made() == all));
        count.setText(Phrases.count(step.made()) + " of " + Phrases.count(all, "decision") + " in the pass at "
                + moment.timeBase().brief(moment.at()));
        following = true;
        if (queue.getItems().size() != all) {
            queue.getItems().setAll(IntStream.range(0, all).boxed().toList());
        }
        queue.refresh();
        if (queue.getSelectionModel().getSelectedIndex() != step.made() - 1) {
            Controls.select(queue, step.made() - 1);
            queue.scrollTo(Math.max(0, step.made() - 4));
        }
        following = false;
        tell(step);
    }

    private void tell(Step step) {
        Moment moment = step.moment();
        Words words = new Words(moment.run());
        Narrator narrator = new Narrator(words, moment.at());
        Label sentence = Controls.paragraph(
                step.last()
                        .map(narrator::sentence)
                        .orElse(
                                step.decisions().isEmpty()
                                        ? "No job is waiting at the playhead, so the pass has nothing to decide."
                                        : "The pass begins with "
                                                + Phrases.count(
                                                        moment.plan().running().size(), "job") + " running and "
                                                + Phrases.count(
                                                        moment.plan().waiting().size())
                                                + " waiting. It takes them in this order."),
                "heading");
        sentence.setId("step-sentence");
        story.getChildren().setAll(sentence);
        step.last()
                .ifPresent(decision -> IntStream.range(0, decision.attempts().size())
                        .forEach(index -> {
                            Label number = Controls.label(Integer.toString(index + 1), "attempt");
                            number.setMinWidth(USE_PREF_SIZE);
                            story.getChildren()
                                    .add(new HBox(
                                            8,
                                            number,
                                            Controls.paragraph(narrator.describe(
                                                    decision,
                                                    decision.attempts().get(index)))));
                        }));
        moment.shadow()
                .ifPresent(shadow -> story.getChildren()
                        .add(Controls.paragraph(
                                "The shadow time is " + words.time(shadow.time(), moment.at()) + ", when job "
                                        + words.id(shadow.job())
                                        + " is to start. A later job may start now if it ends by then"
                                        + (shadow.spare().isEmpty()
                                                ? "; nothing is spare."
                                                : ", or keeps to the "
                                                        + Phrases.count(
                                                                shadow.spare().size()) + " spare "
                                                        + moment.site()
                                                                .nodeWord(shadow.spare()
                                                                        .size()) + "."),
                                "muted")));
    }
}
