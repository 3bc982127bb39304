package org.slipway.views.study;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.slipway.model.io.Commands;
import org.slipway.model.report.Tables;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.Answer;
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
    private record Found(Scenario scenario, Answer answer) {}

    private final Workspace workspace;
    private final Worker worker;
    private final ComboBox<String> nodes = new ComboBox<>();
    private final TextField from = field("down-from", "Start of the maintenance", "Tue 08:00", 120);
    private final TextField length = field("down-for", "Length of the maintenance", "8h", 60);
    private final TextField job = field("deadline-job", "Job with a deadline", "", 110);
    private final TextField deadline = field("deadline", "Deadline", "tomorrow 09:00", 150);
    private final TextField submission =
            field("submission", "The new job's sbatch command", "sbatch -N 2 -t 8:00:00", 330);
    private final Label summary = Controls.paragraph("");
    private final RowsTable proposals;
    private Optional<Found> found = Optional.empty();

    public AdvisePage(Workspace workspace, Worker worker) {
        this.workspace = workspace;
        this.worker = worker;
        nodes.setId("down");
        nodes.setAccessibleText("Nodes to take down");
        nodes.setEditable(true);
        nodes.setPrefWidth(190);
        summary.setId("advice");
        proposals = new RowsTable(
                workspace,
                "proposals",
                "Each proposal is tried in a run to the end, and listed here from the best down.");
        proposals.onOpen(this::open);
        Button open = Controls.button(
                "open-proposal", "Open as a scenario", () -> proposals.chosen().ifPresent(this::open));
        open.getStyleClass().add(Styles.ACCENT);
        open.disableProperty()
                .bind(proposals.getSelectionModel().selectedItemProperty().isNull());
        GridPane questions = new GridPane(12, 8);
        question(
                questions,
                "Maintenance",
                "find-slot",
                "Find the cheapest slot",
                this::slots,
                new Label("Take down"),
                nodes,
                new Label("from"),
                from,
                new Label("for"),
                length);
        question(
                questions,
                "A deadline",
                "find-change",
                "Find the smallest change",
                () -> new DeadlineSearch(job.getText().strip(), time(deadline)),
                new Label("Job"),
                job,
                new Label("must start by"),
                deadline);
        question(
                questions,
                "A new job",
                "find-start",
                "Find its start",
                () -> new SubmitSearch(Commands.submission(submission.getText(), snapshot())),
                submission);
        VBox top = new VBox(questions, summary);
        top.getStyleClass().add("pad");
        getChildren()
                .addAll(
                        top,
                        Controls.strip(
                                Controls.label("Proposals", "heading"), open, Controls.spacer(), proposals.csvButton()),
                        proposals);
        Workspace.follow(this::prepare, workspace.navigation().page(), workspace.result());
        Workspace.onChange(
                () -> {
                    found = Optional.empty();
                    summary.setText("");
                    proposals.empty();
                    job.clear();
                },
                workspace.input());
        workspace.navigation().onDeadline(id -> {
            job.setText(id);
            deadline.requestFocus();
        });
    }

    private static TextField field(String id, String purpose, String text, double width) {
        TextField field = new TextField(text);
        field.setId(id);
        field.setAccessibleText(purpose);
        field.setPrefWidth(width);
        return field;
    }

    private void question(
            GridPane grid, String title, String id, String action, Supplier<Question> search, Control... controls) {
        Button find = Controls.button(id, action, () -> workspace.attempt(() -> ask(search.get())));
        find.setMaxWidth(Double.MAX_VALUE);
        HBox fields = new HBox(6, controls);
        fields.setAlignment(Pos.CENTER_LEFT);
        Stream.of(controls)
                .forEach(control -> control.addEventHandler(ActionEvent.ACTION, event -> {
                    if (control instanceof TextField) {
                        find.fire();
                    }
                }));
        grid.addRow(grid.getRowCount(), Controls.label(title, "heading"), fields, find);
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
                SlotSearch.USUAL_STEP,
                workspace.input().get().observations().past());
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
        summary.setText("");
        proposals.empty();
        worker.study("Searching", trials -> search.answer(scenario, trials), answer -> {
            found = Optional.of(new Found(scenario, answer));
            summary.setText(answer.summary());
            proposals.show(
                    Tables.proposals(answer, scenario, workspace.input().get().observations()));
            proposals.getSelectionModel().selectFirst();
        });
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
