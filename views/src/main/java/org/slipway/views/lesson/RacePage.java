package org.slipway.views.lesson;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.slipway.model.lesson.Race;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Durations;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.study.RunChart;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Worker;
import org.slipway.views.workspace.Workspace;

/** The open scenario under two presets, side by side, on the window's one playhead. */
public final class RacePage extends VBox {
    private final Workspace workspace;
    private final Worker runner;
    private final Worker replayer;
    private final List<Lane> lanes;
    private final ObjectProperty<TimeSpan> span = new SimpleObjectProperty<>(new TimeSpan(0, 1));
    private Optional<Race> race = Optional.empty();
    private boolean replaying;

    /** The {@code replayer} works at every tick of the clock, and so should show no progress. */
    public RacePage(Workspace workspace, Worker runner, Worker replayer) {
        this.workspace = workspace;
        this.runner = runner;
        this.replayer = replayer;
        lanes = List.of(new Lane("left", Textbook.FCFS), new Lane("right", Textbook.EASY));
        HBox pair = new HBox(8, lanes.toArray(Lane[]::new));
        VBox.setVgrow(pair, Priority.ALWAYS);
        getChildren()
                .addAll(
                        Controls.strip(
                                Controls.label("Side by side", "heading"),
                                Controls.label("The same jobs under two policies. Press play.", "muted"),
                                Controls.spacer(),
                                Controls.iconButton(
                                        "race-close",
                                        Feather.X,
                                        "Back to the plan",
                                        () -> workspace.navigation().go(Page.TIMELINE))),
                        pair);
        Workspace.follow(
                this::run,
                workspace.scenario(),
                workspace.navigation().page(),
                lanes.get(0).preset.valueProperty(),
                lanes.get(1).preset.valueProperty());
        Workspace.onChange(this::replay, workspace.playhead());
    }

    private void run() {
        race = Optional.empty();
        replayer.cancel();
        replaying = false;
        workspace.insights().horizon().set(0);
        if (workspace.navigation().page().get() != Page.RACE) {
            return;
        }
        lanes.forEach(Lane::clear);
        List<Scenario> scenarios = lanes.stream()
                .map(lane -> workspace.scenario().get().with(new PolicyEdit.UsePreset(lane.preset.getValue())))
                .toList();
        runner.study("Running both policies", trials -> Race.of(scenarios, trials), found -> {
            if (workspace.navigation().page().get() == Page.RACE) {
                race = Optional.of(found);
                workspace.insights().horizon().set(found.end());
                span.set(TimeSpan.around(found.runs().get(0).begin(), found.end(), 0.04));
                replay();
            }
        });
    }

    /** Ticks that come during a replay are taken as one. */
    private void replay() {
        long time = workspace.playhead().get();
        race.filter(any -> !replaying).ifPresent(known -> {
            replaying = true;
            replayer.study("", trials -> known.at(time), standings -> {
                replaying = false;
                IntStream.range(0, lanes.size()).forEach(lane -> lanes.get(lane).show(standings.get(lane)));
                if (time != workspace.playhead().get()) {
                    replay();
                }
            });
        });
    }

    private final class Lane extends VBox {
        final ComboBox<Preset> preset;
        final Label standing = Controls.label("");
        final Label outcome = Controls.label("", "muted");
        final RunChart chart = new RunChart(workspace, span);
        Optional<Run> run = Optional.empty();

        Lane(String side, Preset first) {
            preset = Controls.choice("race-" + side, "Policy on the " + side, Catalogue.PRESETS, Preset::key);
            preset.setValue(first);
            preset.setMinWidth(USE_PREF_SIZE);
            preset.setAccessibleText("The policy on the " + side);
            standing.setId("standing-" + side);
            getChildren().addAll(Controls.strip(preset, new VBox(standing, outcome)), chart);
            setPrefWidth(100);
            setMinWidth(0);
            HBox.setHgrow(this, Priority.ALWAYS);
        }

        void clear() {
            run = Optional.empty();
            standing.setText("Running…");
            outcome.setText("");
            chart.setVisible(false);
        }

        void show(Race.Standing now) {
            boolean arrays =
                    now.run().tasks().count() > now.run().tasks().jobs().size();
            standing.setText(Phrases.count(now.waiting()) + (arrays ? " tasks" : "") + " waiting, "
                    + Phrases.count(now.done()) + " done; " + Durations.brief(now.waited()) + " waited in all");
            if (!run.equals(Optional.of(now.run()))) {
                run = Optional.of(now.run());
                Map<Metric, Double> metrics = Metrics.of(now.run()).values();
                outcome.setText(Stream.of(Metric.MEAN_WAIT, Metric.CORE_USE)
                        .filter(metrics::containsKey)
                        .map(metric -> metric.label().toLowerCase(Locale.ROOT) + " "
                                + metric.format(metrics.getOrDefault(metric, 0.0)))
                        .collect(Collectors.joining(", ", "In the end: ", "")));
            }
            chart.show(now.run(), now.plan());
            chart.setVisible(true);
        }
    }
}
