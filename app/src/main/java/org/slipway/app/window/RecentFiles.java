package org.slipway.app.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The files and folders that were last opened or saved, one a line in the user's configuration folder. */
public final class RecentFiles {
    private static final int MOST = 6;

    private final Path store;
    private final ObservableList<String> locations = FXCollections.observableArrayList();

    public RecentFiles(Path store) {
        this.store = store;
        try {
            locations.setAll(Files.readAllLines(store));
        } catch (IOException e) {
            locations.clear();
        }
    }

    static RecentFiles ofUser() {
        String configured = requireNonNullElse(System.getenv("XDG_CONFIG_HOME"), "");
        return new RecentFiles(
                (configured.isEmpty() ? Path.of(System.getProperty("user.home"), ".config") : Path.of(configured))
                        .resolve("slipway")
                        .resolve("recent.txt"));
    }

    Path folder() {
        return requireNonNull(store.getParent());
    }

    ObservableList<String> locations() {
        return locations;
    }

    void add(Path path) {
        String location = path.toAbsolutePath().normalize().toString();
        locations.setAll(Stream.concat(Stream.of(location), locations.stream())
                .distinct()
                .limit(MOST)
                .toList());
        try {
            Files.createDirectories(folder());
            Files.write(store, locations);
        } catch (IOException e) {
            System.getLogger("slipway").log(System.Logger.Level.DEBUG, "the recent files are not remembered", e);
        }
    }
}
