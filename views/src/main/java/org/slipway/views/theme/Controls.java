package org.slipway.views.theme;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.event.EventHandler;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Skin;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import javafx.util.Duration;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The few kinds of control that every panel makes the same way. */
public final class Controls {
    private Controls() {}

    public static Label label(String text, String... styles) {
        Label label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    /** A label that wraps instead of being cut. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Button button(String id, String text, Runnable action) {
        Button button = new Button(text);
        button.setId(id);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button iconButton(String id, Feather icon, String help, Runnable action) {
        Button button = button(id, "", action);
        button.setGraphic(new FontIcon(icon));
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        explain(button, help);
        return button;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Gives a node a tooltip. That is a window of its own, and so is made when the pointer first comes. */
    public static void hint(Node node, String text) {
        node.setAccessibleHelp(text);
        node.addEventHandler(MouseEvent.MOUSE_ENTERED, new EventHandler<>() {
            @Override
            public void handle(MouseEvent event) {
                node.removeEventHandler(MouseEvent.MOUSE_ENTERED, this);
                Tooltip.install(node, tooltip(text));
            }
        });
    }

    private static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(340);
        tooltip.setShowDelay(Duration.millis(400));
        tooltip.setShowDuration(Duration.INDEFINITE);
        return tooltip;
    }

    /** A screen reader speaks its {@code purpose}. */
    public static <T> ComboBox<T> choice(String id, String purpose, List<T> values, Function<T, String> name) {
        ComboBox<T> choice = new ComboBox<>(FXCollections.observableArrayList(values)) {
            @Override
            protected Skin<?> createDefaultSkin() {
                return new ChoiceSkin<>(this);
            }
        };
        choice.setId(id);
        choice.setAccessibleText(purpose);
        choice.setVisibleRowCount(16);
        choice.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : name.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("a choice is not typed");
            }
        });
        return choice;
    }

    /** A row of controls with a line under it. */
    public static HBox strip(Node... children) {
        HBox strip = new HBox(children);
        strip.getStyleClass().add("strip");
        return strip;
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    /** Hides a node and gives up its space. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static Hyperlink link(String id, String text, Runnable action, String... styles) {
        Hyperlink link = new Hyperlink(text);
        link.setId(id);
        link.setMnemonicParsing(false);
        link.setWrapText(true);
        link.setMinHeight(Region.USE_PREF_SIZE);
        link.getStyleClass().addAll(styles);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }

    /** Adds a column of text to a table whose order is fixed. */
    public static <T> void column(TableView<T> table, String title, double width, Function<T, String> text) {
        TableColumn<T, String> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        table.getColumns().add(column);
    }

    /** Changes what there is to choose from, unless that is the same. */
    public static <T> void offer(ComboBox<T> choice, List<T> values) {
        if (!choice.getItems().equals(values)) {
            choice.setValue(null);
            choice.getItems().setAll(values);
        }
    }

    public static ToggleButton iconToggle(String id, Feather icon, String help) {
        ToggleButton toggle = new ToggleButton("", new FontIcon(icon));
        toggle.setId(id);
        toggle.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        explain(toggle, help);
        return toggle;
    }

    /** Selects nothing for a row of -1, which the table's own {@code clearAndSelect} ignores. */
    public static void select(TableView<?> table, int row) {
        if (row < 0) {
            table.getSelectionModel().clearSelection();
        } else {
            table.getSelectionModel().clearAndSelect(row);
        }
    }

    /** For a control with no text of its own. */
    public static void explain(Control control, String help) {
        hint(control, help);
        control.setAccessibleText(help);
    }

    public static SplitPane stacked(Region above, Region below, double share) {
        SplitPane pane = new SplitPane(above, below);
        pane.setOrientation(Orientation.VERTICAL);
        pane.setDividerPositions(share);
        return pane;
    }

    public static MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = item(text, action);
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }

    /** A dialog that is only read and closed. */
    public static void inform(Window owner, String title, Node content) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.setResizable(true);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        dialog.show();
    }
}
