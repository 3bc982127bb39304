package org.slipway.views.study;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.Button;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.report.Rows;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Any rows as a table that sorts, and that can be saved as CSV. */
final class RowsTable extends TableView<Integer> {
    private static final int ROWS_MEASURED = 60;

    private final Workspace workspace;
    private Rows rows = Rows.of(List.of(), List.of());

    RowsTable(Workspace workspace, String id, String whenEmpty) {
        this.workspace = workspace;
        setId(id);
        setAccessibleText("Table of " + id);
        setPlaceholder(Controls.label(whenEmpty, "muted"));
        setMinHeight(80);

        VBox.setVgrow(this, Priority.ALWAYS);
    }

    void show(Rows shown) {
        getItems().clear();
        rows = shown;
        Rows filled = shown.count() > ROWS_MEASURED ? shown : shown.withoutEmptyColumns();
        getColumns()
                .setAll(IntStream.range(0, filled.columns().size())
                        .mapToObj(index -> column(filled, index))
                        .toList());
        getItems().setAll(IntStream.range(0, rows.count()).boxed().toList());
    }

    void empty() {
        show(Rows.of(List.of(), List.of()));
    }

    private static TableColumn<Integer, Object> column(Rows rows, int index) {
        TableColumn<Integer, Object> column =
                new TableColumn<>(Rows.title(rows.columns().get(index)));
        int letters = IntStream.range(0, Math.min(rows.count(), ROWS_MEASURED))
                .map(row -> rows.row().apply(row).get(index).toString().length())
                .reduce(column.getText().length() + 2, Math::max);
        column.setPrefWidth(Math.min(620, 20 + 7.4 * letters));
        column.setCellValueFactory(cell ->
                new ReadOnlyObjectWrapper<>(rows.row().apply(cell.getValue()).get(index)));
        column.setComparator(Comparator.comparingDouble((Object cell) ->
                        Rows.value(cell) instanceof Number number ? number.doubleValue() : Double.MAX_VALUE)
                .thenComparing(cell -> Rows.value(cell).toString()));
        return column;
    }

    /** The number of the selected row, however the table is sorted. */
    Optional<Integer> chosen() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem());
    }

    /** On a double click, or Enter. */
    void onOpen(IntConsumer action) {
        setOnMouseClicked(
                event -> chosen().filter(row -> event.getClickCount() == 2).ifPresent(action::accept));
        setOnKeyPressed(event ->
                chosen().filter(row -> event.getCode() == KeyCode.ENTER).ifPresent(action::accept));
    }

    Button csvButton() {
        Button button = Controls.button(getId() + "-csv", "CSV…", () -> Saving.csv(workspace, this, getId(), rows));
        button.disableProperty().bind(Bindings.isEmpty(getItems()));
        return button;
    }
}
