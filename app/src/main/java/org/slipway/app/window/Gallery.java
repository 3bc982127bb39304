package org.slipway.app.window;

import java.io.File;
import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.slipway.model.io.Sample;
import org.slipway.model.lesson.Lessons;
import org.slipway.model.message.Phrases;
import org.slipway.views.theme.Controls;

/** The lessons, the samples and the recent files, a click away. */
final class Gallery extends GridPane {
    private static final int COLUMNS = 3;

    Gallery(Documents documents, RecentFiles recent, Runnable capture) {
        super(8, 8);
        getStyleClass().add("pad");
        VBox files = new VBox();
        addCard(
                Controls.label("Your own", "heading"),
                new VBox(
                        Controls.link("open-folder", "Open a folder…", documents::chooseFolder),
                        Controls.link("open-files", "Open files…", documents::chooseFiles),
                        Controls.link("capture", "Capture a cluster…", capture)),
                files);
        Runnable list = () -> {
            files.getChildren()
                    .setAll(Controls.paragraph(
                            recent.locations().isEmpty()
                                    ? "Or drop them on the window, or paste their text."
                                    : "Recent",
                            "muted"));
            for (String location : recent.locations()) {
                Hyperlink link =
                        Controls.link("", new File(location).getName(), () -> documents.open(List.of(location)));
                Controls.hint(link, location);
                files.getChildren().add(link);
            }
        };
        recent.locations().addListener((ListChangeListener<String>) change -> list.run());
        list.run();
        addCard(Controls.label("Lessons", "heading"), lessons(documents, false));
        addCard(Controls.label("Cases to diagnose", "heading"), lessons(documents, true));
        for (Sample sample : Sample.ALL) {
            addCard(
                    Controls.link(
                            "open-" + sample.name(),
                            sample.title(),
                            () -> documents.open(List.of(sample.location())),
                            "heading"),
                    Controls.paragraph(sample.summary(), "muted"));
        }
    }

    private static VBox lessons(Documents documents, boolean cases) {
        VBox links = new VBox();
        Lessons.BUILT_IN.stream()
                .filter(name -> Lessons.CASES.contains(name) == cases)
                .forEach(name -> {
                    String title = Phrases.capitalised(Lessons.title(name).replace("Case: ", ""));
                    links.getChildren()
                            .add(Controls.link("lesson-" + name, title, () -> documents.open(List.of(name))));
                });
        return links;
    }

    private void addCard(Node... content) {
        VBox card = new VBox(content);
        card.getStyleClass().add("card");
        card.setMinWidth(0);
        card.setPrefWidth(100);
        setHgrow(card, Priority.ALWAYS);
        add(card, getChildren().size() % COLUMNS, getChildren().size() / COLUMNS);
    }
}
