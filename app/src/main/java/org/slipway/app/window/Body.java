package org.slipway.app.window;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.model.lesson.Lesson;
import org.slipway.views.edit.EditActions;
import org.slipway.views.edit.EditList;
import org.slipway.views.explain.Navigator;
import org.slipway.views.gantt.GanttPane;
import org.slipway.views.inspector.Inspector;
import org.slipway.views.lesson.Pointer;
import org.slipway.views.machine.MachineModel;
import org.slipway.views.machine.MachinePane;
import org.slipway.views.metrics.MetricsBar;
import org.slipway.views.policy.PolicyPanel;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Workspace;

/** The panes under the header: which are shown, and how they share the room. */
final class Body extends StackPane {
    private static final double POLICY_WIDTH = 256;
    private static final double LESSON_WIDTH = 300;

    private final Workspace workspace;
    private final Panes panes;
    private final PolicyPanel policy;
    private final VBox left;
    private final VBox chart;
    private final GanttPane gantt;
    private final MachineModel machineModel;
    private final MachinePane machine;
    private final ScrollPane inspector;
    private final LowerTabs tabs;
    private final SplitPane middle = Controls.stacked(new Region(), new Region(), 0.72);
    private final SplitPane right = Controls.stacked(new Region(), new Region(), 0.44);
    private final SplitPane plan = new SplitPane();
    private final StackPane pages = new StackPane();
    private final HBox columns = new HBox();
    private final Pointer pointer = new Pointer();
    private final Map<Page, Node> built = new EnumMap<>(Page.class);
    private final Function<Page, Node> builder;
    private Optional<Region> lesson = Optional.empty();

    /** The {@code builder} makes a page other than the plan when it is first shown, which keeps the start short. */
    Body(
            Workspace workspace,
            GanttPane gantt,
            LowerTabs tabs,
            EditActions edits,
            Navigator navigator,
            Function<Page, Node> builder) {
        this.workspace = workspace;
        this.gantt = gantt;
        this.tabs = tabs;
        this.builder = builder;
        panes = workspace.panes();
        policy = new PolicyPanel(workspace);
        left = new VBox(policy, new EditList(workspace));
        MetricsBar metrics = new MetricsBar(workspace);
        metrics.setId("metrics-bar");
        chart = new VBox(metrics, gantt);
        machineModel = new MachineModel(workspace);
        machine = new MachinePane(workspace, machineModel, edits);
        inspector = Controls.scrolling(new Inspector(workspace, edits, navigator));
        Stream.of(policy, gantt, machine).forEach(pane -> VBox.setVgrow(pane, Priority.ALWAYS));
        fix(left, POLICY_WIDTH);
        chart.setMinHeight(240);
        right.setMinWidth(324);
        middle.setMinWidth(360);
        pages.setMinSize(0, 0);
        HBox.setHgrow(pages, Priority.ALWAYS);
        SplitPane.setResizableWithParent(right, false);
        built.put(Page.PLAN, plan);
        getChildren().add(columns);
        Workspace.follow(this::showPage, workspace.insights().page(), panes.shown());
        Workspace.follow(this::arrange, panes.shown(), machineModel.enlarged());
        Workspace.onChange(() -> machine.lookup("#machine").requestFocus(), machineModel.enlarged());
        Workspace.onChange(() -> right.setDividerPositions(machineShare()), workspace.input());
        // A chart in the lower pane needs more room than a table.
        Workspace.onChange(
                () -> {
                    if (workspace.insights().topic().get() != Insights.Topic.OTHER
                            && middle.getItems().size() > 1) {
                        middle.setDividerPositions(Math.min(0.55, middle.getDividerPositions()[0]));
                    }
                },
                workspace.insights().topic());
    }

    private static void fix(Region column, double width) {
        column.setMinWidth(width);
        column.setPrefWidth(width);
        column.getStyleClass().add("column");
    }

    private void arrange() {
        Set<Panes.Side> shown = panes.shown().get();
        boolean enlarged = machineModel.enlarged().get();
        right.getItems().clear();
        chart.getChildren().set(1, new Region());
        chart.getChildren().set(1, enlarged ? machine : gantt);
        right.getItems()
                .setAll(Stream.<Node>of(machine, inspector)
                        .filter(pane -> pane.equals(machine)
                                ? shown.contains(Panes.Side.MACHINE) && !enlarged
                                : shown.contains(Panes.Side.INSPECTOR))
                        .toList());
        middle.getItems().setAll(shown.contains(Panes.Side.TABS) ? List.of(chart, tabs) : List.of(chart));
        plan.getItems().setAll(right.getItems().isEmpty() ? List.of(middle) : List.of(middle, right));
        // A divider is placed in the width that the columns have now.
        if (getScene() != null) {
            applyCss();
            layout();
        }
        middle.setDividerPositions(enlarged ? 0.82 : lesson.isPresent() ? 0.55 : 0.7);
        right.setDividerPositions(machineShare());
        plan.setDividerPositions(shown.size() == 1 ? 0.58 : 0.7);
    }

    /** A torus has more to show. */
    private double machineShare() {
        return workspace.input().get().snapshot().cluster().torus() == null ? 0.44 : 0.6;
    }

    private void showPage() {
        Page page = workspace.insights().page().get();
        Node node = built.get(page);
        if (node == null) {
            node = builder.apply(page);
            built.put(page, node);
        }
        if (!pages.getChildren().contains(node)) {
            pages.getChildren().setAll(node);
        }
        List<Node> wanted = new ArrayList<>(lesson.stream().toList());
        if (panes.shown().get().contains(Panes.Side.POLICY) && Page.STUDIES.contains(page)) {
            wanted.add(left);
        }
        wanted.add(pages);
        if (!columns.getChildren().equals(wanted)) {
            columns.getChildren().setAll(wanted);
        }
    }

    /** It lies over the whole window, since the header can be pointed at too. */
    Pointer pointer() {
        return pointer;
    }

    void showLesson(Optional<Region> panel) {
        lesson = panel;
        panel.ifPresent(one -> fix(one, LESSON_WIDTH));
        machineModel.enlarged().set(false);
        pointer.pointAt(Optional::empty);
        panes.few().set(Set.of());
        panes.teaching().set(panel.isPresent());
        showPage();
    }

    /** Shows the one pane that a step of a lesson is about, and outlines it. */
    void pointAt(Optional<Lesson.Part> part, String setting) {
        panes.few()
                .set(part.stream()
                        .flatMap(one -> switch (one) {
                            case CHART, METRICS, PLAYHEAD, COMMAND -> Stream.<Panes.Side>of();
                            case POLICY -> Stream.of(Panes.Side.POLICY);
                            case MACHINE -> Stream.of(Panes.Side.MACHINE);
                            case INSPECTOR -> Stream.of(Panes.Side.INSPECTOR);
                            case QUEUE, SLIPPAGE, STEPS, IDLE, FINDINGS, FAULTS -> Stream.of(Panes.Side.TABS);
                        })
                        .collect(Collectors.toUnmodifiableSet()));
        tabs.turnTo(part.orElse(Lesson.Part.QUEUE));
        Optional<Node> target = part.map(one -> switch (one) {
            case CHART -> gantt.canvas();
            case METRICS -> getScene().lookup("#metrics-bar");
            case PLAYHEAD -> getScene().lookup("#scrubber");
            case COMMAND -> getScene().lookup("#command");
            case POLICY -> policy.reveal(setting);
            case MACHINE -> machine;
            case INSPECTOR -> inspector;
            case QUEUE, SLIPPAGE, STEPS, IDLE, FINDINGS, FAULTS -> tabs;
        });
        pointer.pointAt(() -> target);
    }

    /** Under the names that they are remembered by. */
    Map<String, SplitPane> splits() {
        return Map.of("chart-height", middle, "chart-width", plan, "machine-height", right);
    }

    /** Moves the keyboard to the next pane that is shown. */
    void focusNext() {
        List<Node> stops = Stream.of("#lesson-next", "#preset", "#gantt", "#board", "#machine", ".tab-pane")
                .map(columns::lookup)
                .filter(node -> node != null && !node.isDisabled())
                .toList();
        if (!stops.isEmpty()) {
            stops.get((stops.indexOf(getScene().getFocusOwner()) + 1) % stops.size())
                    .requestFocus();
        }
    }
}
