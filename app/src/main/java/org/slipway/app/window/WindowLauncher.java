package org.slipway.app.window;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.slipway.app.work.Background;
import org.slipway.app.work.Opening;
import org.slipway.model.io.Sample;
import org.slipway.views.workspace.Workspace;

/** The way into the window. It names no JavaFX type in its signatures, so the command line starts without JavaFX. */
public final class WindowLauncher {
    /**
     * What to open.
     *
     * @param welcome whether nothing was asked for, so that the window stays on its first sample and the gallery
     * @param log also hears why the input could not be opened
     */
    public record Request(
            List<String> locations, boolean welcome, Background.Work<Opening> reading, Consumer<String> log) {}

    /** What the window first shows. It is made beside whatever the caller has yet to do. */
    private final CompletableFuture<Workspace> first = CompletableFuture.supplyAsync(MainWindow::firstWorkspace);

    private boolean unreachable;

    /** The same as {@link #open}, on the first sample. */
    public boolean welcome(Consumer<String> log) {
        List<String> sample = List.of(Sample.ALL.get(0).location());
        return open(new Request(sample, true, progress -> Opening.of(sample, progress), log));
    }

    /** Returns when the window is closed; false at once if the display cannot be reached. */
    public boolean open(Request request) {

        if (unreachable) {
            return false;
        }
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    Stage stage = new Stage();
                    stage.setOnHidden(event -> closed.complete(true));
                    MainWindow window = MainWindow.show(stage, RecentFiles.ofUser(), first::join);
                    if (!request.welcome()) {
                        window.documents().openAtStart(request);
                    }
                } catch (RuntimeException | Error e) {
                    closed.completeExceptionally(e);
                }
            });
        } catch (UnsupportedOperationException e) {
            unreachable = true;
            request.log().accept("slipway: " + e.getMessage());
            return false;
        }
        return closed.join();
    }
}
