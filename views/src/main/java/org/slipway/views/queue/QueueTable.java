package org.slipway.views.queue;

import atlantafx.base.theme.Styles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.EditActions;
import org.slipway.views.study.Saving;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PopupMenu;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** The jobs at the playhead, sorted, filtered and grouped, with the same selection as every other view. */
public final class QueueTable extends VBox {
    private static final PseudoClass GROUP = PseudoClass.getPseudoClass("group");
    private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

    private final Workspace workspace;
    private final QueueModel model;
    private final TableView<QueueRow> table = new TableView<>();
    private final Label count = Controls.label("", "muted");
    private boolean refreshing;

    /** Double-clicking a row, or Enter, runs {@code frame}. */
    public QueueTable(Workspace workspace, QueueModel model, EditActions edits, Runnable frame) {
        this.workspace = workspace;
        this.model = model;
        table.setId("queue");
        table.setAccessibleText("Jobs");
        table.setPlaceholder(Controls.label("No job matches at this time.", "muted"));
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        JobColumns columns = new JobColumns(table, model);
        VBox.setVgrow(table, Priority.ALWAYS);
        getChildren().addAll(controls(), table);
        wireRows(edits, frame);
        model.onListing(listing -> {
            columns.fit(listing.lines());
            show(listing);
        });
        Workspace.onChange(columns::forgetWidths, workspace.input(), model.grouping());
        Workspace.onChange(() -> table.scrollTo(0), model.filter(), model.order(), model.grouping());
        Workspace.onChange(() -> followSelection(!table.isFocused()), workspace.selection());
        model.shown().bind(sceneProperty().isNotNull());
    }

    private HBox controls() {
        TextField filter = new TextField();
        filter.setId("filter");
        filter.setAccessibleText("Find a job");
        filter.setPromptText("Find a job, user, state or node");
        filter.setPrefWidth(280);
        filter.setMinWidth(110);
        filter.textProperty().bindBidirectional(model.filter());
        filter.setOnAction(event -> model.selectSought());
        Controls.hint(filter, JobFilter.HELP);
        ComboBox<QueueModel.Scope> scope = Controls.choice(
                "scope", "Which jobs to list", List.of(QueueModel.Scope.values()), QueueModel.Scope::label);
        scope.valueProperty().bindBidirectional(model.scope());
        scope.setMinWidth(USE_PREF_SIZE);
        ComboBox<QueueModel.Grouping> grouping = Controls.choice(
                "grouping",
                "What to group the jobs by",
                List.of(QueueModel.Grouping.values()),
                QueueModel.Grouping::label);
        grouping.valueProperty().bindBidirectional(model.grouping());
        grouping.setMinWidth(USE_PREF_SIZE);
        count.setId("job-count");
        count.setMinWidth(USE_PREF_SIZE);
        filter.setMinWidth(120);
        Controls.hint(count, "Of the jobs that match. A waiting array counts once, and each running task does.");
        Button columns = Controls.iconButton("job-columns", Feather.COLUMNS, "Chooses the columns", () -> {});
        ContextMenu menu = new ContextMenu();
        columns.setOnAction(event -> {
            menu.getItems()
                    .setAll(Stream.of(JobColumn.values())
                            .filter(column -> column != JobColumn.JOB)
                            .map(this::item)
                            .toList());
            menu.show(columns, Side.BOTTOM, 0, 0);
        });
        Button copy = Controls.iconButton(
                "copy-jobs",
                Feather.COPY,
                "Copies all the jobs that match, for a spreadsheet",
                () -> copy(model.listing().jobs()));
        Button save =
                Controls.iconButton("save-jobs", Feather.DOWNLOAD, "Saves all the jobs that match as CSV", this::save);
        label(columns, "Columns");
        label(copy, "Copy");
        label(save, "CSV");
        return Controls.strip(filter, scope, grouping, count, Controls.spacer(), new HBox(columns, copy, save));
    }

    /** A button has its word where there is room for it. */
    private void label(Button button, String word) {
        button.getStyleClass().remove(Styles.BUTTON_ICON);
        button.textProperty()
                .bind(Bindings.when(widthProperty().greaterThan(1000))
                        .then(word)
                        .otherwise(""));
    }

    private MenuItem item(JobColumn column) {
        CheckMenuItem item = new CheckMenuItem(column == JobColumn.PLACE ? "Place in the queue" : column.title());
        item.setSelected(model.columns().get().contains(column));
        item.setDisable(!model.offers(column));
        item.setOnAction(event -> model.toggle(column));
        return item;
    }

    private void copy(List<QueueRow> rows) {
        Rows cells = Listing.table(rows, model.columns().get());
        Errand.of(workspace)
                .run(
                        () -> cells.separated('\t'),
                        text -> {
                            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
                            say("Copied " + Phrases.count(rows.size(), "row") + ".");
                        },
                        () -> {});
    }

    private void say(String news) {
        count.setText(model.listing().summary() + ". " + news);
    }

    private void save() {
        Rows cells = Listing.table(model.listing().jobs(), model.columns().get());
        Consumer<Path> write = file ->
                AtomicFile.write(file, out -> out.write(cells.separated(',').getBytes(StandardCharsets.UTF_8)));
        Saving.ask(workspace, this, "jobs.csv", file -> Errand.of(workspace).save(file, write, this::say));
    }

    private void wireRows(EditActions edits, Runnable frame) {
        table.getSelectionModel().selectedItemProperty().addListener((observed, before, row) -> {
            if (!refreshing && row != null && !row.fold().group()) {
                model.select(row);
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
        table.setRowFactory(view -> row(frame));
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            QueueRow row = table.getSelectionModel().getSelectedItem();
            if (row != null && press(event, row, frame)) {
                event.consume();
            }
        });
    }

    /** Whether the key meant something for the row. */
    private boolean press(KeyEvent event, QueueRow row, Runnable frame) {
        QueueRow.Fold fold = row.fold();
        boolean enter = event.getCode() == KeyCode.ENTER;
        if (!fold.key().isEmpty()
                && ((enter && fold.group()) || event.getCode() == (fold.open() ? KeyCode.LEFT : KeyCode.RIGHT))) {
            model.toggle(row);
        } else if (enter) {
            frame.run();
        } else if (COPY.match(event) && !fold.group()) {
            copy(List.of(row));
        } else {
            return false;
        }
        return true;
    }

    private TableRow<QueueRow> row(Runnable frame) {
        TableRow<QueueRow> row = new TableRow<>();
        row.itemProperty()
                .addListener((observed, before, item) -> row.pseudoClassStateChanged(
                        GROUP, item != null && item.fold().group()));
        row.setOnMouseClicked(event -> {
            if (row.isEmpty() || event.getButton() != MouseButton.PRIMARY) {
                return;
            }
            if (row.getItem().fold().group()) {
                model.toggle(row.getItem());
            } else if (event.getClickCount() == 2 && row.getItem().fold().key().isEmpty()) {
                frame.run();
            }
        });
        return row;
    }

    private void show(Listing listing) {
        QueueRow before = table.getSelectionModel().getSelectedItem();
        refreshing = true;
        table.getSelectionModel().clearSelection();
        table.getItems().setAll(listing.lines());
        count.setText(listing.summary());
        // The keyboard stays on a heading that it has just opened.
        String key = before == null || !table.isFocused() ? "" : before.fold().key();
        boolean stays = before != null
                && !key.isEmpty()
                && (before.fold().group()
                        || before.selection().equals(workspace.selection().get()));
        if (stays) {
            List<QueueRow> lines = listing.lines();
            Controls.select(
                    table,
                    IntStream.range(0, lines.size())
                            .filter(line -> lines.get(line).fold().key().equals(key))
                            .findFirst()
                            .orElse(-1));
        } else {
            followSelection(false);
        }
        refreshing = false;
    }

    private void followSelection(boolean scroll) {
        Selection selection = workspace.selection().get();
        QueueRow row = table.getSelectionModel().getSelectedItem();
        if (getScene() == null
                || (row != null && !row.fold().group() && row.selection().equals(selection))) {
            return;
        }
        int found = model.listing().lineOf(selection);
        refreshing = true;
        Controls.select(table, found);
        refreshing = false;
        if (scroll && found >= 0) {
            table.scrollTo(Math.max(0, found - 1));
        }
    }
}
