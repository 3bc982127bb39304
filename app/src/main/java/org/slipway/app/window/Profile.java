package org.slipway.app.window;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Collectors;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.apache.commons.lang3.math.NumberUtils;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.BadInputException;
import org.slipway.views.theme.Theme;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Workspace;

/** What the window remembers between starts, in a file beside the recent files. */
final class Profile {
    private final Path file;
    private final Properties values = new Properties();

    Profile(Path file) {
        this.file = file;
        try (Reader text = Files.newBufferedReader(file)) {
            values.load(text);
        } catch (IOException | IllegalArgumentException e) {
            values.clear();
        }
    }

    private double number(String key, double usual, double least, double most) {
        double value = NumberUtils.toDouble(values.getProperty(key), usual);
        return Math.min(most, Math.max(least, Double.isFinite(value) ? value : usual));
    }

    /** As it was, as far as that fits the present screen. */
    Rectangle2D size() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        return new Rectangle2D(
                0,
                0,
                number("width", 1560 * usualZoom(), 800, screen.getWidth()),
                number("height", 950 * usualZoom(), 500, screen.getHeight() - 30));
    }

    /** A 4K screen that the desktop does not scale would make the type tiny. */
    private static double usualZoom() {
        return Screen.getPrimary().getBounds().getHeight() >= 2000 ? 2 : 1;
    }

    /** Restores the look, and keeps it when the window closes. */
    void attach(Stage stage, Workspace workspace) {
        Panes panes = workspace.panes();
        panes.zoom().set(number("zoom", usualZoom(), 0.75, 3));
        panes.usual()
                .set(Panes.ALL.stream()
                        .filter(side -> !values.getProperty("hidden", "").contains(side.name()))
                        .collect(Collectors.toUnmodifiableSet()));
        stage.setMaximized(Boolean.parseBoolean(values.getProperty("maximized")));

        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            values.setProperty("theme", workspace.theme().get().name());
            values.setProperty("zoom", Double.toString(panes.zoom().get()));
            values.setProperty(
                    "hidden",
                    Panes.ALL.stream()
                            .filter(side -> !panes.usual().get().contains(side))
                            .map(Panes.Side::name)
                            .collect(Collectors.joining(",")));
            values.setProperty("maximized", Boolean.toString(stage.isMaximized()));
            if (!stage.isMaximized() && !stage.isFullScreen()) {
                values.setProperty("width", Double.toString(stage.getScene().getWidth()));
                values.setProperty("height", Double.toString(stage.getScene().getHeight()));
            }

            save();
        });
    }

    Theme theme() {
        return Theme.DARK.name().equals(values.getProperty("theme")) ? Theme.DARK : Theme.LIGHT;
    }

    private void save() {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            AtomicFile.write(file, out -> values.store(out, "Slipway's window"));
        } catch (IOException | BadInputException e) {
            System.getLogger("slipway").log(System.Logger.Level.DEBUG, "the window is not remembered", e);
        }
    }
}
