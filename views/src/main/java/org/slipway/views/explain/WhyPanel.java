package org.slipway.views.explain;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.lesson.Glossary;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.Durations;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.lesson.Terms;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Why the selected job waits and how its promise has moved, or whom the selected node is kept for. */
public final class WhyPanel extends VBox {
    private static final int OBSTACLES_SHOWN = 8;
    private static final int SLIPS_SHOWN = 5;
    private static final double BAR = 70;

    private final Workspace workspace;
    private final Navigator navigator;

    public WhyPanel(Workspace workspace, Navigator navigator) {
        super(6);
        this.workspace = workspace;
        this.navigator = navigator;
        setId("why");
        Workspace.follow(
                this::refresh,
                workspace.result(),
                workspace.selection(),
                workspace.insights().why(),
                workspace.insights().slippage());
    }

    private void refresh() {
        getChildren().clear();
        Selection selection = workspace.selection().get();
        Moment moment = workspace.moment();
        if (selection.hasNode()) {
            Vacancy.of(moment.run(), moment.plan(), selection.node()).ifPresent(this::addVacancy);
        }
        workspace.why().ifPresent(this::addSentence);
        workspace.insights().slippage().get().ifPresent(this::addSlips);
        workspace.why().ifPresent(this::addEvidence);
        workspace.why().ifPresent(this::addTerms);
        Controls.show(this, !getChildren().isEmpty());
    }

    private void say(String id, String text, String... styles) {
        if (!text.isEmpty()) {
            Label label = Controls.paragraph(text, styles);
            label.setId(id);
            getChildren().add(label);
        }
    }

    private void addVacancy(Vacancy vacancy) {
        Moment moment = workspace.moment();
        say("why-sentence", vacancy.keptSentence(new Words(moment.run()), moment.at()));
        say("why-terms", vacancy.termsSentence(moment.run(), moment.plan()));
        say("why-hint", vacancy.largestSentence(), Styles.SUCCESS);
        if (vacancy.keptFor() >= 0) {
            getChildren()
                    .add(jobLink("Select job " + moment.job(vacancy.keptFor()).id(), vacancy.keptFor()));
        }
    }

    private Node jobLink(String text, int job) {
        return Controls.link(
                "", text, () -> workspace.selection().set(workspace.moment().select(job)));
    }

    private void addSentence(Why why) {
        Moment moment = workspace.moment();
        String observed = moment.at() == moment.run().begin()
                        && workspace.scenario().get().edits().isEmpty()
                ? workspace
                        .input()
                        .get()
                        .observations()
                        .reasons()
                        .getOrDefault(moment.job(why.diagnosis().job()).id(), "")
                : "";
        say("why-sentence", (why.sentence() + " " + why.outcome()).strip());
        say("why-hint", why.hint(), Styles.SUCCESS);
        say("why-cost", why.testCost(), Styles.WARNING);
        say(
                "why-code",
                "Reason code: " + why.code()
                        + (observed.isEmpty() || observed.equals(why.code())
                                ? ""
                                : " (the snapshot says " + observed + ")"),
                "muted");
    }

    /** Only those up to the playhead: the later ones have not happened yet. */
    private void addSlips(Slippage slippage) {
        Moment moment = workspace.moment();
        List<Slip> slips = slippage
                .slipsOf(slippage.numberOf(moment, workspace.selection().get()))
                .stream()
                .filter(slip -> slip.at() <= moment.at())
                .toList();
        if (slips.isEmpty()) {
            return;
        }
        say(
                "why-slips",
                Phrases.count(slips.size(), "slip") + " so far, by "
                        + Durations.brief(slips.stream().mapToLong(Slip::delay).sum()) + " in all"
                        + (slips.size() > SLIPS_SHOWN ? "; the last " + SLIPS_SHOWN : ""),
                "heading");
        Words words = new Words(moment.run());
        slips.stream()
                .skip(Math.max(0, slips.size() - SLIPS_SHOWN))
                .forEach(slip -> getChildren()
                        .add(Controls.link(
                                "",
                                words.time(slip.at(), moment.at()) + "  " + slip.sentence(),
                                () -> navigator.show(slippage, slip.job(), slip.at()),
                                "plain")));
    }

    private void addEvidence(Why why) {
        if (!why.obstacles().isEmpty()) {
            say("", "In its way", "heading", "blocking");
            VBox list = new VBox(2);
            why.obstacles().stream()
                    .limit(OBSTACLES_SHOWN)
                    .forEach(obstacle -> list.getChildren()
                            .add(
                                    obstacle.job() >= 0
                                            ? jobLink(obstacle.text(), obstacle.job())
                                            : Controls.paragraph(obstacle.text())));
            if (why.obstacles().size() > OBSTACLES_SHOWN) {
                list.getChildren()
                        .add(Controls.label(
                                "and " + Phrases.count(why.obstacles().size() - OBSTACLES_SHOWN) + " more", "muted"));
            }
            getChildren().add(list);
        }
        say("", "It needs at least " + workspace.moment().site().describeNodes(why.nodesNeeded()), "heading");
        getChildren().add(funnel(why));
    }

    private static GridPane funnel(Why why) {
        GridPane grid = new GridPane(8, 2);
        grid.setId("funnel");
        int most = Math.max(1, why.funnel().get(0).nodes());
        for (Why.Stage stage : why.funnel()) {
            boolean tooFew = stage.nodes() < why.nodesNeeded();
            Region bar = new Region();
            bar.getStyleClass().addAll("funnel-bar", tooFew ? "too-few" : "enough");
            bar.setPrefWidth(Math.max(1, BAR * stage.nodes() / most));
            bar.setMaxSize(USE_PREF_SIZE, 9);
            Label count = Controls.label(
                    Phrases.count(stage.nodes()), tooFew ? new String[] {"heading", "blocking"} : new String[0]);
            count.setMinWidth(USE_PREF_SIZE);
            GridPane.setHalignment(count, HPos.RIGHT);
            grid.addRow(grid.getRowCount(), Controls.label(stage.test(), "muted"), count, bar);
        }
        return grid;
    }

    private void addTerms(Why why) {
        List<Glossary.Term> terms = Glossary.in(why.sentence() + " " + why.outcome());
        if (!terms.isEmpty()) {
            getChildren()
                    .add(Terms.linked(terms.stream()
                            .map(Glossary.Term::name)
                            .collect(Collectors.joining(", ", "In the glossary: ", ""))));
        }
    }
}
