package org.slipway.views.explain;

import java.util.Comparator;
import java.util.Optional;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.slipway.model.explain.slips.Slip;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.drawing.history.StaircaseChart;
import org.slipway.views.theme.PaintedPane;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** The staircases on a Canvas. Clicking a step, or anywhere in time, moves the playhead there. */
public final class StaircaseCanvas extends PaintedPane {
    private final Workspace workspace;
    private final Navigator navigator;
    private @Nullable StaircaseChart chart;

    StaircaseCanvas(Workspace workspace, Navigator navigator) {
        super("staircase", "Promised starts over time");
        this.workspace = workspace;
        this.navigator = navigator;
        Workspace.onChange(
                this::repaint,
                workspace.insights().slippage(),
                workspace.navigation().topic(),
                workspace.selection(),
                workspace.playhead(),
                workspace.theme());
        setOnMouseMoved(this::hover);
        setOnMouseClicked(event -> slippage().ifPresent(slippage -> click(slippage, event)));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
                slippage().ifPresent(slippage -> showNeighbour(slippage, event.getCode() == KeyCode.RIGHT ? 1 : -1));
                event.consume();
            }
        });
    }

    /** What is on the screen. */
    public Optional<StaircaseChart> shown() {
        return Optional.ofNullable(chart);
    }

    private Optional<Slippage> slippage() {
        return workspace
                .insights()
                .slippage()
                .get()
                .filter(any -> workspace.navigation().topic().get() == Page.SLIPPAGE);
    }

    private int chosen(Slippage slippage) {
        return slippage.numberOf(workspace.moment(), workspace.selection().get());
    }

    @Override
    protected void paint(double width, double height) {
        chart = slippage()
                .map(slippage -> new StaircaseChart(
                        picture,
                        slippage,
                        chosen(slippage),
                        workspace.moment().timeBase(),
                        workspace.palette(),
                        new Rect(0, 0, width, height)))
                .orElse(null);
        shown().ifPresent(one -> one.paint(picture, workspace.playhead().get()));
    }

    private Optional<Slip> slipAt(MouseEvent event) {
        return shown().flatMap(one -> one.slipAt(event.getX(), event.getY()));
    }

    private void hover(MouseEvent event) {
        clearHover();
        Optional<Slip> under = slipAt(event);
        setCursor(under.isPresent() ? Cursor.HAND : Cursor.DEFAULT);
        under.ifPresent(slip -> slippage().ifPresent(slippage -> {
            shown().flatMap(one -> one.placeOf(slip))
                    .ifPresent(rect -> overlay.outline(rect, workspace.palette().text(), 1, false));
            showCard(
                    "Job " + slippage.id(slip.job()) + ", "
                            + workspace.moment().timeBase().brief(slip.at()) + "\n" + slip.sentence()
                            + "\nClick to go there",
                    event.getX(),
                    event.getY());
        }));
    }

    private void click(Slippage slippage, MouseEvent event) {
        slipAt(event)
                .ifPresentOrElse(
                        slip -> navigator.show(slippage, slip.job(), slip.at()),
                        () -> shown().map(StaircaseChart::scale)
                                .filter(scale -> event.getX() >= scale.plot().x()
                                        && event.getY() < scale.plot().bottom())
                                .ifPresent(scale -> navigator.show(
                                        slippage, chosen(slippage), Math.round(scale.time(event.getX())))));
    }

    private void showNeighbour(Slippage slippage, int direction) {
        slippage.slipsOf(chosen(slippage)).stream()
                .filter(slip -> direction * (slip.at() - workspace.playhead().get()) > 0)
                .min(Comparator.comparingLong(slip -> direction * slip.at()))
                .ifPresent(slip -> navigator.show(slippage, slip.job(), slip.at()));
    }
}
