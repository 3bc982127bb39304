package org.slipway.app.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Opening;
import org.slipway.model.engine.Run;
import org.slipway.model.engine.Simulator;
import org.slipway.model.format.text.AtomicFile;
import org.slipway.model.format.text.BadInputException;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.SvgSurface;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.drawing.machine.Blocks;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.Orbit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Draws a view into a PNG or SVG file, with no display.")
final class RenderCommand extends InputCommand {
    enum View {
        GANTT,
        MACHINE
    }

    private static final int SMALLEST = 200;
    private static final int LARGEST = 10_000;

    @Option(names = "--view", paramLabel = "VIEW", description = "gantt or machine.")
    private View view = View.GANTT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "Ends in .png or .svg.")
    private Path output = Path.of("");

    @Option(names = "--width", paramLabel = "PIXELS", description = "By default, ${DEFAULT-VALUE}.")
    private int width = 1400;

    @Option(names = "--height", paramLabel = "PIXELS", description = "By default, ${DEFAULT-VALUE}.")
    private int height = 800;

    @Option(
            names = "--rows",
            paramLabel = "ROWS",
            description = "partitions, racks or nodes. By default, nodes on a small cluster.")
    private ChartView.@Nullable Depth rows;

    @Option(names = "--colour", paramLabel = "BY", description = "state, user, account or partition.")
    private Colouring.By colours = Colouring.By.STATE;

    @Option(names = "--dark", description = "On a dark background.")
    private boolean dark;

    @Override
    void run() {
        String name = output.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".png") && !name.endsWith(".svg")) {
            throw new BadInputException(output.toString(), "the name must end in .png or .svg");
        }
        if (Math.min(width, height) < SMALLEST || Math.max(width, height) > LARGEST) {
            throw new IllegalArgumentException("--width and --height must be from " + SMALLEST + " to " + LARGEST);
        }
        System.setProperty("java.awt.headless", "true");
        Opening opening = open();
        if (name.endsWith(".png")) {
            PngSurface surface = new PngSurface(width, height);
            paint(surface, opening);
            AtomicFile.write(output, surface::writeTo);
        } else {
            SvgSurface surface = new SvgSurface(width, height);
            paint(surface, opening);
            AtomicFile.write(output, surface::writeTo);
        }
    }

    private void paint(Surface surface, Opening opening) {
        Palette palette = dark ? Palette.DARK : Palette.LIGHT;
        Site site = new Site(opening.input().snapshot());
        Simulator simulator = new Simulator(opening.input().scenario());
        Run run = console.run(simulator, opening.playhead());
        Moment moment = new Moment(site, run, run.planAt(opening.playhead()));
        if (view == View.MACHINE) {
            MachineLayout layout = new MachineLayout(site);
            MachinePicture picture = new MachinePicture(
                    surface,
                    layout,
                    Blocks.of(layout, moment, colours, Selection.NONE, palette),
                    MachinePicture.keys(moment, colours, Selection.NONE, palette),
                    Orbit.HOME,
                    palette,
                    new Rect(0, 0, width, height));
            picture.paintBlocks(surface);
            picture.paintLabels(surface);
            return;
        }
        ChartView opened = ChartView.opening(moment);
        // Where the plan places every task, there is nothing left to forecast.
        long placed = moment.plan().running().size() + moment.plan().slots().count();
        Run forecast = console.run(
                simulator,
                placed == run.tasks().count()
                        ? opening.playhead()
                        : (long) opened.span().to());
        GanttLayout layout = new GanttLayout(
                surface,
                new Chart(
                        new Moment(site, forecast, moment.plan()),
                        new RunSummary(forecast),
                        rows == null ? opened : opened.expandedTo(rows, site),
                        colours,
                        Selection.NONE,
                        palette),
                width,
                height);
        GanttPainter.paint(surface, layout, layout.figures());
        if (layout.contentHeight() > layout.scale().plot().height()) {
            console.warn("warning: not all the rows fit; they need --height "
                    + (int) (height
                            + layout.contentHeight()
                            - layout.scale().plot().height()
                            + 1));
        }
    }
}
