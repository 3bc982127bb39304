package org.slipway.app.window;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.slipway.app.work.Background;
import org.slipway.app.work.Planner;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.Sample;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.RunCache;
import org.slipway.views.edit.CommandBar;
import org.slipway.views.edit.EditActions;
import org.slipway.views.explain.Navigator;
import org.slipway.views.gantt.GanttModel;
import org.slipway.views.gantt.GanttPane;
import org.slipway.views.inspector.Inspector;
import org.slipway.views.lesson.Terms;
import org.slipway.views.theme.Theme;
import org.slipway.views.theme.Zoom;
import org.slipway.views.transport.Playback;
import org.slipway.views.transport.TransportBar;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Workspace;

/** Lays the views out around one workspace. */
public final class MainWindow {
    /** A presentation is magnified until the window has only this much room. */
    private static final Dimension2D PRESENTED = new Dimension2D(980, 540);

    private final Workspace workspace;
    private final Documents documents;
    private final Playback playback;

    private final Classroom classroom;
    private final Live live;

    private MainWindow(Stage stage, Workspace workspace, RecentFiles recent, Profile profile) {
        this.workspace = workspace;
        RunCache runs = new RunCache();
        Background background = new Background(runs, Platform::runLater, workspace.problem()::set);
        Background studies = new Background(runs, Platform::runLater, workspace.problem()::set);
        Background sampling = new Background(runs, Platform::runLater, workspace.problem()::set);
        Background capturing = new Background(runs, Platform::runLater, workspace.problem()::set);
        List<Background> backgrounds = List.of(background, capturing, studies, sampling);
        Background replays = new Background(runs, Platform::runLater, workspace.problem()::set);
        Workspace.onChange(studies::cancel, workspace.input());
        GanttModel chart = new GanttModel(workspace);
        Planner planner = new Planner(workspace, runs, chart.view()::get, Platform::runLater);
        documents = new Documents(workspace, runs, stage, background, recent);
        live = new Live(workspace, documents, stage, capturing);
        playback = new Playback(workspace);
        EditActions edits = new EditActions(workspace, () -> stage);
        Navigation navigation = workspace.navigation();
        GanttPane gantt = new GanttPane(workspace, chart, edits, reason -> navigation.listJobs(reason.label()));
        Runnable frameSelection = () -> {
            navigation.go(Page.TIMELINE);
            gantt.canvas().frameSelection();
        };
        Navigator navigator = new Navigator(workspace, documents::turnTo);
        Pages pages = new Pages(
                workspace,
                () -> new Gallery(documents, recent, live::capture),
                edits,
                navigator,
                new Pages.Workers(studies, sampling, replays),
                frameSelection);
        CommandBar command = new CommandBar(workspace);
        Body body = new Body(
                workspace,
                gantt,
                pages,
                () -> new Inspector(workspace, edits, navigator),
                new TransportBar(workspace, playback));
        classroom = new Classroom(workspace, stage, documents, background, body, chart);
        Menus menus = new Menus(
                stage,
                workspace,
                documents,
                edits,
                playback,
                new Menus.Actions(recent, live::capture, frameSelection, chart::showWholeRun, command::requestFocus));
        menus.getMenus().add(menus.getMenus().size() - 1, classroom.menu());
        BorderPane root = new BorderPane(body);
        SourceBar source = new SourceBar(
                workspace, new Freshness(workspace, documents, live), new WorkMeter(workspace, backgrounds, planner));
        root.setTop(new Header(workspace, menus, command, source, documents));
        root.getChildren().add(body.pointer());
        stage.setScene(scene(new StackPane(root, new Cover(documents.covering(), background)), profile.size()));
        Gestures.takeDrops(stage.getScene(), documents);
        Gestures.takeKeys(stage.getScene(), workspace, documents, playback, body);
        dress(stage, profile);
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> {
            playback.playing().set(false);
            planner.close();
            backgrounds.forEach(Background::close);
            replays.close();
            live.close();
            documents.saving().recovery().close();
        });

        Platform.runLater(gantt.canvas()::requestFocus);
    }

    private void dress(Stage stage, Profile profile) {
        stage.getIcons()
                .add(new Image(
                        requireNonNull(MainWindow.class.getResource("icon.png")).toExternalForm()));
        profile.attach(stage, workspace);
        stage.setOnCloseRequest(event -> {
            event.consume();
            documents.saving().afterSaving(stage::close);
        });
    }

    /** Shows the window on the first sample. */
    public static MainWindow show(Stage stage, RecentFiles recent) {
        return show(stage, recent, MainWindow::firstWorkspace);
    }

    /** It needs no JavaFX thread, and so can be made while JavaFX starts. */
    static Workspace firstWorkspace() {
        Input sample = Inputs.open(Sample.ALL.get(0).location());
        return new Workspace(sample, Documents.firstResult(sample, new RunCache()));
    }

    static MainWindow show(Stage stage, RecentFiles recent, Supplier<Workspace> first) {
        Profile profile = new Profile(recent.folder().resolve("window.properties"));
        // The stylesheet and the fonts load while the workspace is still being made.
        profile.theme().install();
        new Text("Slipway").getLayoutBounds();
        Workspace workspace = first.get();
        workspace.theme().set(profile.theme());
        Workspace.onChange(() -> workspace.theme().get().install(), workspace.theme());
        MainWindow window = new MainWindow(stage, workspace, recent, profile);
        // Under GTK a new window can lose its size to a race with the window manager, but never its least size.
        stage.setMinWidth(profile.size().getWidth());
        stage.setMinHeight(profile.size().getHeight());
        stage.show();
        PauseTransition untilMapped = new PauseTransition(Duration.seconds(2));
        untilMapped.setOnFinished(event -> {
            stage.setMinWidth(Math.min(1000, stage.getWidth()));
            stage.setMinHeight(Math.min(600, stage.getHeight()));
        });
        untilMapped.play();
        return window;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Classroom classroom() {
        return classroom;
    }

    Live live() {
        return live;
    }

    public Documents documents() {
        return documents;
    }

    private Scene scene(Region root, Rectangle2D size) {
        Scene scene = new Scene(new Region(), size.getWidth(), size.getHeight());
        Panes panes = workspace.panes();
        scene.setRoot(new Zoom(
                root,
                Bindings.createDoubleBinding(
                        () -> {
                            double most = Math.max(
                                    1,
                                    Math.min(
                                            scene.getWidth() / PRESENTED.getWidth(),
                                            scene.getHeight() / PRESENTED.getHeight()));
                            return panes.presenting().get()
                                    ? most
                                    : Math.min(most, panes.zoom().get());
                        },
                        panes.presenting(),
                        panes.zoom(),
                        scene.widthProperty(),
                        scene.heightProperty())));
        Workspace.onChange(
                () -> scene.getRoot()
                        .pseudoClassStateChanged(
                                Zoom.PRESENTING, panes.presenting().get()),
                panes.presenting());
        Terms.offerIn(scene);
        scene.getStylesheets().add(Theme.STYLESHEET);
        return scene;
    }
}
