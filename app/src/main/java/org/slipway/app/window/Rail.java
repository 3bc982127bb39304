package org.slipway.app.window;

import java.util.Locale;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** A button for each section, down the left of the window. */
final class Rail extends VBox {
    Rail(Navigation navigation) {
        setId("rail");
        getStyleClass().add("rail");
        setMinWidth(USE_PREF_SIZE);
        for (Section section : Section.values()) {
            ToggleButton button = new ToggleButton(section.label(), new FontIcon(icon(section)));
            button.setId("section-" + section.label().toLowerCase(Locale.ROOT));
            button.setContentDisplay(ContentDisplay.TOP);
            button.setMaxWidth(Double.MAX_VALUE);
            button.setOnAction(event -> {
                button.setSelected(true);
                navigation.go(section);
            });
            Workspace.follow(() -> button.setSelected(navigation.page().get().section() == section), navigation.page());
            getChildren().add(button);
        }
    }

    private static Feather icon(Section section) {
        return switch (section) {
            case OVERVIEW -> Feather.HOME;
            case TIMELINE -> Feather.ALIGN_LEFT;
            case MACHINE -> Feather.BOX;
            case JOBS -> Feather.LIST;
            case SLIPPAGE -> Feather.TRENDING_UP;
            case WHAT_IF -> Feather.GIT_BRANCH;
            case LEARN -> Feather.BOOK_OPEN;
        };
    }
}
