package org.slipway.app.benchmark;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.PngSurface;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.ChartView.Depth;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.drawing.gantt.TimeSpan;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.MachineScene;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.drawing.machine.RackMap;
import org.slipway.views.drawing.machine.RackPlan;
import org.slipway.views.drawing.machine.Shading;

/** The targets that draw. A frame is laid out and painted as in the window, but into an image. */
final class Frames {
    private static final int WIDTH = 1400;
    private static final int HEIGHT = 800;
    private static final int FRAMES = 31;

    private final PngSurface surface = new PngSurface(WIDTH, HEIGHT);
    private final Moment moment;
    private final RunSummary summary;

    private Frames(Run run, long playhead) {
        moment = new Moment(new Site(run.snapshot()), run, run.planAt(playhead));
        summary = new RunSummary(run);
    }

    static void jobsInView(Path file) throws IOException {
        Frames few = ofTrace(file, 3_000);
        Frames many = ofTrace(file, 300_000);
        for (Depth depth : Depth.values()) {
            few.pan(depth);
            Cost first = many.pan(depth).get(0);
            Cost small = Cost.median(few.pan(depth));
            Cost large = Cost.median(many.pan(depth));
            Report.atMost("A frame of 300,000 jobs, against 3,000, by " + name(depth), large.cpu() / small.cpu(), 2);
            Report.note("%s, against %s; the first, which makes the summaries, %s", large, small, first);
        }
    }

    private static Frames ofTrace(Path file, int jobs) throws IOException {
        Generated.trace(file, jobs);
        Run run = new Simulator(Inputs.open(file.toString()).scenario()).finish();
        return new Frames(run, (run.begin() + run.end()) / 2);
    }

    /** Moves sideways, with the whole run in view. */
    private List<Cost> pan(Depth depth) {
        TimeSpan span = TimeSpan.around(moment.run().begin(), moment.run().end(), 0.05);
        ChartView view =
                ChartView.opening(moment).expandedTo(depth, moment.site()).withOutlook(Outlook.FORECAST);
        List<Cost> costs = new ArrayList<>();
        for (int frame = 0; frame < FRAMES; frame++) {
            ChartView moved = view.withSpan(span.shifted(frame * span.length() / WIDTH));
            costs.add(Cost.of(() -> paintChart(moved)));
        }
        return costs;
    }

    /** Each frame builds the scene anew, as when the playhead moves. */
    static void machine(Path file) throws IOException {
        List<Cost> costs = new ArrayList<>();
        for (int nodes : List.of(1_000, 10_000)) {
            Generated.snapshot(file, Generated.Select.LINEAR, nodes, 1, 100);
            Run run = new Simulator(Inputs.open(file.toString()).scenario()).run();
            costs.add(Cost.warm(FRAMES, FRAMES, new Frames(run, run.begin())::paintMachine));
        }
        Report.atMost(
                "A frame of the machine with 10,000 nodes, against 1,000",
                costs.get(1).cpu() / costs.get(0).cpu(),
                3);
        Report.note("%s, against %s", costs.get(1), costs.get(0));
    }

    static void largest(Path file) throws IOException {
        for (Generated.Select select : Generated.Select.values()) {
            String work = "158,976 nodes and 100,000 waiting jobs, " + select;
            String target = "within a 2 GB heap";
            Generated.snapshot(file, select, 158_976, 1, 100_000);
            try {
                List<String> notes = openPlanAndScroll(file, select == Generated.Select.CONS_TRES);
                Report.result(work, "opens, plans and scrolls", target, true);
                notes.forEach(note -> Report.note("%s", note));
            } catch (OutOfMemoryError e) {
                Report.result(work, "out of memory", target, false);
            }
        }
    }

    private static List<String> openPlanAndScroll(Path file, boolean last) {
        List<String> notes = new ArrayList<>();
        Input input = timed("Opening", notes, () -> Inputs.open(file.toString()));
        Frames frames = timed("Planning", notes, () -> {
            Run run = new Simulator(input.scenario()).run();
            return new Frames(run, run.begin());
        });
        for (Depth depth : Depth.values()) {
            List<Cost> costs = frames.scroll(depth);
            notes.add("Scrolling by " + name(depth) + ": " + Cost.median(costs) + "; the slowest frame, "
                    + costs.stream().max(Comparator.comparingDouble(Cost::cpu)).orElseThrow());
        }
        notes.add("The machine: " + Cost.of(frames::paintMachine));
        // The release has no such map, and painting it changes how Java2D is compiled for the frames that follow.
        if (last) {
            notes.add("Its map of racks: " + frames.racks());
        }
        notes.add(String.format(
                Locale.ROOT,
                "%,d jobs start or have a promise; %.0f MB stay in the heap",
                frames.moment.plan().slots().count(),
                Cost.liveHeap()));
        Reference.reachabilityFence(frames);
        return notes;
    }

    private static <T> T timed(String what, List<String> notes, Supplier<T> work) {
        AtomicReference<T> result = new AtomicReference<>();
        notes.add(what + ": " + Cost.of(() -> result.set(work.get())));
        return result.get();
    }

    /** Goes from the top row to the bottom one. */
    private List<Cost> scroll(Depth depth) {
        ChartView view = ChartView.opening(moment).expandedTo(depth, moment.site());
        List<Cost> costs = new ArrayList<>(List.of(Cost.of(() -> paintChart(view))));
        double height = paintChart(view).contentHeight();
        for (int frame = 1; frame < FRAMES; frame++) {
            ChartView moved = view.withRows(1, height * frame / (FRAMES - 1));
            costs.add(Cost.of(() -> paintChart(moved)));
        }
        return costs;
    }

    private GanttLayout paintChart(ChartView view) {
        GanttLayout layout = new GanttLayout(
                surface,
                new Chart(moment, summary, view, Colouring.By.STATE, Spotlight.NONE, Palette.LIGHT),
                WIDTH,
                HEIGHT);
        GanttPainter.paint(surface, layout, layout.figures());
        return layout;
    }

    private void paintMachine() {
        Look look = Look.home(moment.site());
        MachinePicture picture = new MachinePicture(
                surface,
                new MachineScene(
                        new MachineLayout(moment.site(), look),
                        moment,
                        Colouring.By.STATE,
                        Spotlight.NONE,
                        look,
                        Palette.LIGHT),
                look.orbit(),
                new Rect(0, 0, WIDTH, HEIGHT));
        picture.paintSolids(surface);
        picture.paintMarks(surface);
    }

    /** Each frame finds the nodes' states anew, as when the playhead moves. */
    private Cost racks() {
        Supplier<RackMap> map = () -> new RackMap(
                surface,
                new NodeStates(moment),
                Colouring.By.STATE,
                Shading.AS_CHART,
                Spotlight.NONE,
                Palette.LIGHT,
                new Rect(0, 0, WIDTH, HEIGHT));
        RackPlan plan = new RackPlan(moment.site(), map.get().room());
        return Cost.warm(FRAMES, FRAMES, () -> map.get().paint(surface, plan));
    }

    private static String name(Depth depth) {
        return depth.name().toLowerCase(Locale.ROOT);
    }
}
