package org.slipway.views.queue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PopupMenu;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Workspace;

/** The jobs at the playhead, sorted and filtered, with the same selection as every other view. */
public final class QueueTable extends VBox {
    private static final Comparator<String> BY_NUMBER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private static final int STATE_COLUMN = 2;
    private static final double STATE_WIDTH = 182;
    private static final double DOUBT_WIDTH = 64;

    private final Workspace workspace;
    private final TableView<QueueRow> table = new TableView<>();
    private final TextField filter = new TextField();
    private boolean refreshing;

    /** Double-clicking a row, or Enter, runs {@code frame}. */
    public QueueTable(Workspace workspace, QueueModel model, EditActions edits, Runnable frame) {
        this.workspace = workspace;
        filter.setId("filter");
        filter.setAccessibleText("Find a job");
        filter.setPromptText("Find a job, user, state or node");
        filter.setPrefWidth(260);
        filter.textProperty().bindBidirectional(model.filter());
        ComboBox<QueueModel.Scope> scope = Controls.choice(
                "scope", "Which jobs to list", List.of(QueueModel.Scope.values()), QueueModel.Scope::label);
        scope.valueProperty().bindBidirectional(model.scope());
        Label count = Controls.label("", "muted");
        count.setMinWidth(USE_PREF_SIZE);
        scope.setMinWidth(USE_PREF_SIZE);
        table.setId("queue");
        table.setAccessibleText("Jobs");
        table.setPlaceholder(Controls.label("No job matches at this time.", "muted"));
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        addColumns();
        TableColumn<QueueRow, ?> state = table.getColumns().get(STATE_COLUMN);
        VBox.setVgrow(table, Priority.ALWAYS);
        getChildren().addAll(Controls.strip(filter, scope, Controls.spacer(), count), table);
        wireRows(edits, frame);
        Workspace.follow(
                () -> {
                    List<QueueRow> rows = new ArrayList<>(model.rows());
                    if (table.getComparator() != null) {
                        rows.sort(table.getComparator());
                    }
                    refreshing = true;
                    table.getItems().setAll(rows);
                    if (rows.stream().anyMatch(row -> row.state().endsWith(QueueRow.IN_DOUBT))) {
                        state.setPrefWidth(Math.max(state.getPrefWidth(), STATE_WIDTH + DOUBT_WIDTH));
                    }
                    refreshing = false;
                    count.setText(String.format(Locale.ROOT, "%,d listed", rows.size()));
                    followSelection(false);
                },
                workspace.result(),
                model.filter(),
                model.scope());
        Workspace.follow(() -> followSelection(!table.isFocused()), workspace.selection());
    }

    public void focusFilter() {
        filter.requestFocus();
    }

    private void wireRows(EditActions edits, Runnable frame) {
        table.getSelectionModel().selectedItemProperty().addListener((observed, before, row) -> {
            if (!refreshing && row != null) {
                workspace.selection().set(row.selection());
            }
        });
        PopupMenu menu = new PopupMenu();
        table.setOnContextMenuRequested(event -> menu.show(
                table.getScene().getWindow(),
                edits.menu(
                        workspace.selection().get().job(),
                        NodeSet.EMPTY,
                        workspace.playhead().get()),
                event));
        table.setRowFactory(view -> {
            TableRow<QueueRow> row = new TableRow<>();
            row.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                    frame.run();
                }
            });
            return row;
        });
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                frame.run();
            }
        });
    }

    private void addColumns() {
        Comparator<QueueRow> byPlace =
                Comparator.comparingInt(row -> row.place() == 0 ? Integer.MAX_VALUE : row.place());
        column("#", 50, row -> row.place() == 0 ? "" : Integer.toString(row.place()), byPlace);
        column("Job", 96, QueueRow::id, Comparator.comparing(row -> row.job().id(), BY_NUMBER));
        column("State", STATE_WIDTH, QueueRow::state);
        timeColumn("Start", QueueRow::start);
        column("Name", 96, row -> row.job().name());
        column("User", 94, row -> row.job().owner().user());
        column(
                "Asks for",
                190,
                row -> Facts.size(workspace.moment(), row.job().request()),
                Comparator.<QueueRow>comparingInt(row -> row.job().request().minNodes())
                        .thenComparingInt(row -> row.job().request().cores()));
        column(
                "Limit",
                72,
                row -> Durations.brief(row.job().limit()),
                Comparator.comparingLong(row -> row.job().limit()));

        timeColumn("Forecast", QueueRow::projected);
        column("Partition", 86, row -> String.join(",", row.job().partitions()));
        column(
                "Nodes",
                220,
                row -> workspace.moment().cluster().hostList(row.nodes()),
                Comparator.comparingInt(row ->
                        row.nodes().isEmpty() ? Integer.MAX_VALUE : row.nodes().first()));
    }

    private void timeColumn(String title, ToLongFunction<QueueRow> time) {
        column(
                title,
                136,
                row -> workspace.moment().timeBase().brief(time.applyAsLong(row)),
                Comparator.comparingLong(
                        row -> time.applyAsLong(row) == Times.NONE ? Times.FOREVER : time.applyAsLong(row)));
    }

    private void column(String title, double width, Function<QueueRow, String> text) {
        column(title, width, text, Comparator.comparing(text));
    }

    private void column(String title, double width, Function<QueueRow, String> text, Comparator<QueueRow> order) {
        TableColumn<QueueRow, QueueRow> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setComparator(order);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(ignored -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable QueueRow row, boolean empty) {
                super.updateItem(row, empty);
                setText(row == null ? "" : text.apply(row));
            }
        });
        table.getColumns().add(column);
    }

    /** Prefers the selected task's own row to another of the same job. */
    private void followSelection(boolean scroll) {
        Selection selection = workspace.selection().get();
        List<QueueRow> rows = table.getItems();
        int found = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).selection().job() == selection.job())
                .boxed()
                .min(Comparator.comparing(i -> !rows.get(i).selection().equals(selection)))
                .orElse(-1);
        refreshing = true;
        Controls.select(table, found);
        refreshing = false;
        if (scroll && found >= 0) {
            table.scrollTo(Math.max(0, found - 1));
        }
    }
}
