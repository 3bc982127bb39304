package org.slipway.app.window;

import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.slipway.views.gantt.GanttPane;
import org.slipway.views.metrics.MetricsBar;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Navigation;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Panes;
import org.slipway.views.workspace.Workspace;

/** The chart under the run's metrics, with the machine beside it and at most one other page under it. */
final class TimelinePage extends HBox {
    private static final double LEAST_CHART_WIDTH = 560;

    private final Workspace workspace;
    private final Pages pages;
    private final VBox chart;
    private final SplitPane stack = Controls.stacked(new Region(), new Region(), 0.6);
    private final StackPane under = new StackPane();
    private final StackPane beside = new StackPane();

    TimelinePage(Workspace workspace, GanttPane gantt, Pages pages) {
        this.workspace = workspace;
        this.pages = pages;
        MetricsBar metrics = new MetricsBar(workspace);
        metrics.setId("metrics-bar");
        chart = new VBox(metrics, gantt);
        chart.setMinHeight(240);
        VBox.setVgrow(gantt, Priority.ALWAYS);
        under.setMinHeight(120);
        stack.setMinWidth(0);
        stack.getItems().setAll(chart);
        HBox.setHgrow(stack, Priority.ALWAYS);
        beside.getStyleClass().add("beside");
        beside.setMinWidth(USE_PREF_SIZE);
        beside.setPrefWidth(Drawer.WIDTH);
        getChildren().addAll(stack, beside);
        Navigation navigation = workspace.navigation();
        Workspace.follow(
                this::arrange,
                navigation.page(),
                navigation.under(),
                workspace.panes().shown());
    }

    private void arrange() {
        boolean shown = workspace.navigation().page().get() == Page.TIMELINE;
        Optional<Page> below = workspace.navigation().under().get().filter(any -> shown);
        hold(under, below);
        hold(
                beside,
                Optional.of(Page.MACHINE)
                        .filter(any -> shown && workspace.panes().shown().get().contains(Panes.Side.MACHINE)));
        if (below.isPresent() != stack.getItems().contains(under)) {
            stack.getItems().setAll(below.isPresent() ? List.of(chart, under) : List.of(chart));
            stack.setDividerPositions(0.6);
        }
    }

    private void hold(StackPane place, Optional<Page> page) {
        List<Region> wanted = page.map(pages::of).stream().toList();
        if (!place.getChildren().equals(wanted)) {
            place.getChildren().setAll(wanted);
        }
    }

    /** In a narrow window the machine gives its place to the selection's drawer, so that the chart stays where it is. */
    @Override
    protected void layoutChildren() {
        boolean room = getWidth() - Drawer.WIDTH >= LEAST_CHART_WIDTH
                || workspace.panes().teaching().get();
        Controls.show(beside, room && !beside.getChildren().isEmpty());
        super.layoutChildren();
    }

    Node under() {
        return under;
    }
}
