package org.slipway.views.explain;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.explain.why.QueuePlace;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.lesson.Glossary;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Reply;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Durations;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.lesson.Terms;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Workspace;

/** Why the selected job waits and how its promise has moved, or whom the selected node is kept for. */
public final class WhyPanel extends VBox {
    private static final int OBSTACLES_SHOWN = 5;
    private static final int UNFOLDED_AT_ONCE = 100;
    private static final int SLIPS_SHOWN = 5;
    private static final double BAR = 70;

    private final Workspace workspace;
    private final Navigator navigator;
    /** How many lines of each list have been asked for, by its id. */
    private final Map<String, Integer> unfolded = new HashMap<>();

    public WhyPanel(Workspace workspace, Navigator navigator) {
        super(4);
        this.workspace = workspace;
        this.navigator = navigator;
        setId("why");
        Workspace.onChange(unfolded::clear, workspace.selection());
    }

    /** The reply is one for a task that waits. */
    public void show(Optional<Reply> reply, Optional<Vacancy.Told> vacancy) {
        getChildren().clear();
        vacancy.ifPresent(this::addVacancy);
        addTenants();
        addRestOfArray();
        reply.ifPresent(one -> one.waiting().ifPresent(waiting -> addReasons(one, waiting)));
        workspace.insights().slippage().get().ifPresent(this::addSlips);
        reply.flatMap(Reply::waiting).ifPresent(this::addEvidence);
        Controls.show(this, !getChildren().isEmpty());
    }

    /** From a task that has started, to the answer for those that have not. */
    private void addRestOfArray() {
        Moment moment = workspace.moment();
        Selection chosen = workspace.selection().get();
        Plan.Entry entry = moment.entry(chosen.job());
        long left = entry != null && moment.started(chosen.task()) ? Facts.leftWaiting(moment, entry) : 0;
        if (left > 0) {
            Selection next = Selection.ofTask(chosen.job(), Reply.task(moment.run(), moment.plan(), chosen.job(), ""));
            getChildren()
                    .add(Controls.link(
                            "why-rest",
                            "Why " + Phrases.count(left, "more task") + " of its array "
                                    + (left == 1 ? "waits" : "wait"),
                            () -> workspace.selection().set(next)));
        }
    }

    private void addTenants() {
        Moment moment = workspace.moment();
        int node = workspace.selection().get().node();
        Words words = new Words(moment.run());
        Stream<Plan.Slot> slots = node < 0
                ? Stream.empty()
                : moment.plan().underWay().filter(slot -> slot.nodes().contains(node));
        addList(
                "running-on-it",
                "Running on it",
                slots.sorted(Comparator.comparingLong(Plan.Slot::end))
                        .map(slot -> new Why.Obstacle(
                                "Job " + moment.run().tasks().id(slot.task()) + ", "
                                        + (slot.tenure().suspended()
                                                ? "suspended"
                                                : Resource.CORES.describe(slot.allocation()
                                                                .on(node)
                                                                .cores()) + " until "
                                                        + words.time(slot.end(), moment.at())),
                                slot.job(),
                                slot.task(),
                                ""))
                        .toList());
    }

    private void heading(String text) {
        say("", text, "heading", "part");
    }

    private void say(String id, String text, String... styles) {
        if (!text.isEmpty()) {
            Label label = Controls.paragraph(text, styles);
            label.setId(id);
            getChildren().add(label);
        }
    }

    private void addVacancy(Vacancy.Told vacancy) {
        heading("What is free on it");
        say("why-sentence", vacancy.kept());
        say("why-terms", vacancy.terms());
        say("why-hint", vacancy.largest(), Styles.SUCCESS);
        if (vacancy.keptFor() >= 0) {
            getChildren()
                    .add(jobLink(
                            "Select job "
                                    + workspace.moment().job(vacancy.keptFor()).id(),
                            vacancy.keptFor()));
        }
    }

    private Node jobLink(String text, int job) {
        return Controls.link(
                "", text, () -> workspace.selection().set(workspace.moment().select(job)));
    }

    private void addReasons(Reply reply, Reply.Waiting waiting) {
        Why why = waiting.why();
        heading("Why it waits");
        say("why-sentence", reply.status().sentence());
        say("why-cost", why.testCost(), Styles.WARNING);
        say("why-code", reply.code(), "muted");
        if (!waiting.changes().isEmpty()) {
            heading("What its user could change");
            waiting.changes()
                    .forEach(change ->
                            say("why-hint", change, reply.doubt().isEmpty() ? Styles.SUCCESS : Styles.WARNING));
        }
        heading("Its place in the queue");
        say("why-place", (why.place().summary() + " " + why.place().order()).strip());
        if (!why.place().factors().isEmpty()) {
            getChildren().add(factors(why.place(), waiting.ahead()));
        }
    }

    private GridPane factors(QueuePlace place, String ahead) {
        GridPane grid = new GridPane(14, 1);
        grid.setId("factors");
        ColumnConstraints numbers = new ColumnConstraints();
        numbers.setHalignment(HPos.RIGHT);
        numbers.setMinWidth(USE_PREF_SIZE);
        grid.getColumnConstraints()
                .addAll(new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_COMPUTED_SIZE), numbers, numbers);
        grid.add(Controls.label("This job", "muted"), 1, 0);
        if (place.ahead() >= 0) {
            grid.add(jobLink("Job " + ahead, place.ahead()), 2, 0);
        }
        for (QueuePlace.Factor factor : place.factors()) {
            String style = factor.name().equals(QueuePlace.TOTAL) ? "heading" : "plain";
            int row = grid.getRowCount();
            grid.addRow(
                    row,
                    Controls.label(factor.name(), style, "muted"),
                    Controls.label(Phrases.count(factor.own()), style));
            if (place.ahead() >= 0) {
                grid.add(Controls.label(Phrases.count(factor.ahead()), style), 2, row);
            }
        }
        return grid;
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
                "heading",
                "part");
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

    private void addEvidence(Reply.Waiting waiting) {
        Why why = waiting.why();
        addList("in-its-way", "In its way, by the plan", why.obstacles());
        say("", waiting.without(), "muted");
        addList(
                "before-it",
                "Also on its nodes before it, in the run",
                waiting.inRun().before());
        heading("It needs at least " + workspace.moment().site().describeNodes(why.nodesNeeded()));
        getChildren().add(funnel(why));
        addTerms(why);
    }

    private void addList(String id, String title, List<Why.Obstacle> obstacles) {
        if (!obstacles.isEmpty()) {
            heading(title);
            VBox list = new VBox(1);
            list.setId(id);
            fill(list, obstacles);
            getChildren().add(list);
        }
    }

    private Node line(Why.Obstacle one) {
        if (one.task() >= 0) {
            return Controls.link(
                    "", one.text(), () -> workspace.selection().set(Selection.ofTask(one.job(), one.task())));
        }
        return one.job() >= 0 ? jobLink(one.text(), one.job()) : Controls.paragraph(one.text());
    }

    private void fill(VBox list, List<Why.Obstacle> obstacles) {
        int wanted = unfolded.getOrDefault(list.getId(), OBSTACLES_SHOWN);
        // A link to one more line would take the room of that line.
        int shown = obstacles.size() == wanted + 1 ? wanted + 1 : wanted;
        list.getChildren()
                .setAll(obstacles.stream().limit(shown).map(one -> line(one)).toList());
        int rest = obstacles.size() - shown;
        if (rest > 0) {
            String text = rest <= UNFOLDED_AT_ONCE
                    ? "Show " + rest + " more"
                    : "Show " + UNFOLDED_AT_ONCE + " of " + Phrases.count(rest) + " more";
            list.getChildren()
                    .add(Controls.link(
                            list.getId() + "-more",
                            text,
                            () -> {
                                unfolded.put(list.getId(), shown + UNFOLDED_AT_ONCE);
                                fill(list, obstacles);
                            },
                            "heading"));
        }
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
