package org.slipway.views.transport;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.workspace.Workspace;

/** Moves the playhead: with the passing of real time, or from one start or end to the next. */
public final class Playback {
    static final List<Long> SPEEDS = List.of(
            Times.MINUTE, 5 * Times.MINUTE, 15 * Times.MINUTE, Times.HOUR, 6 * Times.HOUR, Times.DAY, 7 * Times.DAY);

    private final Workspace workspace;
    private final BooleanProperty playing = new SimpleBooleanProperty();
    /** Seconds of the run in each real second. */
    private final ObjectProperty<Long> speed = new SimpleObjectProperty<>(15 * Times.MINUTE);

    private double owed;

    public Playback(Workspace workspace) {
        this.workspace = workspace;
        Workspace.onChange(() -> playing.set(false), workspace.input());
    }

    public BooleanProperty playing() {
        return playing;
    }

    ObjectProperty<Long> speed() {
        return speed;
    }

    /** Playing from the end starts again. */
    public void toggle() {
        if (!playing.get() && atEnd()) {
            rewind();
        }
        playing.set(!playing.get());
    }

    void elapse(double realSeconds) {
        owed += realSeconds * speed.get();
        workspace.seek(workspace.playhead().get() + (long) owed);
        owed %= 1;
        if (atEnd()) {
            playing.set(false);
        }
    }

    private boolean atEnd() {
        return workspace.moment().run().finished() && workspace.playhead().get() >= workspace.lastTime();
    }

    public void rewind() {
        jump(workspace.moment().run().begin());
    }

    public void toEnd() {
        jump(workspace.lastTime());
    }

    public void stepForward() {
        jump(events().filter(time -> time > workspace.playhead().get())
                .min()
                .orElse(workspace.playhead().get()));
    }

    public void stepBack() {
        jump(events().filter(time -> time < workspace.playhead().get())
                .max()
                .orElse(workspace.moment().run().begin()));
    }

    private LongStream events() {
        Run run = workspace.moment().run();
        return IntStream.range(0, run.tasks().count())
                .filter(task -> run.start(task) != Times.NONE)
                .boxed()
                .flatMapToLong(task -> LongStream.of(run.start(task), run.end(task)));
    }

    private void jump(long time) {
        playing.set(false);
        workspace.seek(time);
    }
}
