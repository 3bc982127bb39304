package org.slipway.views.drawing.gantt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.lesson.Secret;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Times;
import org.slipway.views.Benches;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Mark;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.SvgSurface;
import org.slipway.views.drawing.Veil;
import org.slipway.views.theme.CanvasSurface;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

class TimelineTest {
    @TempDir
    Path folder;

    private Workspace open(String nodes, String jobs) throws IOException {
        Path file = Files.writeString(folder.resolve("own.json"), """
                {"slipway": 3, "policy": {"preset": "conservative"}, "nodes": [%s], "jobs": [%s]}""".formatted(nodes, jobs));
        return Benches.open(Inputs.open(file.toString()));
    }

    private static GanttLayout layout(Workspace workspace, Outlook outlook, Optional<Trail> trail, Veil veil) {
        Result result = workspace.result().get();
        ChartView view = ChartView.opening(result.moment()).withOutlook(outlook);
        return new GanttLayout(
                new PngSurface(1, 1),
                new Chart(
                        result.moment(),
                        result.summary(),
                        view,
                        Colouring.By.STATE,
                        Spotlight.NONE,
                        Palette.LIGHT,
                        trail,
                        veil),
                1200,
                800);
    }

    private static GanttLayout layout(Workspace workspace, Outlook outlook) {
        return layout(workspace, outlook, Optional.empty(), Veil.NONE);
    }

    private static Shape shape(GanttLayout layout, int job) {
        return layout.figures().shapes().stream()
                .filter(shape -> shape.job() == job && !shape.hollow())
                .findFirst()
                .orElseThrow();
    }

    private static String words(GanttLayout layout) throws IOException {
        SvgSurface surface = new SvgSurface(1200, 800);
        GanttPainter.paint(surface, layout, layout.figures());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        surface.writeTo(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    /** Job 1 has every node for 1 of its 3 hours, and jobs 2 and 3 follow it. */
    private Workspace queue() throws IOException {
        return open("""
                {"names": "n[1-2]", "cores": 4}""", """
                {"id": "1", "nodes": 2, "limit": "3h", "runTime": "1h", "running": {"on": "n[1-2]"}},
                {"id": "2", "nodes": 2, "limit": "1h"}, {"id": "3", "nodes": 2, "limit": "2h"}""");
    }

    @ParameterizedTest
    @CsvSource({"PLAN, PROMISED, 3", "FORECAST, PROJECTED, 1"})
    void thePlanGoesByLimitsAndTheForecastByRunTimes(Outlook outlook, Mark mark, int hours) throws IOException {
        Workspace workspace = queue();
        GanttLayout layout = layout(workspace, outlook);
        double turn = layout.scale().edge((double) workspace.moment().at() + hours * Times.HOUR);

        assertThat(layout.figures().shapes()).extracting(Shape::mark).containsOnly(Mark.RUNNING, mark);
        assertThat(shape(layout, 0).rect().right()).isEqualTo(turn);
        assertThat(shape(layout, 1).rect().x()).isEqualTo(turn);
    }

    @Test
    void anEditLeavesTheOldPlacesOfTheJobsThatMoveAndOfNoOthers() throws IOException {
        Workspace workspace = queue();
        Result before = workspace.result().get();
        workspace.scenarios().apply(new JobEdit.SetLimit("2", 2 * Times.HOUR));
        GanttLayout layout = layout(
                workspace,
                Outlook.PLAN,
                Optional.of(new Trail(before.moment(), before.summary(), workspace.moment())),
                Veil.NONE);

        assertThat(layout.oldPlaces.shapes())
                .extracting(Shape::job, shape -> shape.rect().x())
                .containsExactly(
                        tuple(2, layout.scale().edge((double) workspace.moment().at() + 4 * Times.HOUR)));
        assertThat(words(layout)).contains("Tasks moved: 1 later", "Before the edit", "was 3");
    }

    @Test
    void aJobThatALessonAsksAboutIsAShapeUnderTheChartAndNotInIt() throws IOException {
        Veil veil = new Veil(true, Optional.of(new Secret("start", "3", true)));
        GanttLayout layout = layout(queue(), Outlook.FORECAST, Optional.empty(), veil);

        assertThat(layout.figures().shapes())
                .extracting(Shape::job, Shape::mark)
                .containsExactlyInAnyOrder(tuple(0, Mark.RUNNING), tuple(1, Mark.PROMISED));
        assertThat(layout.footer.waiting.labels()).containsExactly("3: 2 nodes, 2h");
    }

    @Test
    void nodesWithGpusAreMeasuredInThemAndAJobThatTakesNoneIsStillNamed() throws IOException {
        GanttLayout layout = layout(open("""
                {"names": "g1", "cores": 32, "gpus": 4}""", """
                {"id": "1", "cores": 2, "gpus": 2, "limit": "1h"}, {"id": "2", "name": "plain", "cores": 16, "limit": "1h"}"""), Outlook.PLAN);
        double row = layout.sections.get(1).rowHeight();

        assertThat(shape(layout, 0).rect().height()).isCloseTo(row / 2, within(1.0));
        assertThat(shape(layout, 1).rect().height()).isLessThan(5);
        assertThat(words(layout)).contains("heights are GPUs", "2 plain");
    }

    @Test
    void aDeepQueueIsTilesThatKeepClearOfEachOtherAndOfWhatRuns() throws IOException {
        String jobs = IntStream.range(0, 120)
                .mapToObj(job -> """
                {"id": "%d", "nodes": %d, "limit": "%dm"}""".formatted(job + 1, 4 + job * 7 % 31, 60 + job * 37 % 120))
                .collect(Collectors.joining(","));
        Workspace workspace = open("""
                {"names": "n[001-200]", "cores": 1}""", jobs);
        GanttLayout layout = layout(workspace, Outlook.PLAN);
        List<Shape> tiles = layout.figures().shapes();
        Band band = layout.figures().bands().get(0);

        assertThat(tiles).hasSizeGreaterThan(50).allSatisfy(tile -> {
            Plan.Slot slot = workspace.moment().slot(tile.task());
            long running = workspace
                    .moment()
                    .plan()
                    .underWay()
                    .filter(one -> one.end() > slot.start())
                    .mapToLong(one -> one.nodes().size())
                    .sum();
            assertThat(tile.rect().x()).isEqualTo(layout.scale().edge((double) slot.start()));
            assertThat(tile.rect().height())
                    .isCloseTo(band.y(0) - band.y(slot.nodes().size()), within(1.0));
            assertThat(tile.rect().bottom()).isLessThanOrEqualTo(band.y(running) + 0.5);
            assertThat(tiles)
                    .filteredOn(other -> other.rect().overlaps(tile.rect()))
                    .containsExactly(tile);
            assertThat(layout.hit(tile.rect().x() + 1, tile.rect().y() + 1).shape())
                    .isEqualTo(tile);
        });
    }

    @Test
    void aSuspendedJobKeepsToTheFootOfTheJobThatHasItsCores() throws IOException {
        GanttLayout layout = layout(open("""
            {"names": "n1", "cores": 4}""", """
            {"id": "1", "cores": 4, "limit": "3h", "running": {"since": "-1h", "on": "n1", "suspendedFor": "5m"}},
            {"id": "2", "cores": 4, "limit": "1h", "running": {"since": "-5m", "on": "n1"}}"""), Outlook.PLAN);

        assertThat(layout.figures().shapes()).extracting(Shape::mark).containsExactly(Mark.RUNNING, Mark.SUSPENDED);
        assertThat(shape(layout, 0).rect().height())
                .isLessThan(shape(layout, 1).rect().height() / 2);
        assertThat(words(layout)).contains("1 suspended");
    }

    @Test
    void theEndOfTheWindowIsBrokenWhereItWouldCrossOutAName() throws IOException {
        Path file = Files.writeString(folder.resolve("own.json"), """
                {"slipway": 3, "policy": {"preset": "conservative", "backfill-window": "65m"},
                 "nodes": [{"names": "n1", "cores": 4}],
                 "jobs": [{"id": "1", "nodes": 1, "limit": "1h", "running": {"on": "n1"}},
                   {"id": "2", "name": "a name that reaches past the line", "nodes": 1, "limit": "9h"}]}""");
        GanttLayout layout = layout(Benches.open(Inputs.open(file.toString())), Outlook.PLAN);
        Rect bar = shape(layout, 1).rect();
        double name = bar.y() + bar.height() / 2;
        String x =
                (int) layout.scale().edge((double) layout.chart.moment().plan().windowEnd()) + ",";

        List<Double> ends = Pattern.compile("<polyline points=\"" + x + "(\\S+) " + x + "(\\S+)\"")
                .matcher(words(layout))
                .results()
                .flatMap(line -> Stream.of(line.group(1), line.group(2)))
                .map(Double::valueOf)
                .toList();

        assertThat(ends)
                .hasSize(4)
                .startsWith(layout.scale().plot().y())
                .endsWith(layout.scale().plot().bottom());
        assertThat(ends.get(1)).isBetween(name - 8, name - 5);
        assertThat(ends.get(2)).isBetween(name + 4, name + 8);
    }

    @Test
    void theBorderDoesNotCutThroughAHeading() throws IOException {
        GanttLayout layout = layout(open("""
                {"names": "g[1-2]", "cores": 4, "gpus": 2}""", """
                {"id": "1", "nodes": 1, "limit": "1h"}"""), Outlook.PLAN);
        Section heading = layout.sections.stream()
                .filter(section -> section.kind() == Section.Kind.HEADING)
                .findFirst()
                .orElseThrow();
        PngSurface surface = new PngSurface(1200, 800);
        GanttPainter.paint(surface, layout, layout.figures());
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        surface.writeTo(png);
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
        int x = (int) layout.scale().plot().x() - 1;

        assertThat(image.getRGB(x, (int) heading.top() + 1))
                .isEqualTo(Palette.LIGHT.subtle().argb());
        assertThat(image.getRGB(x, (int) heading.bottom() + 5))
                .isEqualTo(Palette.LIGHT.grid().argb());
    }

    @Test
    void promisedAndDrainedAreFarApartInHueInTheDark() {
        assertThat(CanvasSurface.color(Palette.DARK.promised()).getHue()
                        - CanvasSurface.color(Palette.DARK.outage()).getHue())
                .isGreaterThan(30);
    }
}
