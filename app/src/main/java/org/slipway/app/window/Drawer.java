package org.slipway.app.window;

import java.util.function.Supplier;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.views.drawing.Selection;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** The selection, at the full height of the window. It opens on a click and closes with Escape. */
final class Drawer extends StackPane {
    static final double WIDTH = 350;

    /** Its content is made when it first opens, which keeps the start short. */
    Drawer(Workspace workspace, Supplier<Node> content) {
        setId("drawer");
        getStyleClass().add("beside");
        setMinWidth(WIDTH);
        setPrefWidth(WIDTH);
        Button close = Controls.iconButton(
                "close-drawer",
                Feather.X,
                "Close (Escape)",
                () -> workspace.selection().set(Selection.NONE));
        setAlignment(close, Pos.TOP_RIGHT);
        setMargin(close, new Insets(4, 12, 0, 0));

        Panes panes = workspace.panes();
        Navigation navigation = workspace.navigation();
        Workspace.follow(
                () -> {
                    boolean selected = !workspace.selection().get().equals(Selection.NONE);
                    // The steps of a pass select each job in turn, and tell of it themselves.
                    boolean suits = navigation.topic().get() != Page.STEPS
                            && navigation.page().get().section() != Section.LEARN;
                    Controls.show(
                            this,
                            panes.shown().get().contains(Panes.Side.INSPECTOR)
                                    && suits
                                    && (selected || panes.teaching().get()));
                    Controls.show(close, selected);
                    if (isVisible() && getChildren().isEmpty()) {
                        ScrollPane scrolling = Controls.scrolling(content.get());
                        Workspace.onChange(() -> scrolling.setVvalue(0), workspace.selection());
                        getChildren().addAll(scrolling, close);
                    }
                },
                workspace.selection(),
                panes.shown(),
                panes.teaching(),
                navigation.topic());
    }
}
