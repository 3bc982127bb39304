package org.slipway.app.window;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.slipway.app.work.Background;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;

/** Keeps a copy of unsaved work beside the user's settings, and finds those that a crash left behind. */
final class Recovery implements AutoCloseable {
    private static final String SUFFIX = ".slipway.json";

    private final Path folder;
    private final Path own;
    private final Consumer<String> problem;
    private final AtomicReference<Optional<Input>> wanted = new AtomicReference<>(Optional.empty());
    private final ExecutorService thread = Background.thread("recovery");
    private final PauseTransition quiet = new PauseTransition(Duration.seconds(1));

    /** {@code problem} is called off the UI thread. */
    Recovery(Path folder, Consumer<String> problem) {
        this.folder = folder;
        this.problem = problem;
        own = folder.resolve(ProcessHandle.current().pid() + SUFFIX);
        quiet.setOnFinished(event -> thread.execute(this::write));
    }

    /** Writes it once the edits have paused; with nothing unsaved, the copy goes. */
    void keep(Optional<Input> unsaved) {
        wanted.set(unsaved);
        if (!thread.isShutdown()) {
            quiet.playFromStart();
        }
    }

    private synchronized void write() {
        try {
            Optional<Input> input = requireNonNull(wanted.get());
            if (input.isEmpty()) {
                Files.deleteIfExists(own);
                return;
            }
            Files.createDirectories(folder);
            NativeWriter.save(input.get(), own);
        } catch (IOException | BadInputException e) {
            problem.accept("Unsaved edits cannot be kept against a crash: " + e.getMessage());
        }
    }

    /** The newest copy of a Slipway that is no longer running. */
    Optional<Path> orphan() {
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Stream::of)
                .filter(file -> file.getName().matches("\\d{1,10}" + Pattern.quote(SUFFIX)))
                .filter(file -> ProcessHandle.of(Long.parseLong(file.getName().replace(SUFFIX, "")))
                        .flatMap(process -> process.info().startInstant())
                        .filter(start -> start.toEpochMilli() <= file.lastModified())
                        .isEmpty())
                .max(Comparator.comparingLong(File::lastModified))
                .map(File::toPath);
    }

    /** An orphan that has been opened becomes this process's own copy; one that is given up is deleted. */
    synchronized void settle(Path orphan, boolean opened) {
        try {
            if (opened) {
                Files.move(orphan, own, StandardCopyOption.REPLACE_EXISTING);
            } else {
                Files.deleteIfExists(orphan);
            }
        } catch (IOException e) {
            problem.accept("The kept edits cannot be cleared away: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        quiet.stop();
        thread.shutdown();
        wanted.set(Optional.empty());
        write();
    }
}
