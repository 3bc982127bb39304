package org.slipway.views.study;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.io.Commands;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Answer;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.DeadlineSearch;
import org.slipway.model.study.Question;
import org.slipway.model.study.SlotSearch;
import org.slipway.model.study.SubmitSearch;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** Three questions, each answered by a search. A proposal opens as a scenario. */
public final class AdvisePage extends VBox {
    private record Found(Scenario scenario, Answer answer, String assumptions) {}

    private record Line(String words, Control field) {}

    private final Workspace workspace;
    private final Worker worker;
    private final ComboBox<String> nodes = new ComboBox<>();
    private final TextField from = field("down-from", "Start of the maintenance", "Tue 08:00");
    private final TextField length = field("down-for", "Length of the maintenance", "8h");
    private final TextField job = field("deadline-job", "Job with a deadline", "");
    private final TextField deadline = field("deadline", "Deadline", "tomorrow 09:00");
    private final TextField submission = field("submission", "The new job's sbatch command", "sbatch -N 2 -t 8:00:00");
    private final Label summary = Controls.paragraph("");
    private final Label basis = Controls.paragraph("", "muted");
    private final RowsTable proposals;
    private Optional<Found> found = Optional.empty();

    public AdvisePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        nodes.setId("down");
        nodes.setAccessibleText("Nodes to take down");
        nodes.setEditable(true);

        summary.setId("advice");
        proposals = new RowsTable(
                workspace,
                "proposals",
                "Each proposal is tried in a run of its own, and listed here from the best down.");
        proposals.onOpen(this::open);
        Button open = Controls.button(
                "open-proposal", "Open as a scenario", () -> proposals.chosen().ifPresent(this::open));
        open.getStyleClass().add(Styles.ACCENT);
        open.disableProperty()
                .bind(proposals.getSelectionModel().selectedItemProperty().isNull());
        HBox questions = new HBox(
                10,
                question(
                        "Maintenance",
                        "find-slot",
                        "Find the cheapest slot",
                        this::slots,
                        new Line("Take down", nodes),
                        new Line("from", from),
                        new Line("for", length)),
                question(
                        "A deadline",
                        "find-change",
                        "Find the smallest change",
                        () -> new DeadlineSearch(job.getText().strip(), time(deadline)),
                        new Line("Job", job),
                        new Line("starts by", deadline)),
                question(
                        "A new job",
                        "find-start",
                        "Find its start",
                        () -> new SubmitSearch(Commands.submission(submission.getText(), snapshot())),
                        new Line("Submit", submission)));
        basis.setId("advice-basis");
        summary.managedProperty().bind(summary.textProperty().isNotEmpty());
        basis.managedProperty().bind(basis.textProperty().isNotEmpty());
        VBox top = new VBox(questions, basis, summary);
        top.getStyleClass().add("pad");
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Jobs to come", "heading"), FutureChoice.of(workspace, "advice-future")),
                        top,
                        Controls.strip(
                                Controls.label("Proposals", "heading"), open, Controls.spacer(), proposals.csvButton()),
                        proposals);
        Workspace.follow(this::prepare, workspace.navigation().page(), workspace.result());
        Workspace.onChange(
                () -> {
                    forget();
                    job.clear();
                },
                workspace.input());
        Workspace.onChange(this::forget, workspace.future());
        workspace.navigation().onDeadline(id -> {
            job.setText(id);
            deadline.requestFocus();
        });
    }

    private static TextField field(String id, String purpose, String text) {
        TextField field = new TextField(text);
        field.setId(id);
        field.setAccessibleText(purpose);

        return field;
    }

    private VBox question(String title, String id, String action, Supplier<Question> search, Line... lines) {
        Button find = Controls.button(id, action, () -> workspace.attempt(() -> ask(search.get())));
        find.setMaxWidth(Double.MAX_VALUE);
        GridPane fields = new GridPane(8, 5);
        for (Line line : lines) {
            Label words = new Label(line.words());
            words.setMinWidth(USE_PREF_SIZE);
            line.field().setPrefWidth(60);
            line.field().setMaxWidth(Double.MAX_VALUE);
            GridPane.setHgrow(line.field(), Priority.ALWAYS);
            if (line.field() instanceof TextField field) {
                field.setOnAction(event -> find.fire());
            }
            fields.addRow(fields.getRowCount(), words, line.field());
        }
        VBox.setVgrow(fields, Priority.ALWAYS);
        VBox card = new VBox(Controls.label(title, "heading"), fields, find);
        card.getStyleClass().add("card");
        card.setPrefWidth(200);
        HBox.setHgrow(card, Priority.ALWAYS);
        return card;
    }

    private void forget() {
        found = Optional.empty();
        basis.setText("");
        summary.setText("");
        proposals.empty();
    }

    private Snapshot snapshot() {
        return workspace.scenario().get().edited();
    }

    private long time(TextField field) {
        return snapshot().timeBase().parse(field.getText(), snapshot().now());
    }

    private Question slots() {
        return new SlotSearch(
                workspace.moment().site().hosts(nodes.getEditor().getText()),
                from.getText().isBlank() ? Times.NONE : time(from),
                Durations.parse(length.getText(), Times.MINUTE),
                SlotSearch.USUAL_WITHIN,
                SlotSearch.USUAL_STEP);
    }

    /** Offers the machine's racks, and the selected job or else the last in the queue. */
    private void prepare() {
        if (workspace.navigation().page().get() != Page.ADVISE) {
            return;
        }
        Moment moment = workspace.moment();
        List<String> racks = Stream.concat(moment.site().rackNames().stream(), Stream.of("ALL"))
                .toList();
        if (!racks.equals(nodes.getItems())) {
            nodes.getItems().setAll(racks);
            nodes.setValue(racks.get(0));
        }
        if (job.getText().isEmpty()) {
            Optional.ofNullable(moment.entry(workspace.selection().get().job()))
                    .or(() -> moment.plan().waiting().stream().reduce((earlier, later) -> later))
                    .ifPresent(entry -> job.setText(moment.job(entry.job()).id()));
        }
    }

    private void ask(Question search) {
        Scenario scenario = workspace.scenario().get();
        AssumedFuture.Kind kind = workspace.future().get();
        Past past = workspace.input().get().observations().past();
        forget();
        worker.study(
                "Searching",
                trials -> {
                    AssumedFuture future = search.future(kind, scenario, past);
                    return new Found(scenario, search.answer(scenario, future, trials), future.sentence());
                },
                this::show);
    }

    private void show(Found known) {
        found = Optional.of(known);
        basis.setText(known.assumptions());
        summary.setText(known.answer().summary());
        proposals.show(Tables.proposals(
                known.answer(), known.scenario(), workspace.input().get().observations()));
        proposals.getSelectionModel().selectFirst();
    }

    private void open(int row) {
        found.ifPresent(known -> {
            workspace
                    .scenarios()
                    .branch(known.scenario()
                            .withAll(known.answer().proposals().get(row).edits()));
            workspace.navigation().go(Page.COMPARE);
        });
    }
}
