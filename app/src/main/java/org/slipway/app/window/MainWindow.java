package org.slipway.app.window;

import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.slipway.app.work.Background;
import org.slipway.app.work.Planner;
import org.slipway.model.format.Inputs;
import org.slipway.model.format.Sample;
import org.slipway.model.scenario.Input;
import org.slipway.views.drawing.Selection;
import org.slipway.views.edit.CommandBar;
import org.slipway.views.edit.EditActions;
import org.slipway.views.edit.EditList;
import org.slipway.views.explain.Navigator;
import org.slipway.views.gantt.GanttModel;
import org.slipway.views.gantt.GanttPane;
import org.slipway.views.inspector.Inspector;
import org.slipway.views.machine.MachineModel;
import org.slipway.views.machine.MachinePane;
import org.slipway.views.metrics.MetricsBar;
import org.slipway.views.policy.PolicyPanel;
import org.slipway.views.queue.QueueModel;
import org.slipway.views.queue.QueueTable;
import org.slipway.views.study.AdvisePage;
import org.slipway.views.study.ComparePage;
import org.slipway.views.study.OutlookPane;
import org.slipway.views.study.SweepPage;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.Theme;
import org.slipway.views.transport.Playback;
import org.slipway.views.transport.TransportBar;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** Lays the views out around one workspace. */
public final class MainWindow {
    private static final double POLICY_WIDTH = 256;
    private static final double MACHINE_SHARE = 0.25;

    private final Workspace workspace;
    private final Documents documents;
    private final Playback playback;
    private final EditActions edits;
    private final Navigator navigator;
    private final LowerTabs tabs;

    private MainWindow(Stage stage, Workspace workspace, RecentFiles recent) {
        this.workspace = workspace;
        Background background = new Background(Platform::runLater, workspace.problem()::set);
        Background studies = new Background(Platform::runLater, workspace.problem()::set);
        Background sampling = new Background(Platform::runLater, workspace.problem()::set);
        List<Background> backgrounds = List.of(background, studies, sampling);
        Workspace.onChange(studies::cancel, workspace.input());
        GanttModel chart = new GanttModel(workspace);
        Planner planner = new Planner(workspace, chart.view()::get, Platform::runLater);
        documents = new Documents(workspace, stage, background, recent);
        playback = new Playback(workspace);
        edits = new EditActions(workspace, () -> stage);
        QueueModel queueModel = new QueueModel(workspace);
        GanttPane gantt = new GanttPane(workspace, chart, edits, reason -> {
            queueModel.list(reason);
            showQueue();
        });
        QueueTable queue = new QueueTable(workspace, queueModel, edits, gantt.canvas()::frameSelection);
        navigator = new Navigator(workspace, documents::turnTo);
        tabs = new LowerTabs(
                workspace, queue, navigator, new Gallery(documents, recent), new OutlookPane(workspace, sampling));
        CommandBar command = new CommandBar(workspace);
        Menus menus = new Menus(
                stage,
                workspace,
                documents,
                edits,
                playback,
                new Menus.Panes(
                        tabs::showGallery,
                        tabs::find,
                        gantt.canvas()::frameSelection,
                        chart::showWholeRun,
                        command::requestFocus));
        BorderPane root = new BorderPane(body(gantt, studies));
        root.setTop(new Header(
                workspace, menus, command, new TransportBar(workspace, playback), documents, tabs::showNotes));
        root.setBottom(new StatusLine(workspace, backgrounds, planner, tabs::showDifferences));
        stage.setScene(scene(root, menus));
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> {
            playback.playing().set(false);
            planner.close();
            backgrounds.forEach(Background::close);
            documents.close();
        });
        stage.setOnCloseRequest(event -> {
            event.consume();
            documents.afterSaving(stage::close);
        });
        Platform.runLater(gantt.canvas()::requestFocus);
    }

    /** Shows the window on the first sample, beside the gallery. */
    public static MainWindow show(Stage stage, RecentFiles recent) {
        Input sample = Inputs.open(Sample.ALL.get(0).location());
        Workspace workspace = new Workspace(sample, Documents.firstResult(sample));
        Workspace.follow(() -> workspace.theme().get().install(), workspace.theme());
        MainWindow window = new MainWindow(stage, workspace, recent);
        window.tabs.showGallery();
        // Under GTK a new window can lose its size to a race with the window manager, but never its least size.
        stage.setMinWidth(size().getWidth());
        stage.setMinHeight(size().getHeight());
        stage.show();
        PauseTransition untilMapped = new PauseTransition(Duration.seconds(2));
        untilMapped.setOnFinished(event -> {
            stage.setMinWidth(Math.min(1100, stage.getWidth()));
            stage.setMinHeight(Math.min(660, stage.getHeight()));
        });
        untilMapped.play();
        return window;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Documents documents() {
        return documents;
    }

    private void showQueue() {
        tabs.showQueue();
    }

    private SplitPane body(GanttPane gantt, Background studies) {
        PolicyPanel policy = new PolicyPanel(workspace);
        VBox left = new VBox(policy, new EditList(workspace));
        VBox chart = new VBox(new MetricsBar(workspace), gantt);
        MachineModel model = new MachineModel(workspace);
        MachinePane machine = new MachinePane(workspace, model, edits);
        Stream.of(policy, gantt, machine).forEach(pane -> VBox.setVgrow(pane, Priority.ALWAYS));
        left.setMinWidth(POLICY_WIDTH);
        chart.setMinHeight(330);
        SplitPane right = Controls.stacked(
                machine, Controls.scrolling(new Inspector(workspace, edits, navigator)), machineShare());
        right.setMinWidth(324);
        SplitPane middle = Controls.stacked(chart, tabs, 0.72);
        middle.setMinWidth(510);
        // A chart in the lower pane needs more room than a table.
        Workspace.onChange(
                () -> {
                    if (workspace.insights().topic().get() != Insights.Topic.OTHER) {
                        middle.setDividerPositions(Math.min(0.58, middle.getDividerPositions()[0]));
                    }
                },
                workspace.insights().topic());
        Workspace.onChange(
                () -> {
                    boolean enlarged = model.enlarged().get();
                    right.getItems().remove(machine);
                    chart.getChildren().remove(1);
                    chart.getChildren().add(enlarged ? machine : gantt);
                    right.getItems().addAll(0, enlarged ? List.of() : List.of(machine));
                    middle.setDividerPositions(enlarged ? 0.82 : 0.72);
                    machine.lookup("#machine").requestFocus();
                },
                model.enlarged());
        Workspace.onChange(() -> right.setDividerPositions(machineShare()), workspace.input(), model.enlarged());
        SplitPane plan = new SplitPane(middle, right);
        plan.setDividerPositions(1 - MACHINE_SHARE * size().getWidth() / (size().getWidth() - POLICY_WIDTH));
        StackPane pages = new StackPane();
        // A page is built when it is first shown, which keeps the start short.
        Map<Page, Node> built = new EnumMap<>(Page.class);
        Workspace.follow(
                () -> pages.getChildren()
                        .setAll(built.computeIfAbsent(
                                workspace.insights().page().get(), page -> switch (page) {
                                    case PLAN -> plan;
                                    case COMPARE -> new ComparePage(workspace, studies);
                                    case ADVISE -> new AdvisePage(workspace, studies);
                                    case SWEEP -> new SweepPage(workspace, studies);
                                })),
                workspace.insights().page());
        SplitPane body = new SplitPane(left, pages);
        SplitPane.setResizableWithParent(left, false);
        body.setDividerPositions(POLICY_WIDTH / size().getWidth());
        return body;
    }

    /** A torus has more to show. */
    private double machineShare() {
        return workspace.input().get().snapshot().cluster().torus() == null ? 0.44 : 0.6;
    }

    private static Rectangle2D size() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        return new Rectangle2D(0, 0, Math.min(1560, screen.getWidth()), Math.min(950, screen.getHeight() - 30));
    }

    private Scene scene(BorderPane root, Menus menus) {
        Scene scene = new Scene(root, size().getWidth(), size().getHeight());
        scene.getStylesheets().add(Theme.STYLESHEET);
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<String> files =
                    event.getDragboard().getFiles().stream().map(File::toString).toList();
            event.setDropCompleted(!files.isEmpty());
            if (!files.isEmpty()) {
                Platform.runLater(() -> documents.open(files));
            }
        });
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                workspace.selection().set(Selection.NONE);
            } else if (event.getCode() == KeyCode.V
                    && event.isShortcutDown()
                    && !event.isShiftDown()
                    && !(scene.getFocusOwner() instanceof TextInputControl)) {
                documents.paste();
            } else if (event.getCode() == KeyCode.SPACE
                    && !(scene.getFocusOwner() instanceof TextInputControl
                            || scene.getFocusOwner() instanceof ButtonBase)) {
                playback.toggle();
                event.consume();
            }
        });
        scene.setOnKeyTyped(event -> {
            if (event.getCharacter().equals("?") && !(scene.getFocusOwner() instanceof TextInputControl)) {
                menus.showKeys();
            }
        });
        return scene;
    }
}
