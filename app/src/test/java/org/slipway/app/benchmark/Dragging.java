package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.application.Platform;
import javafx.scene.control.Slider;
import javafx.stage.Stage;
import org.slipway.app.window.MainWindow;
import org.slipway.app.window.RecentFiles;
import org.slipway.views.workspace.Workspace;

/** Drags a slider to and fro in the real window, and counts how often the chart and the metrics follow. */
final class Dragging {
    private static final int LEAST_A_SECOND = 3;
    private static final int WARMING_SECONDS = 20;
    private static final int TIMED_SECONDS = 20;
    private static final long STEP_MILLIS = 125;

    private final AtomicInteger plans = new AtomicInteger();
    private final AtomicInteger metrics = new AtomicInteger();
    private int direction = 1;
    private Stage stage;
    private MainWindow window;

    private Dragging() {}

    static void measure() throws IOException, InterruptedException {
        new Dragging().run();
    }

    private void run() throws IOException, InterruptedException {
        RecentFiles recent =
                new RecentFiles(Files.createTempDirectory("slipway-slider").resolve("recent.txt"));
        Platform.startup(() -> {
            stage = new Stage();
            window = MainWindow.show(stage, recent);
            window.documents().open(List.of("sample:campus"));
            Workspace workspace = window.workspace();
            workspace.result().addListener((observed, before, after) -> {
                plans.addAndGet(after.scenario().equals(before.scenario()) ? 0 : 1);
                metrics.addAndGet(after.metrics() == null || after.metrics().equals(before.metrics()) ? 0 : 1);
            });
            workspace.insights().interim().addListener((observed, before, after) -> metrics.incrementAndGet());
        });
        Thread.sleep(10_000);
        drag(WARMING_SECONDS);
        plans.set(0);
        metrics.set(0);
        drag(TIMED_SECONDS);
        double rate = (double) metrics.get() / TIMED_SECONDS;
        Report.result(
                "The metrics of campus, while the weight of age is dragged",
                String.format(Locale.ROOT, "%.1f a second", rate),
                "at least " + LEAST_A_SECOND,
                rate >= LEAST_A_SECOND);
        Report.note("The chart had %.1f new plans a second", (double) plans.get() / TIMED_SECONDS);
        Platform.exit();
    }

    /** At each end a second slider is moved by a stop, so that no scenario comes twice for the cache to answer. */
    private void drag(int seconds) throws InterruptedException {
        for (long step = 0; step < seconds * 1000 / STEP_MILLIS; step++) {
            Platform.runLater(this::step);
            Thread.sleep(STEP_MILLIS);
        }
    }

    private void step() {
        Slider dragged = slider("age-weight");
        double next = dragged.getValue() + direction;
        if (next < dragged.getMin() || next > dragged.getMax()) {
            direction = -direction;
            Slider other = slider("size-weight");
            other.setValue((other.getValue() + 1) % (other.getMax() + 1));
        } else {
            dragged.setValue(next);
        }
    }

    private Slider slider(String setting) {
        return (Slider) stage.getScene().lookup("#slider-" + setting);
    }
}
