package org.slipway.views.machine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.sched.queue.Plan;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.machine.NodeState;
import org.slipway.views.edit.EditActions;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PopupMenu;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** The nodes at the playhead, with their state, the reason for it and what is free. It has the selection of every other view. */
final class NodeTable extends VBox {
    private static final PseudoClass OUT = PseudoClass.getPseudoClass("out");

    private final Workspace workspace;
    private final NodeList list;
    private final TableView<Integer> table = new TableView<>();
    private final Label count = Controls.label("", "muted");
    private boolean refreshing;
    /** Until its first listing after it comes into view, which is scrolled to the selection. */
    private boolean opened;

    NodeTable(Workspace workspace, EditActions edits) {
        this.workspace = workspace;
        list = new NodeList(workspace, Errand.of(workspace));
        table.setId("nodes");
        table.setAccessibleText("Nodes");
        table.setPlaceholder(Controls.label("No node matches at this time.", "muted"));
        table.setSortPolicy(view -> {
            if (!refreshing) {
                list.order()
                        .set(view.getSortOrder().stream()
                                .findFirst()
                                .map(column -> new NodeList.Order(
                                        column.getText(), column.getSortType() == TableColumn.SortType.DESCENDING))
                                .orElse(NodeList.Order.USUAL));
            }
            return true;
        });
        table.getSelectionModel().selectedItemProperty().addListener((observed, before, node) -> {
            if (!refreshing
                    && node != null
                    && node < workspace.moment().cluster().size()) {
                workspace.selection().set(Selection.ofNode(node));
            }
        });
        PopupMenu menu = new PopupMenu();
        table.setOnContextMenuRequested(event -> {
            Selection chosen = workspace.selection().get();
            NodeSet nodes = chosen.hasNode() ? NodeSet.of(chosen.node()) : NodeSet.EMPTY;
            menu.show(
                    getScene().getWindow(),
                    edits.menu(-1, nodes, workspace.playhead().get()),
                    event);
        });
        VBox.setVgrow(table, Priority.ALWAYS);
        getChildren().addAll(controls(), table);
        Workspace.onChange(this::show, list.listing());
        Workspace.onChange(() -> followSelection(true), workspace.selection());
        Workspace.onChange(() -> table.scrollTo(0), workspace.navigation().soughtNodes(), list.order());
        Workspace.onChange(() -> opened = true, sceneProperty());
        list.shown().bind(sceneProperty().isNotNull());
    }

    private HBox controls() {
        TextField filter = new TextField();
        filter.setId("node-filter");
        filter.setAccessibleText("Find a node");
        filter.setPromptText("Find a node, state, partition or reason");
        filter.setPrefWidth(300);
        filter.textProperty().bindBidirectional(workspace.navigation().soughtNodes());
        filter.setOnAction(event -> table.getSelectionModel().selectFirst());
        Controls.hint(filter, NodeFilter.HELP);
        count.setId("node-count");
        Button copy = Controls.button(
                "copy-hosts",
                "Copy host list",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, list.hostList())));
        Controls.hint(copy, "Copies the names of all the nodes that match, as scontrol takes them");
        return Controls.strip(filter, count, Controls.spacer(), copy);
    }

    private void show() {
        NodeList.Listing listing = list.listing().get();
        refreshing = true;
        table.getSelectionModel().clearSelection();
        table.getItems().setAll(listing.nodes());
        List<String> titles = listing.columns().stream().map(NodeColumn::title).toList();
        if (!titles.equals(table.getColumns().stream().map(TableColumn::getText).toList())) {
            table.getColumns()
                    .setAll(IntStream.range(0, titles.size())
                            .mapToObj(this::column)
                            .toList());
            list.order().set(NodeList.Order.USUAL);
        }
        count.setText(listing.summary());
        followSelection(opened);
        opened = opened && listing.nodes().isEmpty();
        refreshing = false;
    }

    private TableColumn<Integer, String> column(int place) {
        NodeColumn model = list.listing().get().columns().get(place);
        TableColumn<Integer, String> column = new TableColumn<>(model.title());
        column.setPrefWidth(model.width());
        column.setReorderable(false);
        // A cell shows the newest listing, also where its node stays in the same row.
        column.setCellValueFactory(cell -> list.listing().map(listing -> listing.text(place, cell.getValue())));
        if (model.title().startsWith(NodeColumn.FREE)) {
            column.getStyleClass().add("number");
        }
        if (model.title().equals(NodeColumn.STATE)) {
            column.setCellFactory(any -> stateCell());
        }
        return column;
    }

    private static TableCell<Integer, String> stateCell() {
        return new TableCell<>() {
            @Override
            protected void updateItem(@Nullable String word, boolean empty) {
                super.updateItem(word, empty);
                setText(empty ? null : word);
                pseudoClassStateChanged(
                        OUT,
                        Stream.of(NodeState.values())
                                .anyMatch(state ->
                                        state.outOfService() && state.word().equals(word)));
            }
        };
    }

    /** A job that runs is shown by its first node. */
    private void followSelection(boolean scroll) {
        Selection chosen = workspace.selection().get();
        if (Objects.equals(table.getSelectionModel().getSelectedItem(), chosen.node())) {
            return;
        }
        Plan.Slot slot = workspace.moment().slot(chosen.task());
        boolean runs = slot != null
                && slot.start() <= workspace.moment().at()
                && !slot.nodes().isEmpty();
        int node = slot != null && runs ? slot.nodes().first() : chosen.node();
        int row = getScene() == null || node < 0 ? -1 : table.getItems().indexOf(node);
        refreshing = true;
        Controls.select(table, row);
        refreshing = false;
        if (scroll && row >= 0) {
            table.scrollTo(Math.max(0, row - 1));
        }
    }
}
