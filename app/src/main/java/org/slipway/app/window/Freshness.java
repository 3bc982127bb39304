package org.slipway.app.window;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.slipway.model.io.Sample;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Workspace;

/** How old the snapshot is, the others of its series, and the buttons that capture it again. */
final class Freshness extends HBox {
    private final Workspace workspace;
    private final Live live;
    private final Label age = Controls.label("", "muted");
    private final ComboBox<Long> snapshots;
    private boolean following;

    Freshness(Workspace workspace, Documents documents, Live live) {
        super(6);
        this.workspace = workspace;
        this.live = live;
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(USE_PREF_SIZE);
        age.setId("age");
        snapshots = Controls.choice(
                "snapshots",
                "The snapshot of the series",
                List.of(),
                time -> workspace.input().get().snapshot().timeBase().full(time));
        snapshots.valueProperty().addListener((observed, before, time) -> {
            if (time != null && !following) {
                documents.turnTo(time, () -> {});
            }
        });
        Button refresh = Controls.button("refresh", "Refresh", live::refresh);
        Controls.hint(refresh, "Captures the cluster again, and keeps the selection and the scenarios");
        ToggleButton watch = new ToggleButton("Watch");
        watch.setId("watch");
        Controls.hint(watch, "Captures the cluster at an interval, and flags the promises that slip");
        watch.setOnAction(event -> {
            watch.setSelected(live.watching().get());
            live.watch(!live.watching().get());
        });
        Workspace.follow(() -> watch.setSelected(live.watching().get()), live.watching());
        getChildren().addAll(age, snapshots, refresh, watch);
        Workspace.follow(
                () -> {
                    Input input = workspace.input().get();
                    boolean real = !input.title().startsWith(Sample.PREFIX)
                            && !input.snapshot().replays()
                            && !workspace.panes().teaching().get();
                    Stream.of(refresh, watch).forEach(button -> Controls.show(button, real));
                    offerSnapshots(input);
                    showAge();
                },
                workspace.input(),
                live.arrivals(),
                workspace.panes().teaching());
        Timeline clock = new Timeline(new KeyFrame(Duration.seconds(20), event -> showAge()));
        clock.setCycleCount(Animation.INDEFINITE);
        Workspace.onChange(
                () -> {
                    if (live.captured().isPresent()) {
                        clock.play();
                    } else {
                        clock.stop();
                    }
                },
                live.arrivals());
    }

    private void offerSnapshots(Input input) {
        following = true;
        Controls.offer(
                snapshots,
                input.series().stream().map(one -> one.snapshot().now()).toList());
        snapshots.setValue(input.snapshot().now());
        Controls.show(snapshots, !input.others().isEmpty());
        following = false;
    }

    /** A file gives only the cluster's own clock, whose zone need not be this desktop's. */
    private void showAge() {
        Input input = workspace.input().get();
        Snapshot snapshot = input.snapshot();
        String dated = !input.others().isEmpty()
                ? Phrases.count(input.others().size() + 1, "snapshot")
                : (snapshot.replays() ? "from " : "as of ")
                        + snapshot.timeBase().full(snapshot.now());
        age.setText(live.captured()
                .map(then -> ChronoUnit.MINUTES.between(then, Instant.now()))
                .map(minutes -> minutes == 0
                        ? "captured just now"
                        : "captured " + Durations.brief(minutes * Times.MINUTE) + " ago")
                .orElse(dated));
    }
}
