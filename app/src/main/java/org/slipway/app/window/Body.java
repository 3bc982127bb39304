package org.slipway.app.window;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.model.lesson.Lesson;
import org.slipway.views.edit.EditList;
import org.slipway.views.gantt.GanttPane;
import org.slipway.views.lesson.Pointer;
import org.slipway.views.policy.PolicyPanel;
import org.slipway.views.queue.QueueModel;
import org.slipway.views.theme.Controls;
import org.slipway.views.transport.TransportBar;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Section;
import org.slipway.views.workspace.Workspace;

/** All under the header: the rail or a lesson, one page with its policy and playhead, and the selection's drawer. */
final class Body extends HBox {
    private static final double POLICY_WIDTH = 256;
    private static final double LESSON_WIDTH = 300;
    private static final double ROOM_FOR_ALL = 1560;

    private final Panes panes;
    private final Navigation navigation;
    private final Pages pages;
    private final GanttPane gantt;
    private final TimelinePage timeline;
    private final PolicyPanel policy;
    private final Drawer drawer;
    private final StackPane lesson = new StackPane();
    private final StackPane page = new StackPane();
    private final Pointer pointer = new Pointer();

    Body(Workspace workspace, GanttPane gantt, Pages pages, Supplier<Node> inspector, TransportBar transport) {

        this.gantt = gantt;
        this.pages = pages;
        panes = workspace.panes();
        navigation = workspace.navigation();
        timeline = new TimelinePage(workspace, gantt, pages);
        drawer = new Drawer(workspace, inspector);
        policy = new PolicyPanel(workspace);
        VBox settings = new VBox(policy, new EditList(workspace));
        fix(settings, POLICY_WIDTH);
        fix(lesson, LESSON_WIDTH);
        Controls.show(lesson, false);
        Rail rail = new Rail(navigation);
        HBox row = new HBox(settings, page);
        VBox middle = new VBox(new PageStrip(workspace), row, transport);
        Stream.of(page, row, middle).forEach(part -> part.setMinSize(0, 0));
        Stream.of(policy, row).forEach(part -> VBox.setVgrow(part, Priority.ALWAYS));
        Stream.of(page, middle).forEach(part -> HBox.setHgrow(part, Priority.ALWAYS));
        getChildren().addAll(rail, lesson, middle, drawer);
        Workspace.follow(
                () -> showSettings(settings),
                navigation.page(),
                panes.shown(),
                drawer.visibleProperty(),
                widthProperty());
        Workspace.follow(
                () -> {
                    Page shown = navigation.page().get();
                    Controls.show(
                            rail, !panes.teaching().get() && !panes.presenting().get());

                    Controls.show(transport, shown.followsPlayhead());
                    List<Region> wanted = List.of(shown == Page.TIMELINE ? timeline : pages.of(shown));
                    if (!page.getChildren().equals(wanted)) {
                        page.getChildren().setAll(wanted);
                    }
                },
                navigation.page(),
                panes.shown(),
                panes.teaching(),
                panes.presenting());
    }

    /** A study has more need of the room than its settings have, while the selection's drawer is open in a narrow window. */
    private void showSettings(Region settings) {
        Section section = navigation.page().get().section();
        boolean crowded = section == Section.WHAT_IF && drawer.isVisible() && getWidth() < ROOM_FOR_ALL;
        Controls.show(settings, section.hasPolicy() && panes.shown().get().contains(Panes.Side.POLICY) && !crowded);
    }

    private static void fix(Region column, double width) {
        column.setMinWidth(width);
        column.setPrefWidth(width);
        column.getStyleClass().add("column");
    }

    /** It lies over the whole window, since the header can be pointed at too. */
    Pointer pointer() {
        return pointer;
    }

    QueueModel jobs() {
        return pages.jobs();
    }

    void showLesson(Optional<Region> panel) {
        lesson.getChildren().setAll(panel.stream().toList());
        Controls.show(lesson, panel.isPresent());
        pointer.pointAt(Optional::empty);
        panes.few().set(Set.of());
        panes.teaching().set(panel.isPresent());
        navigation.under().set(Optional.empty());
    }

    /** Shows the one pane that a step of a lesson is about, and outlines it. */
    void pointAt(Optional<Lesson.Part> part, String setting) {
        panes.few().set(part.flatMap(Body::sideOf).map(Set::of).orElse(Set.of()));
        navigation.under().set(part.flatMap(Body::pageOf));
        Optional<Node> target = part.map(one -> switch (one) {
            case CHART -> gantt.canvas();
            case METRICS -> getScene().lookup("#metrics-bar");
            case PLAYHEAD -> getScene().lookup("#scrubber");
            case COMMAND -> getScene().lookup("#command");
            case POLICY -> policy.reveal(setting);
            case MACHINE -> pages.of(Page.MACHINE);
            case INSPECTOR -> drawer;
            case QUEUE, SLIPPAGE, STEPS, IDLE, FINDINGS, FAULTS -> timeline.under();
        });
        pointer.pointAt(() -> target);
    }

    private static Optional<Panes.Side> sideOf(Lesson.Part part) {
        return switch (part) {
            case POLICY -> Optional.of(Panes.Side.POLICY);
            case MACHINE -> Optional.of(Panes.Side.MACHINE);
            case INSPECTOR -> Optional.of(Panes.Side.INSPECTOR);
            default -> Optional.empty();
        };
    }

    private static Optional<Page> pageOf(Lesson.Part part) {
        return switch (part) {
            case QUEUE -> Optional.of(Page.JOBS);
            case SLIPPAGE -> Optional.of(Page.SLIPPAGE);
            case STEPS -> Optional.of(Page.STEPS);
            case IDLE -> Optional.of(Page.IDLE);
            case FINDINGS -> Optional.of(Page.FINDINGS);
            case FAULTS -> Optional.of(Page.FAULTS);
            default -> Optional.empty();
        };
    }

    /** Moves the keyboard to the next pane that is shown. */
    void focusNext() {
        List<Node> stops = Stream.of(
                        "#lesson-next",
                        "#section-overview",
                        "#preset",
                        "#gantt",
                        "#board",
                        "#machine",
                        "#rack-map",
                        ".table-view",
                        "#play",
                        "#close-drawer")
                .map(this::lookup)
                .filter(node -> node != null && !node.isDisabled() && isShown(node))
                .toList();
        if (!stops.isEmpty()) {
            stops.get((stops.indexOf(getScene().getFocusOwner()) + 1) % stops.size())
                    .requestFocus();
        }
    }

    private static boolean isShown(Node node) {
        return node.isVisible() && (node.getParent() == null || isShown(node.getParent()));
    }
}
