package org.slipway.app.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Opening;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.BadInputException;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.SvgSurface;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.Outlook;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Draws a view into a PNG or SVG file, with no display.")
final class RenderCommand extends InputCommand {
    enum View {
        GANTT,
        MACHINE,
        RACKS,
        SLIPPAGE,
        IDLE
    }

    private static final int SMALLEST = 200;
    private static final int LARGEST = 10_000;

    @Option(names = "--view", paramLabel = "VIEW", description = "gantt, machine, racks, slippage or idle.")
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

    @Option(
            names = "--job",
            paramLabel = "JOB",
            description = "Selects a job, and marks what it waits for and its earlier promises.")
    private String job = "";

    @Option(
            names = "--resource",
            paramLabel = "NAME",
            description =
                    "What a bar's height or the idle chart shows: cores, memory, gpu, a type such as gpu:a100, or a generic resource. By default cores, and in the Gantt chart GPUs where every node has some.")
    private @Nullable String resource;

    @Option(
            names = "--show",
            paramLabel = "WHAT",
            description =
                    "plan or forecast, right of the playhead. By default the plan, unless it has no promise or the input is a trace.")
    private @Nullable Outlook outlook;

    @Option(names = "--dark", description = "On a dark background.")
    private boolean dark;

    @Mixin
    private LookOptions looking = new LookOptions();

    @Override
    void run() {
        String name = output.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".png") && !name.endsWith(".svg")) {
            throw new BadInputException(output.toString(), "the name must end in .png or .svg");
        }
        if (Math.min(width, height) < SMALLEST || Math.max(width, height) > LARGEST) {
            throw new BadInputException("--width and --height must be from " + SMALLEST + " to " + LARGEST);
        }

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
        Pictures pictures =
                new Pictures(console, opening, job, dark ? Palette.DARK : Palette.LIGHT, new Rect(0, 0, width, height));
        switch (view) {
            case GANTT -> pictures.gantt(surface, rows, colours, resource, outlook);
            case MACHINE -> pictures.machine(surface, colours, looking::applyTo);
            case RACKS -> pictures.racks(surface, colours, looking.shading());
            case SLIPPAGE -> pictures.slippage(surface);
            case IDLE -> pictures.idle(surface, resource == null ? "cores" : resource);
        }
    }
}
