package org.slipway.views.metrics;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Durations;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Interim;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** The machine at the playhead, beside a tile for each metric of the run. Those fade while they are an earlier scenario's. */
public final class MetricsBar extends HBox {
    /** The order in which tiles give way in a narrow window. */
    private static final List<Metric> SPARED =
            List.of(Metric.MEMORY_USE, Metric.SLOWDOWN, Metric.BACKFILLED, Metric.GPU_USE, Metric.P95_WAIT);

    private static final String STALE = "Still running. These are from before the last change";

    private final Workspace workspace;
    private final Map<Metric, Tile> tiles = new EnumMap<>(Metric.class);
    private final Set<Metric> known = EnumSet.noneOf(Metric.class);
    private final Label when = Controls.label("", "caption");
    private final Label basis = Controls.label("", "caption");
    private final Tile cores =
            new Tile("now-cores", Metric.CORE_USE.label(), "The share of all cores that jobs hold at the playhead.");
    private final Tile gpus =
            new Tile("now-gpus", Metric.GPU_USE.label(), "The share of all GPUs that jobs hold at the playhead.");
    private final Tile waiting =
            new Tile("now-waiting", "Waiting", "The jobs in the queue at the playhead. An array is one job.");
    private final VBox present = new VBox(when, new HBox(cores, gpus, waiting));
    private final VBox run = new VBox();
    private @Nullable Site shownFor;
    private boolean measured;

    /** What the tiles show while they are not of the scenario as it stands. */
    private String earlier = STALE;

    private static final class Tile extends VBox {
        final Label value = Controls.label("", "value");
        final Label change = Controls.label("", "change");

        Tile(String key, String name, String help) {
            getStyleClass().add("metric");
            value.setId("metric-" + key);
            change.setId("change-" + key);
            getChildren().addAll(Controls.label(name, "name"), value, change);
            Controls.hint(this, help);
            HBox.setHgrow(this, Priority.ALWAYS);
            setMinWidth(USE_PREF_SIZE);
            setMaxWidth(130);
        }

        void show(String figure, String note) {
            value.setText(figure);
            change.setText(note);
        }

        void show(Reading reading) {
            show(reading.value(), reading.change());
            change.getStyleClass()
                    .setAll(
                            "label",
                            "change",
                            reading.verdict() > 0 ? "better" : reading.verdict() < 0 ? "worse" : "same");
        }
    }

    public MetricsBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().addAll("strip", "metrics");
        for (Metric metric : Metric.HEADLINE) {
            tiles.put(
                    metric,
                    new Tile(
                            metric.key(),
                            metric.label(),
                            metric.help() + " Below it is the change from the unedited snapshot under the same load."));
        }
        when.setId("metrics-when");
        basis.setId("metrics-basis");
        Controls.hint(
                basis,
                "Policy > Workload > Continuing load keeps jobs arriving, so that the figures are those of a busy machine.");
        present.getStyleClass().add("present");
        present.setMinWidth(USE_PREF_SIZE);
        run.getChildren().addAll(basis, new HBox(tiles.values().toArray(Tile[]::new)));
        run.setMinWidth(0);
        setHgrow(run, Priority.ALWAYS);
        getChildren().addAll(present, run);
        Workspace.follow(
                () -> Controls.show(this, belongs()),
                workspace.navigation().under(),
                workspace.panes().teaching());
        Workspace.follow(this::showPresent, workspace.result());
        workspace.insights().interim().addListener((observed, before, found) -> found.ifPresent(this::showInterim));
        Workspace.follow(
                this::showRun,
                workspace.result(),
                workspace.scenario(),
                workspace.panes().veil());
    }

    /** A single pass and sampled futures are other runs than this one, and a lesson's second pane needs the room. */
    private boolean belongs() {
        return workspace
                .navigation()
                .under()
                .get()
                .filter(page -> page == Page.STEPS
                        || page == Page.FORECAST
                        || workspace.panes().teaching().get())
                .isEmpty();
    }

    private void showPresent() {
        Moment moment = workspace.moment();
        Present now = Present.of(moment);
        when.setText(
                moment.at() == moment.run().begin()
                        ? "Now"
                        : "At " + moment.timeBase().brief(moment.at()));
        cores.show(
                Metric.CORE_USE.format(now.cores().share()),
                "of " + Phrases.count(now.cores().all()));
        gpus.show(
                Metric.GPU_USE.format(now.gpus().share()),
                "of " + Phrases.count(now.gpus().all()));
        Controls.show(gpus, now.gpus().all() > 0);
        waiting.show(
                Phrases.count(now.jobs()),
                now.tasks() > now.jobs() ? Phrases.count(now.tasks(), "task") : now.jobs() == 1 ? "job" : "jobs");
    }

    private void showRun() {
        Result result = workspace.result().get();
        Metrics metrics = result.metrics();
        // The caption says why they are faded, so it is not.
        tiles.values().forEach(tile -> tile.setOpacity(isFresh() ? 1 : 0.6));
        if (metrics != null) {
            show(result.scenario(), metrics, result.baseline());
        } else if (!result.moment().site().equals(shownFor)) {
            basis.setText("Over a run with " + Basis.load(result.scenario()));
            show(Metric.HEADLINE.stream()
                    .filter(metric -> metric != Metric.GPU_USE || gpus.isVisible())
                    .map(metric -> new Reading(metric, "…", "", 0))
                    .toList());
        }
        if (metrics == null && result.moment().site().equals(shownFor) && measured) {
            basis.setText(earlier);
        }
        measured = metrics != null || (measured && result.moment().site().equals(shownFor));
        shownFor = result.moment().site();
        // The length of the run, or one job's wait, could answer a lesson's question.
        run.setVisible(!workspace.panes().veil().get().hidesForecast());
    }

    private boolean isFresh() {
        Result result = workspace.result().get();
        return result.metrics() != null
                && result.scenario().equals(workspace.scenario().get());
    }

    @SuppressWarnings("ReferenceEquality")
    private void showInterim(Interim interim) {
        if (!isFresh()
                && interim.scenario().base() == workspace.scenario().get().base()) {
            Metrics early = interim.metrics();
            earlier = "Still running. These are of the first " + Durations.brief(early.until() - early.from())
                    + " only, before the last change";
            basis.setText(earlier);
            // Every tile keeps its place, though not every metric has a value yet.
            tiles.values().forEach(tile -> tile.show("…", ""));
            Reading.of(early, interim.baseline(), true)
                    .forEach(reading ->
                            Objects.requireNonNull(tiles.get(reading.metric())).show(reading));
        }
    }

    private void show(Scenario scenario, Metrics metrics, @Nullable Metrics baseline) {
        earlier = STALE;
        basis.setText(isFresh() ? "Over " + Basis.brief(scenario, metrics.from(), metrics.until()) : STALE);
        show(Reading.of(metrics, baseline, !scenario.isBaseline()));
    }

    private void show(List<Reading> readings) {
        known.clear();
        readings.forEach(reading -> {
            known.add(reading.metric());
            Objects.requireNonNull(tiles.get(reading.metric())).show(reading);
        });
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double room = getWidth() - snappedLeftInset() - snappedRightInset() - present.prefWidth(-1) - getSpacing();
        Set<Metric> shown = new HashSet<>(known);
        for (Metric spared : SPARED) {
            if (widthOf(shown) > room) {
                shown.remove(spared);
            }
        }
        tiles.forEach((metric, tile) -> Controls.show(tile, shown.contains(metric)));
        super.layoutChildren();
    }

    private double widthOf(Set<Metric> metrics) {
        return tiles.entrySet().stream()
                .filter(tile -> metrics.contains(tile.getKey()))
                .mapToDouble(tile -> tile.getValue().prefWidth(-1))
                .sum();
    }
}
