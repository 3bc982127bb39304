package org.slipway.views.machine;

import java.util.Optional;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.Words;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.machine.FragmentationChart;
import org.slipway.views.theme.Controls;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Workspace;

/** The fragmentation chart on a Canvas. A click moves the playhead. */
final class FragmentationCanvas extends PaintedPane {
    private final Workspace workspace;
    private Optional<FragmentationChart> chart = Optional.empty();

    FragmentationCanvas(Workspace workspace) {
        super("fragmentation", "Free midplanes against the largest free block");
        this.workspace = workspace;
        setMinHeight(FragmentationChart.HEIGHT);
        setPrefHeight(FragmentationChart.HEIGHT);
        Workspace.follow(
                () -> {
                    Controls.show(
                            this,
                            workspace.moment().cluster().torus() != null
                                    && !workspace.panes().veil().get().asking());
                    repaint();
                },
                workspace.shown(),
                workspace.panes().veil(),
                workspace.theme());
        setOnMouseMoved(event -> chart.ifPresent(one -> showCard(
                FragmentationChart.describe(
                        one.sampleAt(event.getX()), new Words(workspace.moment().run())),
                event.getX(),
                event.getY())));
        setOnMouseClicked(event ->
                chart.ifPresent(one -> workspace.seek(one.sampleAt(event.getX()).at())));
    }

    @Override
    protected void paint(double width, double height) {
        Moment moment = workspace.shown().get().moment();
        chart = Fragmentation.of(moment.run(), moment.plan())
                .map(now -> new FragmentationChart(
                        workspace.result().get().summary().fragmentation(), now, new Rect(0, 0, width, height)));
        chart.ifPresent(one -> one.paint(picture, new Words(moment.run()), workspace.palette()));
    }
}
