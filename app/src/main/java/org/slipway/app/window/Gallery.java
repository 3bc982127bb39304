package org.slipway.app.window;

import java.io.File;
import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.format.Sample;
import org.slipway.views.theme.Controls;

/** The samples and the recent files, a click away. */
final class Gallery extends HBox {

    Gallery(Documents documents, RecentFiles recent) {
        getStyleClass().add("pad");
        for (Sample sample : Sample.ALL) {
            addCard(
                    link(
                            "open-" + sample.name(),
                            sample.title(),
                            () -> documents.open(List.of(sample.location())),
                            "heading"),
                    Controls.paragraph(sample.summary(), "muted"));
        }
        VBox files = new VBox();
        addCard(
                Controls.label("Your own", "heading"),
                new VBox(
                        link("open-folder", "Open a folder…", documents::chooseFolder),
                        link("open-files", "Open files…", documents::chooseFiles)),
                files);
        Runnable list = () -> {
            files.getChildren()
                    .setAll(Controls.paragraph(
                            recent.locations().isEmpty() ? "Or drop them on the window." : "Recent", "muted"));
            for (String location : recent.locations()) {
                Hyperlink link = link("", new File(location).getName(), () -> documents.open(List.of(location)));
                link.setTooltip(Controls.tooltip(location));
                files.getChildren().add(link);
            }
        };
        recent.locations().addListener((ListChangeListener<String>) change -> list.run());
        list.run();
    }

    private static Hyperlink link(String id, String text, Runnable action, String... styles) {
        Hyperlink link = new Hyperlink(text);
        link.setId(id);
        link.setMnemonicParsing(false);
        link.setWrapText(true);
        link.setMinHeight(USE_PREF_SIZE);
        link.getStyleClass().addAll(styles);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }

    private void addCard(Node... content) {
        VBox card = new VBox(content);
        card.getStyleClass().add("card");
        card.setMinWidth(0);
        card.setPrefWidth(100);
        HBox.setHgrow(card, Priority.ALWAYS);
        getChildren().add(card);
    }
}
