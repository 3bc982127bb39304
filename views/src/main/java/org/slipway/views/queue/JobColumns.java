package org.slipway.views.queue;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** Keeps a table's columns as the model has them: which there are, how wide, and which one sorts. */
final class JobColumns {
    private static final double INDENT = 16;
    private static final double PADDING = 18;
    private static final double SORT_ARROW = 14;
    private static final double WIDEST = 280;

    /** The widths are taken from so many rows, spread over the list. */
    private static final int SAMPLED = 120;

    private final TableView<QueueRow> table;
    private final QueueModel model;
    private final Map<JobColumn, TableColumn<QueueRow, QueueRow>> columns = new EnumMap<>(JobColumn.class);
    private final Map<JobColumn, Integer> longest = new EnumMap<>(JobColumn.class);
    private final Text ruler = new Text();

    JobColumns(TableView<QueueRow> table, QueueModel model) {
        this.table = table;
        this.model = model;
        ruler.setFont(Font.font(12.5));
        Stream.of(JobColumn.values()).forEach(column -> columns.put(column, column(column)));
        table.addEventFilter(MouseEvent.MOUSE_RELEASED, this::sortByHeading);
        // The model sorts, and off the UI thread.
        table.setSortPolicy(view -> {
            model.order().set(order());
            return true;
        });
        Workspace.follow(
                () -> {
                    table.getColumns()
                            .setAll(model.columns().get().stream()
                                    .map(columns::get)
                                    .toList());
                    fit(model.listing().lines());
                },
                model.columns());
    }

    /** A heading's first click sorts it the way that is looked for, which for a wait is the longest first. */
    private void sortByHeading(MouseEvent event) {
        Node node = event.getPickResult().getIntersectedNode();
        while (node != null && !(node instanceof TableColumnHeader)) {
            node = node.getParent();
        }
        if (node instanceof TableColumnHeader header
                && header.getTableColumn() != null
                && header.getTableColumn().getUserData() instanceof JobColumn clicked
                && event.getButton() == MouseButton.PRIMARY
                && event.isStillSincePress()) {
            QueueModel.Order order = model.order().get();
            boolean descending = order.column() == clicked ? !order.descending() : clicked.descends();
            TableColumn<QueueRow, QueueRow> column = requireNonNull(columns.get(clicked));
            column.setSortType(descending ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
            table.getSortOrder().setAll(List.of(column));
            event.consume();
        }
    }

    private QueueModel.Order order() {
        return table.getSortOrder().stream()
                .findFirst()
                .map(first -> new QueueModel.Order(
                        (JobColumn) first.getUserData(), first.getSortType() == TableColumn.SortType.DESCENDING))
                .orElse(QueueModel.Order.QUEUE);
    }

    private TableColumn<QueueRow, QueueRow> column(JobColumn what) {
        TableColumn<QueueRow, QueueRow> column = new TableColumn<>();
        Label title = Controls.label(what.title(), "heading");
        Controls.hint(title, what.help());
        column.setGraphic(title);
        column.setId("column-" + what.key());
        column.setUserData(what);
        column.setReorderable(false);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(ignored -> new Cell(what));
        if (what.numeric()) {
            column.getStyleClass().add("number");
        }
        return column;
    }

    /** For other jobs. */
    void forgetWidths() {
        longest.clear();
    }

    /** Columns only grow, so that they keep still while the run plays. */
    void fit(List<QueueRow> lines) {
        int step = Math.max(1, lines.size() / SAMPLED);
        for (JobColumn column : model.columns().get()) {
            Optional<QueueRow> widest = IntStream.iterate(
                            0, line -> line < lines.size(), line -> line + (line < SAMPLED / 3 ? 1 : step))
                    .mapToObj(lines::get)
                    .max(Comparator.comparingInt(row -> length(column, row)));
            int length = widest.map(row -> length(column, row)).orElse(0);
            if (length > longest.getOrDefault(column, -1)) {
                longest.put(column, length);
                double text = widest.map(row ->
                                width(column.text(row)) * (row.fold().group() ? 1.25 : 1.08) + indent(column, row))
                        .orElse(0.0);
                double title = 1.15 * width(column.title()) + SORT_ARROW;
                requireNonNull(columns.get(column)).setPrefWidth(Math.min(WIDEST, Math.max(title, text) + PADDING));
            }
        }
    }

    private static int length(JobColumn column, QueueRow row) {
        return column.text(row).length() + (int) indent(column, row) / 7;
    }

    private static double indent(JobColumn column, QueueRow row) {
        return column == JobColumn.JOB ? INDENT * (row.fold().depth() + 1) : 0;
    }

    private double width(String text) {
        ruler.setText(text);
        return ruler.getLayoutBounds().getWidth();
    }

    private final class Cell extends TableCell<QueueRow, QueueRow> {
        private final JobColumn column;
        private final Label handle = Controls.label("", "fold");

        Cell(JobColumn column) {
            this.column = column;
            setGraphicTextGap(0);
            handle.setOnMousePressed(event -> {
                QueueRow row = getItem();
                if (row != null && !row.fold().key().isEmpty() && !row.fold().group()) {
                    model.toggle(row);
                    event.consume();
                }
            });
        }

        @Override
        protected void updateItem(@Nullable QueueRow row, boolean empty) {
            super.updateItem(row, empty);
            setText(row == null ? "" : column.text(row));
            if (row != null && length(column, row) > longest.getOrDefault(column, 0)) {
                // The sample missed this one, and widths cannot change during a layout.
                Platform.runLater(() -> fit(List.of(row)));
            }
            setGraphic(row != null && column == JobColumn.JOB ? handle : null);
            pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("doubted"),
                    row != null && column == JobColumn.STATE && row.state().endsWith(QueueRow.IN_DOUBT));
            if (row != null && column == JobColumn.JOB) {
                handle.setText(row.fold().key().isEmpty() ? "" : row.fold().open() ? "▾" : "▸");
                handle.setMinWidth(indent(column, row));
            }
        }
    }
}
