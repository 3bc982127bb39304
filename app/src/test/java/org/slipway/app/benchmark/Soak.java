package org.slipway.app.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.event.Event;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.slipway.app.window.MainWindow;
import org.slipway.app.window.RecentFiles;
import org.slipway.model.io.Sample;
import org.slipway.model.scenario.Snapshot;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Page;

/** Clicks, drags, types, plays and opens at random in the real window, and watches for exceptions and a growing heap. */
final class Soak {
    /** These would open a native file dialog, which no script can close, or run commands, or end the run. */
    private static final Pattern AVOIDED = Pattern.compile(
            "(?i).*(open (files|a folder|a lesson|a table)|save|capture|refresh|watch|quit|csv|report|job array).*");

    private static final List<KeyCode> KEYS = List.of(
            KeyCode.W,
            KeyCode.S,
            KeyCode.A,
            KeyCode.D,
            KeyCode.E,
            KeyCode.Q,
            KeyCode.F,
            KeyCode.M,
            KeyCode.X,
            KeyCode.COMMA,
            KeyCode.PERIOD,
            KeyCode.HOME,
            KeyCode.LEFT,
            KeyCode.RIGHT,
            KeyCode.UP,
            KeyCode.DOWN,
            KeyCode.ESCAPE,
            KeyCode.DELETE);
    private static final List<String> TEXTS = List.of(
            "",
            "0",
            "2",
            "7",
            "90m",
            "+2h",
            "-1",
            "nonsense",
            "unlimited",
            "scontrol hold JOB",
            "scancel JOB",
            "scontrol update JobId=JOB TimeLimit=30",
            "scontrol update NodeName=NODE State=DOWN",
            "sbatch -N 2 -t 60",
            "add 2 like NODE",
            "preset maui",
            "JOB",
            "NODE");
    private static final int CHECKS = 6;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Map<String, Integer> failures = new ConcurrentHashMap<>();
    private MainWindow window;
    private Stage stage;
    private Robot robot;

    private Soak() {}

    static void run(int minutes) throws IOException, InterruptedException {
        new Soak().soak(minutes);
    }

    private void soak(int minutes) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> note(failure));
        Logger.getLogger("").getHandlers()[0].setFilter(entry -> {
            if (entry.getThrown() != null) {
                note(entry.getThrown());
            }
            return entry.getThrown() == null;
        });
        RecentFiles recent =
                new RecentFiles(Files.createTempDirectory("slipway-soak").resolve("recent.txt"));
        Platform.startup(() -> {
            stage = new Stage();
            robot = new Robot();
            window = MainWindow.show(stage, recent);
        });
        List<Double> heaps = new ArrayList<>();
        List<Double> objects = new ArrayList<>();
        long actions = 0;
        for (int check = 0; check < CHECKS; check++) {
            for (long due = System.nanoTime() + TimeUnit.MINUTES.toNanos(minutes) / CHECKS;
                    System.nanoTime() < due;
                    actions++) {
                act(this::anything, 60);
            }
            heaps.add(restingHeap());
            objects.add(heaps.get(check) - pixelBuffers());
        }
        Platform.exit();
        Report.result(
                "Exceptions in " + actions + " random actions over " + minutes + " minutes",
                "" + failures.size(),
                "0",
                failures.isEmpty());
        Report.result(
                "The heap at rest after each sixth",
                megabytes(heaps),
                "the last within a tenth of the second",
                heaps.get(CHECKS - 1) <= 1.1 * heaps.get(1));
        Report.note("Without the arrays of int, which are mostly JavaFX's pixels: %s", megabytes(objects));
    }

    private static String megabytes(List<Double> sizes) {
        return sizes.stream().map(size -> Math.round(size) + " MB").collect(Collectors.joining(", "));
    }

    private static double pixelBuffers() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(ProcessHandle.current().pid()),
                        "GC.class_histogram")
                .start();
        return jcmd.inputReader()
                        .lines()
                        .map(line -> line.strip().split(" +"))
                        .filter(cells -> cells.length > 3 && cells[3].equals("[I"))
                        .mapToLong(cells -> Long.parseLong(cells[2]))
                        .sum()
                / Cost.MB;
    }

    private void note(Throwable failure) {
        if (failures.merge(
                        failure.getClass()
                                + Stream.of(failure.getStackTrace())
                                        .limit(4)
                                        .toList()
                                        .toString(),
                        1,
                        Integer::sum)
                == 1) {
            failure.printStackTrace();
        }
    }

    private void act(Runnable action, long pause) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        Platform.runLater(() -> {
            try {
                action.run();
            } finally {
                done.countDown();
            }
        });
        if (!done.await(2, TimeUnit.MINUTES)) {
            throw new IllegalStateException("the window hangs");
        }
        Thread.sleep(pause);
    }

    /** With the first sample open again at the usual size, and no edits. */
    private double restingHeap() throws InterruptedException {
        for (int round = 0; round < 3; round++) {
            act(() -> dialog().ifPresent(pane -> pane.getScene().getWindow().hide()), 200);
            act(
                    () -> {
                        window.workspace().panes().presenting().set(false);
                        window.workspace().panes().zoom().set(1);
                    },
                    200);
            act(() -> window.documents().open(List.of(Sample.ALL.get(0).location())), 500);
            act(() -> dialog().ifPresent(this::answer), 2000);
        }
        return Cost.liveHeap();
    }

    private <T> T any(List<T> things) {
        return things.get(random.nextInt(things.size()));
    }

    private Optional<DialogPane> dialog() {
        return Window.getWindows().stream()
                .filter(Stage.class::isInstance)
                .map(one -> one.getScene().getRoot().lookup(".dialog-pane"))
                .filter(Objects::nonNull)
                .map(DialogPane.class::cast)
                .reduce((first, last) -> last);
    }

    private void answer(DialogPane pane) {
        List<ButtonType> types = pane.getButtonTypes().stream()
                .filter(type -> !AVOIDED.matcher(type.getText()).matches())
                .toList();
        ((Button) pane.lookupButton(random.nextInt(4) == 0 ? any(types) : types.get(0))).fire();
    }

    private void anything() {
        List.copyOf(Window.getWindows()).stream()
                .filter(PopupWindow.class::isInstance)
                .forEach(Window::hide);
        Optional<DialogPane> dialog = dialog();
        int dice = random.nextInt(100);
        if (dialog.isPresent()) {
            if (dice < 30) {
                use(dialog.get());
            } else {
                answer(dialog.get());
            }
        } else if (dice < 1) {
            window.documents().open(List.of(any(Sample.ALL).location()));
        } else if (dice < 12) {
            choose(((MenuBar) stage.getScene().lookup(".menu-bar")).getMenus());
        } else if (dice < 45) {
            shown(stage.getScene().getRoot(), PaintedPane.class).ifPresent(this::handle);
        } else {
            use(stage.getScene().getRoot());
        }
    }

    private void choose(List<? extends MenuItem> items) {
        MenuItem item = items.isEmpty() ? new SeparatorMenuItem() : any(items);
        if (item instanceof Menu menu) {
            Event.fireEvent(menu, new Event(Menu.ON_SHOWING));
            choose(menu.getItems());
        } else if (!item.isDisable()
                && !AVOIDED.matcher(String.valueOf(item.getText())).matches()) {
            if (item instanceof CheckMenuItem check) {
                check.setSelected(!check.isSelected());
            }
            item.fire();
        }
    }

    private static Stream<Node> visible(Node node) {
        return !node.isVisible() || node.isDisabled() || node instanceof MenuBar
                ? Stream.of()
                : Stream.concat(
                        Stream.of(node),
                        node instanceof Parent parent
                                ? parent.getChildrenUnmodifiable().stream().flatMap(Soak::visible)
                                : Stream.of());
    }

    private <T> Optional<T> shown(Node root, Class<T> kind) {
        return Optional.of(
                        visible(root).filter(kind::isInstance).map(kind::cast).toList())
                .filter(all -> !all.isEmpty())
                .map(this::any);
    }

    private void use(Parent root) {
        switch (random.nextInt(9)) {
            case 0 ->
                shown(root, Slider.class)
                        .ifPresent(slider -> slider.setValue(
                                slider.getMin() + random.nextDouble() * (slider.getMax() - slider.getMin())));
            case 1 ->
                shown(root, ComboBox.class)
                        .filter(box -> !box.getItems().isEmpty())
                        .ifPresent(box -> box.getSelectionModel()
                                .select(random.nextInt(box.getItems().size())));
            case 2 -> window.workspace().navigation().go(any(List.of(Page.values())));
            case 3 ->
                shown(root, TableView.class)
                        .ifPresent(table -> table.getSelectionModel()
                                .select(random.nextInt(table.getItems().size() + 1)));
            case 4 -> shown(root, TextField.class).ifPresent(this::fill);
            case 5 -> shown(root, TitledPane.class).ifPresent(pane -> pane.setExpanded(!pane.isExpanded()));
            default ->
                shown(root, ButtonBase.class)
                        .filter(button -> !AVOIDED.matcher(
                                        button.getText() + " " + button.getId() + " " + button.getAccessibleText())
                                .matches())
                        .ifPresent(button -> {
                            if (button instanceof MenuButton menu) {
                                choose(menu.getItems());
                            } else {
                                button.fire();
                            }
                        });
        }
    }

    private void fill(TextField field) {
        Snapshot snapshot = window.workspace().scenario().get().edited();
        field.setText(any(TEXTS)
                .replace(
                        "JOB",
                        snapshot.jobs().isEmpty() ? "1" : any(snapshot.jobs()).id())
                .replace("NODE", any(snapshot.cluster().nodes()).name()));
        field.fireEvent(new ActionEvent());
    }

    private void handle(PaintedPane pane) {
        Supplier<Point2D> somewhere = () -> pane.localToScreen(
                8 + random.nextDouble() * (pane.getWidth() - 16), 8 + random.nextDouble() * (pane.getHeight() - 16));
        // Only a point at which the pane is on top may be clicked.
        Point2D from = somewhere.get();
        if (pane.getParent().getLayoutBounds().getHeight()
                        < pane.getBoundsInParent().getMaxY() - 1
                || !stage.getScene()
                        .getRoot()
                        .localToScreen(stage.getScene().getRoot().getLayoutBounds())
                        .contains(from)) {
            return;
        }
        robot.mouseMove(from);
        switch (random.nextInt(4)) {
            case 0 -> robot.mouseWheel(random.nextInt(5) - 2);
            case 1 -> {
                pane.requestFocus();
                pane.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", any(KEYS), false, false, false, false));
            }
            case 2 -> robot.mouseClick(MouseButton.PRIMARY);
            default -> {
                robot.mousePress(MouseButton.PRIMARY);
                robot.mouseMove(somewhere.get());
                robot.mouseRelease(MouseButton.PRIMARY);
            }
        }
    }
}
