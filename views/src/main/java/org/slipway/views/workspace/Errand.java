package org.slipway.views.workspace;

import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;

/** Does short work off the UI thread, such as a long list or a file. Unlike a study, it cancels nothing, and has no progress. */
public record Errand(Workspace workspace, Executor thread, Executor ui) {
    public static Errand of(Workspace workspace) {
        // Its thread is no daemon, so a file is finished even if the window closes.
        return new Errand(workspace, work -> new Thread(work, "errand").start(), Platform::runLater);
    }

    /** On the UI thread, {@code done} gets the value or else the banner gets the failure; then {@code after} runs. */
    public <T> void run(Supplier<T> work, Consumer<T> done, Runnable after) {
        thread.execute(() -> {
            try {
                T value = work.get();
                ui.execute(() -> done.accept(value));
            } catch (BadInputException e) {
                ui.execute(() -> workspace.problem().set(Phrases.capitalised(String.valueOf(e.getMessage()))));
            } catch (RuntimeException | OutOfMemoryError e) {
                System.getLogger("slipway").log(System.Logger.Level.ERROR, "unexpected failure", e);
                ui.execute(() -> workspace.problem().set("Something went wrong in Slipway itself (" + e + ")"));
            } finally {
                ui.execute(after);
            }
        });
    }

    /** Writes a file, and says in a label how that goes. */
    public void save(Path file, Consumer<Path> write, Consumer<String> status) {
        status.accept("Saving…");
        AtomicReference<String> outcome = new AtomicReference<>("");
        run(
                () -> {
                    write.accept(file);
                    return "Saved " + file + ".";
                },
                outcome::set,
                () -> status.accept(outcome.get()));
    }
}
