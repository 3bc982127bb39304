package org.slipway.app.benchmark;

import java.awt.AWTException;
import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.apache.commons.io.file.PathUtils;

/** How long the window takes to appear, judged from the screen, against an empty one. It needs a display with nothing else on it. */
public final class Start {
    private static final int BLUE = 0x0072B2;
    private static final int ROUNDS = 7;

    private Start() {}

    /** The empty window, in the colour of a running job. */
    public static final class Empty {
        private Empty() {}

        public static void main(String[] args) {
            Platform.startup(() -> {
                Stage stage = new Stage();
                stage.setScene(new Scene(new Pane(), 1200, 680, Color.web("#" + String.format("%06x", BLUE))));
                stage.getScene().getRoot().setVisible(false);
                stage.setMinWidth(1200);
                stage.setMinHeight(680);
                stage.show();
            });
        }
    }

    static void measure(Path checkout) throws IOException, InterruptedException {
        List<String> empty = List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-p",
                checkout.resolve("app/target/fx").toString(),
                "--add-modules",
                "javafx.controls",
                "-cp",
                checkout.resolve("app/target/benchmark").toString(),
                Empty.class.getName());
        List<String> slipway = List.of(checkout.resolve("slipway").toString());
        Path cache = Files.createTempDirectory("slipway-cache");
        Cost first = untilBlue(slipway, cache);
        awaitClassArchive(cache);
        List<Cost> plain = new ArrayList<>();
        List<Cost> own = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            plain.add(untilBlue(empty, cache));
            own.add(untilBlue(slipway, cache));
        }
        Report.measured(
                "The start of the window until its chart is drawn, against an empty window's",
                Cost.median(own).wall() / Cost.median(plain).wall(),
                "no slower than before, by --regressions");
        Report.note(
                "%.2f s, against %.2f s; the first start took %.2f s",
                Cost.median(own).wall(), Cost.median(plain).wall(), first.wall());
        PathUtils.deleteDirectory(cache);
    }

    /** The launcher has it made in the background, which would slow the rounds. */
    private static void awaitClassArchive(Path cache) throws IOException, InterruptedException {
        for (int seconds = 0; seconds < 60; seconds++) {
            try (Stream<Path> files = Files.walk(cache)) {
                if (files.anyMatch(file -> file.endsWith("classes.jsa"))) {
                    return;
                }
            }
            Thread.sleep(1000);
        }
    }

    private static Cost untilBlue(List<String> command, Path cache) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().put("XDG_CACHE_HOME", cache.toString());
        builder.environment()
                .put(
                        "XDG_CONFIG_HOME",
                        Files.createTempDirectory(cache, "profile").toString());
        Thread.sleep(1000);
        if (blueIsShown()) {
            throw new IOException("another window is in the way");
        }
        long began = System.nanoTime();
        Process process = builder.start();
        try {
            while (!blueIsShown()) {
                if (!process.isAlive() || System.nanoTime() - began > TimeUnit.SECONDS.toNanos(30)) {
                    throw new IOException(command.get(0) + " showed no window");
                }
                Thread.sleep(25);
            }
            return new Cost(0, (System.nanoTime() - began) / 1e9);
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    /** In a line across the upper part of the screen, where the chart is. */
    private static boolean blueIsShown() throws IOException {
        try {
            Dimension screen = Toolkit.getDefaultToolkit().getScreenSize();
            BufferedImage line =
                    new Robot().createScreenCapture(new Rectangle(0, screen.height * 2 / 5, screen.width * 2 / 3, 1));
            return IntStream.range(0, line.getWidth())
                            .filter(x -> (line.getRGB(x, 0) & 0xFFFFFF) == BLUE)
                            .count()
                    > 20;
        } catch (AWTException e) {
            throw new IOException(e);
        }
    }
}
