package org.slipway.views.metrics;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Metrics;
import org.slipway.views.drawing.Site;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** A tile for each metric. They fade while they are those of an earlier scenario. */
public final class MetricsBar extends HBox {
    private final Workspace workspace;
    private final Map<Metric, Tile> tiles = new EnumMap<>(Metric.class);
    private @Nullable Site shownFor;

    private static final class Tile extends VBox {
        final Label value = Controls.label("", "value");
        final Label change = new Label();

        Tile(Metric metric) {
            getStyleClass().add("metric");
            value.setId("metric-" + metric.key());
            change.setId("change-" + metric.key());
            getChildren().addAll(Controls.label(metric.label(), "name"), value, change);
            Controls.hint(
                    this, metric.help() + " Below it is the change from the unedited snapshot under the same load.");
            HBox.setHgrow(this, Priority.ALWAYS);
            setMinWidth(USE_PREF_SIZE);
            setMaxWidth(150);
        }

        void show(Reading reading) {
            value.setText(reading.value());
            change.setText(reading.change());
            change.getStyleClass()
                    .setAll(
                            "label",
                            "change",
                            reading.verdict() > 0 ? "better" : reading.verdict() < 0 ? "worse" : "same");
        }
    }

    public MetricsBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("strip");
        setStyle("-fx-spacing: 0");
        Stream.of(Metric.values()).forEach(metric -> tiles.put(metric, new Tile(metric)));
        getChildren().addAll(tiles.values());
        Workspace.follow(this::refresh, workspace.result(), workspace.scenario());
    }

    private void refresh() {
        Result result = workspace.result().get();
        Metrics metrics = result.metrics();
        setOpacity(
                metrics != null && result.scenario().equals(workspace.scenario().get()) ? 1 : 0.45);
        if (metrics != null) {
            show(Reading.of(metrics, result.baseline(), !result.scenario().isBaseline()));
        } else if (!result.moment().site().equals(shownFor)) {
            show(Stream.of(Metric.values())
                    .map(metric -> new Reading(metric, "…", "", 0))
                    .toList());
        }
        shownFor = result.moment().site();
    }

    private void show(List<Reading> readings) {
        tiles.forEach((metric, tile) -> {
            Optional<Reading> reading =
                    readings.stream().filter(one -> one.metric() == metric).findFirst();
            Controls.show(tile, reading.isPresent());
            reading.ifPresent(tile::show);
        });
    }
}
