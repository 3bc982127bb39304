package org.slipway.views.theme;

import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Pages that are read, and so keep their lines short however wide the window is. */
public final class Prose {
    /** About a hundred characters. */
    public static final double WIDTH = 720;

    private Prose() {}

    public static void style(VBox page) {
        page.getStyleClass().add("reading");
        page.setMaxWidth(WIDTH + 40);
    }

    /** Its later lines begin under its first. */
    public static HBox bullet(String text) {
        Label dot = Controls.label("•", "muted");
        dot.setMinWidth(16);
        return new HBox(dot, Controls.paragraph(text));
    }
}
