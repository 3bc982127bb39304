package org.slipway.app.window;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ProgressBar;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Background;
import org.slipway.model.io.Arrival;
import org.slipway.model.io.Capture;
import org.slipway.model.io.SshLogin;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Workspace;

/** Captures a cluster, again on request or at an interval, and shows each snapshot as it arrives. */
final class Live implements AutoCloseable {
    private final Workspace workspace;
    private final Documents documents;
    private final Stage stage;
    private final Background background;
    private final ReadOnlyBooleanWrapper watching = new ReadOnlyBooleanWrapper();
    private final ObjectProperty<Optional<Instant>> captured = new SimpleObjectProperty<>(Optional.empty());
    private final PauseTransition untilNext = new PauseTransition();
    private CaptureForm.Answers answers = CaptureForm.Answers.usual();
    private @Nullable Capture capture;
    private @Nullable SshLogin login;
    private Optional<Snapshot> latest = Optional.empty();

    /** The background is its own, so that no other work stops a watch. */
    Live(Workspace workspace, Documents documents, Stage stage, Background background) {
        this.workspace = workspace;
        this.documents = documents;
        this.stage = stage;
        this.background = background;
        untilNext.setOnFinished(event -> take());
        Workspace.onChange(this::awaitNext, background.activity());
        Workspace.onChange(this::leaveIfClosed, workspace.input());
    }

    ReadOnlyBooleanProperty watching() {
        return watching.getReadOnlyProperty();
    }

    /** When the snapshot that is shown was captured, if this window did that. */
    Optional<Instant> captured() {
        return captured.get()
                .filter(any -> latest.equals(Optional.of(workspace.input().get().snapshot())));
    }

    ObservableValue<?> arrivals() {
        return captured;
    }

    /** Asks for the cluster first. */
    void capture() {
        ask(this::take);
    }

    void refresh() {
        if (capture == null) {
            capture();
        } else {
            take();
        }
    }

    void watch(boolean wanted) {
        if (!wanted) {
            watching.set(false);
            untilNext.stop();
        } else {
            ask(this::beginWatching);
        }
    }

    private void ask(Runnable then) {
        CaptureForm.show(stage, answers, given -> {
            if (capture == null || !given.host().equals(answers.host())) {
                close();
                login = given.host().isEmpty()
                        ? null
                        : new SshLogin(List.of("ssh"), given.host(), Math.max(Times.HOUR, 2 * given.every()));
            }
            use(given, login == null ? Capture.on("", given.timeout()) : login.askingCapture(given.timeout()));
            Platform.runLater(then);
        });
    }

    void use(CaptureForm.Answers given, Capture means) {
        answers = given;
        capture = means;
    }

    /** With what {@link #use} was last given. */
    void beginWatching() {
        watching.set(true);
        take();
    }

    private void take() {
        Capture means = requireNonNull(capture);
        SshLogin session = login;
        CaptureForm.Answers asked = answers;
        Input known = workspace.input().get();
        untilNext.stop();
        background.start(
                "Capturing",
                progress -> {
                    Path folder = Capture.within(asked.folder());
                    means.repeat(
                            folder,
                            1,
                            0,
                            share -> {
                                progress.accept(ProgressBar.INDETERMINATE_PROGRESS);
                                if (session != null) {
                                    session.answer(question -> SshQuestion.ask(stage, question));
                                }
                            },
                            taken -> {},
                            cause -> {});
                    return Arrival.after(known, folder, asked.slip());
                },
                this::show);
    }

    private void show(Arrival arrival) {
        latest = Optional.of(arrival.input().snapshot());
        Instant now = Instant.now();
        documents.showCapture(arrival.input(), answers.folder(), () -> {
            captured.set(Optional.of(now));
            if (!arrival.slips().isEmpty()) {
                int others = arrival.slips().size() - 1;
                workspace
                        .alert()
                        .set(arrival.slips().get(0)
                                + (others == 0
                                        ? ""
                                        : " " + Phrases.count(others, "more promise") + (others == 1 ? " has" : " have")
                                                + " slipped or been lost."));
            }
        });
    }

    /** Also after a failure, since a controller may only be busy. */
    private void awaitNext() {
        if (watching.get() && background.activity().get().kind() == Activity.Kind.IDLE) {
            untilNext.setDuration(Duration.seconds((double) answers.every()));
            untilNext.playFromStart();
        } else {
            untilNext.stop();
        }
    }

    /** Opening something else ends the watch. */
    private void leaveIfClosed() {
        if (workspace.input().get().series().stream()
                .map(Input::snapshot)
                .noneMatch(one -> latest.equals(Optional.of(one)))) {
            background.cancel();
            close();
            captured.set(Optional.empty());
        }
    }

    @Override
    public void close() {
        watch(false);
        capture = null;
        if (login != null) {
            login.close();
            login = null;
        }
    }
}
