package org.slipway.views.theme;

import java.util.List;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The menu of a right click. It is a window of its own, and so is made only when it is first asked for. */
public final class PopupMenu {
    private @Nullable ContextMenu menu;

    public void show(Window owner, List<MenuItem> items, ContextMenuEvent event) {
        if (menu == null) {
            menu = new ContextMenu();
        }
        menu.getItems().setAll(items);
        menu.show(owner, event.getScreenX(), event.getScreenY());
    }

    public void hide() {
        if (menu != null) {
            menu.hide();
        }
    }
}
