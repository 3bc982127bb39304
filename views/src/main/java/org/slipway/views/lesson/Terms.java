package org.slipway.views.lesson;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Cell;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.Window;
import org.slipway.model.lesson.Glossary;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PopupMenu;
import org.slipway.views.workspace.Workspace;

/** The glossary, and the ways to it from a term in the window. */
public final class Terms {
    private Terms() {}

    /** A text whose terms are links, and whose commands, between backticks, can be copied by a click. */
    public static TextFlow linked(String text, String... styles) {
        TextFlow flow = new TextFlow();
        flow.getStyleClass().addAll(styles);
        flow.setAccessibleText(text);
        flow.setMinHeight(Region.USE_PREF_SIZE);
        String[] parts =
                text.replaceAll("(?<=\\d[dhm]) (?=\\d+[hms]\\b)", "\u00a0").split("`", -1);
        for (int i = 0; i < parts.length; i++) {
            String part = parts[i];
            if (i % 2 == 1) {
                flow.getChildren()
                        .add(run(
                                part,
                                "command",
                                "Click to copy",
                                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, part))));
                continue;
            }
            for (Glossary.Piece piece : Glossary.split(part)) {
                flow.getChildren()
                        .add(piece.term()
                                .map(term -> run(
                                        piece.text(),
                                        "term",
                                        term.meaning(),
                                        () -> show(flow.getScene().getWindow(), term.name())))
                                .orElseGet(() -> new Text(piece.text())));
            }
        }
        return flow;
    }

    private static Text run(String words, String style, String help, Runnable click) {
        Text text = new Text(words);
        text.getStyleClass().add(style);
        text.setPickOnBounds(false);
        text.setCursor(Cursor.HAND);
        text.setOnMouseClicked(event -> click.run());
        Controls.hint(text, help);
        return text;
    }

    /** A right click on any label of the scene then offers the terms in it. */
    public static void offerIn(Scene scene) {
        PopupMenu menu = new PopupMenu();
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        scene.addEventHandler(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> {
            Node target = event.getTarget() instanceof Text text
                    ? text.getParent()
                    : event.getTarget() instanceof Node node ? node : null;
            if (target instanceof Labeled label && !(label instanceof Cell) && label.getText() != null) {
                menu.show(
                        scene.getWindow(),
                        Glossary.in(label.getText()).stream()
                                .map(term -> Controls.item(
                                        "Glossary: " + term.name(), () -> show(scene.getWindow(), term.name())))
                                .toList(),
                        event);
            }
        });
    }

    /** With the term that is looked for first, or with all if that is empty. */
    public static void show(Window owner, String wanted) {
        TextField search = new TextField(wanted);
        search.setId("glossary-search");
        search.setAccessibleText("Find a term");
        search.setPromptText("Find a term");
        VBox entries = new VBox(4);
        entries.setId("glossary");
        Workspace.follow(
                () -> {
                    String text = search.getText().strip();
                    entries.getChildren()
                            .setAll(Glossary.TERMS.stream()
                                    .filter(term -> (term.name() + " " + term.meaning())
                                            .toLowerCase(Locale.ROOT)
                                            .contains(text.toLowerCase(Locale.ROOT)))
                                    .sorted(Comparator.comparing(
                                            term -> !term.name().equalsIgnoreCase(text)))
                                    .flatMap(term -> Stream.of(
                                            Controls.label(Phrases.capitalised(term.name()), "heading"),
                                            Controls.paragraph(term.meaning(), "meaning")))
                                    .toList());
                    if (entries.getChildren().isEmpty()) {
                        entries.getChildren().add(Controls.label("No term has these letters.", "muted"));
                    }
                },
                search.textProperty());
        ScrollPane list = Controls.scrolling(entries);
        list.setPrefSize(480, 380);
        VBox.setVgrow(list, Priority.ALWAYS);
        Controls.inform(owner, "Glossary", new VBox(10, search, list));
    }
}
