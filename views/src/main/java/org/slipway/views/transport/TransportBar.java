package org.slipway.views.transport;

import atlantafx.base.theme.Styles;
import javafx.animation.AnimationTimer;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** The playhead's buttons, its slider and its clock. */
public final class TransportBar extends HBox {
    private static final double NANOS = 1e9;

    private final Workspace workspace;
    private final Slider scrubber = new Slider();
    private final Label clock = Controls.label("", "heading");
    private final Label offset = Controls.label("", "muted");
    private boolean refreshing;

    public TransportBar(Workspace workspace, Playback playback) {
        this.workspace = workspace;
        getStyleClass().addAll("strip", "transport");
        Button play = Controls.iconButton("play", Feather.PLAY, "Play or pause (Space)", playback::toggle);
        ComboBox<Long> speed = Controls.choice(
                "speed", "Playing speed", Playback.SPEEDS, seconds -> Durations.exact(seconds) + " a second");
        speed.valueProperty().bindBidirectional(playback.speed());
        speed.setMinWidth(USE_PREF_SIZE);
        scrubber.setId("scrubber");
        scrubber.setAccessibleText("Playhead");
        scrubber.getStyleClass().add(Styles.SMALL);
        scrubber.valueProperty().addListener((observed, before, time) -> {
            if (!refreshing) {
                workspace.seek(time.longValue());
            }
        });
        HBox.setHgrow(scrubber, Priority.ALWAYS);
        clock.setId("clock");
        clock.setMinWidth(196);
        offset.setMinWidth(96);
        getChildren()
                .addAll(
                        new HBox(
                                Controls.iconButton(
                                        "rewind", Feather.SKIP_BACK, "Back to the snapshot", playback::rewind),
                                Controls.iconButton(
                                        "step-back", Feather.CHEVRON_LEFT, "Previous start or end", playback::stepBack),
                                play,
                                Controls.iconButton(
                                        "step", Feather.CHEVRON_RIGHT, "Next start or end", playback::stepForward),
                                Controls.iconButton(
                                        "to-end", Feather.SKIP_FORWARD, "To the end of the run", playback::toEnd)),
                        scrubber,
                        clock,
                        offset,
                        speed);
        Ticker ticker = new Ticker(playback);
        playback.playing().addListener((observed, before, playing) -> {
            play.setGraphic(new FontIcon(playing ? Feather.PAUSE : Feather.PLAY));
            ticker.setRunning(playing);
        });
        Workspace.follow(
                this::refresh,
                workspace.playhead(),
                workspace.result(),
                workspace.insights().horizon());
    }

    private void refresh() {
        Snapshot snapshot = workspace.scenario().get().base();
        long time = workspace.playhead().get();
        refreshing = true;
        scrubber.setMin((double) snapshot.now());
        scrubber.setMax((double) Math.max(snapshot.now() + 1, workspace.lastTime()));
        scrubber.setBlockIncrement((scrubber.getMax() - scrubber.getMin()) / 100);
        scrubber.setValue((double) time);
        refreshing = false;
        clock.setText(snapshot.timeBase().full(time));
        offset.setText(time <= snapshot.now() ? "the snapshot" : "+" + Durations.brief(time - snapshot.now()));
    }

    private static final class Ticker extends AnimationTimer {
        private final Playback playback;
        private long last;

        Ticker(Playback playback) {
            this.playback = playback;
        }

        void setRunning(boolean running) {
            last = 0;
            if (running) {
                start();
            } else {
                stop();
            }
        }

        @Override
        public void handle(long now) {
            double seconds = last == 0 ? 0 : (now - last) / NANOS;
            last = now;
            playback.elapse(seconds);
        }
    }
}
