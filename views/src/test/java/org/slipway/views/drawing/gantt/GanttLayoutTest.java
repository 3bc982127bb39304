package org.slipway.views.drawing.gantt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

class GanttLayoutTest {
    private static GanttLayout layout(Workspace workspace, UnaryOperator<ChartView> view) {
        Result result = workspace.result().get();
        return new GanttLayout(
                new PngSurface(1, 1),
                new Chart(
                        result.moment(),
                        result.summary(),
                        view.apply(ChartView.opening(result.moment())),
                        Colouring.By.STATE,
                        Spotlight.NONE,
                        Palette.LIGHT),
                1200,
                800);
    }

    private static Shape shapeOf(GanttLayout layout, int job) {
        return layout.figures().shapes().stream()
                .filter(shape -> shape.job() == job)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void eachKindOfJobIsDrawnAtItsTimeOnItsNodes() {
        Workspace workspace = Benches.open("backfill");
        GanttLayout layout = layout(workspace, view -> view);
        assertThat(IntStream.of(0, 3, 9).mapToObj(job -> shapeOf(layout, job).mark()))
                .containsExactly(Mark.RUNNING, Mark.PROMISED, Mark.BACKFILLED);
        Rect promise = shapeOf(layout, 3).rect();
        assertThat(promise.x()).isCloseTo(layout.scale().x(workspace.playhead().get() + 3 * Times.HOUR), within(0.51));
        assertThat(layout.hit(promise.x() + 3, promise.y() + 1).node()).isZero();
        assertThat(layout.hit(promise.x() + 3, promise.bottom() - 1))
                .extracting(Hit::node, hit -> hit.shape().job())
                .containsExactly(19, 3);
    }

    @Test
    void aJobGlidesFromItsOldPlaceToItsNew() {
        Workspace workspace = Benches.open("backfill");
        GanttLayout before = layout(workspace, view -> view);
        workspace.scenarios().apply(new JobEdit.SetLimit("101", 6 * Times.HOUR));
        GanttLayout after =
                layout(workspace, view -> view.withSpan(before.scale().span()));
        double halfway = after.figures().from(before.figures(), 0.5).shapes().stream()
                .filter(shape -> shape.job() == 3)
                .findFirst()
                .orElseThrow()
                .rect()
                .x();
        assertThat(halfway)
                .isStrictlyBetween(
                        shapeOf(before, 3).rect().x(), shapeOf(after, 3).rect().x());
    }

    @Test
    void aLargeClusterOpensOnBandsThatAddUpAndExpandToLanesThatDoNotOverlap() {
        Workspace workspace = Benches.open("campus");
        GanttLayout bands = layout(
                workspace,
                view -> view.withSpan(TimeSpan.around(
                        workspace.playhead().get(), workspace.playhead().get() + 60, 0.2)));
        assertThat(bands.sections)
                .extracting(section -> section.group().label())
                .containsExactly("cpu", "bigmem", "gpu");
        Section gpu = bands.sections.get(2);
        Map<Mark, Long> amounts = bands.hit(bands.scale().x(workspace.playhead().get() + 2), gpu.top() + 5)
                .amounts();
        assertThat(amounts.getOrDefault(Mark.RUNNING, 0L) + amounts.get(Mark.BACKFILLED))
                .isEqualTo(workspace
                        .moment()
                        .plan()
                        .underWay()
                        .mapToLong(slot -> slot.allocation()
                                .total(Resource.GPUS, gpu.group().nodes()))
                        .sum());

        GanttLayout lanes = layout(
                workspace,
                view -> view.revealing(
                        gpu.group().nodes().first(), workspace.moment().site()));
        List<Rect> running = lanes.figures().shapes().stream()
                .filter(shape -> shape.mark() == Mark.RUNNING || shape.mark() == Mark.BACKFILLED)
                .map(shape -> shape.rect().inset(0.5))
                .toList();
        assertThat(running)
                .hasSizeGreaterThan(32)
                .allMatch(rect -> running.stream().filter(rect::overlaps).count() <= 1);
    }
}
