package org.slipway.app.cli;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slipway.app.work.Opening;
import org.slipway.model.explain.Fragmentation;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.idle.IdleMeter;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.JobStatus;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Rect;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.drawing.Surface;
import org.slipway.views.drawing.gantt.Chart;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.drawing.gantt.GanttLayout;
import org.slipway.views.drawing.gantt.GanttPainter;
import org.slipway.views.drawing.gantt.Outlook;
import org.slipway.views.drawing.gantt.RunSummary;
import org.slipway.views.drawing.history.IdleChart;
import org.slipway.views.drawing.history.Slippage;
import org.slipway.views.drawing.history.StaircaseChart;
import org.slipway.views.drawing.machine.FragmentationChart;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.MachineLayout;
import org.slipway.views.drawing.machine.MachinePicture;
import org.slipway.views.drawing.machine.MachineScene;
import org.slipway.views.drawing.machine.NodeStates;
import org.slipway.views.drawing.machine.RackMap;
import org.slipway.views.drawing.machine.RackPlan;
import org.slipway.views.drawing.machine.Shading;

/** Paints the views of an input for {@code render}. */
final class Pictures {
    private final Console console;
    private final Opening opening;
    private final Palette palette;
    private final Rect bounds;
    private final Site site;
    private final Scenario scenario;
    private final Moment moment;
    private final Selection selection;

    /** The job with the given id, unless that is empty, is selected and explained. */
    Pictures(Console console, Opening opening, String job, Palette palette, Rect bounds) {
        this.console = console;
        this.opening = opening;
        this.palette = palette;
        this.bounds = bounds;
        site = new Site(opening.input().snapshot())
                .fitting(opening.input().scenario().edited().cluster());
        scenario = opening.input().scenario();
        Run run = console.run(scenario, opening.playhead());
        moment = new Moment(site, run, run.planAt(opening.playhead()));
        int index = job.isEmpty() ? -1 : JobStatus.find(run, moment.plan(), job);
        if (index < 0 && !job.isEmpty()) {
            throw new BadInputException(
                    "there is no job " + job + " in " + opening.input().title());
        }
        selection = index < 0 ? Selection.NONE : moment.select(index);
    }

    private Spotlight spotlight() {
        Spotlight plain = Spotlight.on(selection);
        return selection.hasJob()
                ? Why.of(moment.run(), moment.plan(), selection.job())
                        .map(why -> plain.withBlockers(moment, why))
                        .orElse(plain)
                : plain;
    }

    private Slippage slippage() {
        Input input = opening.input();
        if (input.hasHistory()) {
            return Slippage.observed(input);
        }
        RunSlips slips = console.watch(scenario, RunSlips.class, run -> new RunSlips(run, true));
        return Slippage.ofRun(slips.history(), moment.cluster(), false);
    }

    void racks(Surface surface, Colouring.By colours, Shading shading) {
        if (moment.cluster().torus() != null) {
            throw new BadInputException("a torus has no map of racks; use --view machine");
        }
        RackMap map = new RackMap(surface, new NodeStates(moment), colours, shading, spotlight(), palette, bounds);
        map.paint(surface, new RackPlan(moment.site(), map.room()));
    }

    void machine(Surface surface, Colouring.By colours, UnaryOperator<Look> change) {
        Look look = change.apply(Look.home(site));
        MachineLayout layout = new MachineLayout(site, look);
        if (look.slice() >= layout.planes()) {
            throw new BadInputException("--slice must be from 0 to " + (layout.planes() - 1));
        }
        Optional<Fragmentation> now = Fragmentation.of(moment.run(), moment.plan());
        double height = bounds.height() - (now.isPresent() ? FragmentationChart.HEIGHT : 0);
        MachinePicture picture = new MachinePicture(
                surface,
                new MachineScene(layout, moment, colours, spotlight(), look, palette),
                look.orbit(),
                new Rect(0, 0, bounds.width(), height));
        picture.paintSolids(surface);
        picture.paintMarks(surface);
        now.ifPresent(present -> new FragmentationChart(
                        Fragmentation.overTime(console.run(scenario, Times.FOREVER), RunSummary.FRAGMENTATION_SAMPLES),
                        present,
                        Rect.between(0, height, bounds.right(), bounds.bottom()))
                .paint(surface, new Words(moment.run()), palette));
    }

    void gantt(
            Surface surface,
            ChartView.@Nullable Depth rows,
            Colouring.By colours,
            @Nullable String resource,
            @Nullable Outlook outlook) {
        ChartView opened = ChartView.opening(moment)
                .withOutlook(outlook == null ? Outlook.opening(moment) : outlook)
                .withMeasure(Optional.ofNullable(resource).map(name -> Kinds.named(name, moment.cluster())))
                .showing(moment.at(), opening.input().observations().focus().span());
        // A plan needs the run only for the selected job's forecast, and not then if it places every task.
        long placed = moment.plan().running().size() + moment.plan().slots().count();
        boolean runsOn = opened.outlook() == Outlook.FORECAST
                || (selection.hasJob() && placed < moment.run().tasks().count());
        Run projected = console.run(scenario, runsOn ? (long) opened.span().to() + 1 : moment.at());
        boolean hasPast = moment.at() > moment.run().begin() || opening.input().hasHistory();
        Spotlight spotlight = selection.hasJob() && hasPast
                ? spotlight().withGhosts(slippage().ghosts(moment, selection))
                : spotlight();
        GanttLayout layout = new GanttLayout(
                surface,
                new Chart(
                        new Moment(site, projected, moment.plan()),
                        new RunSummary(projected),
                        rows == null ? opened : opened.expandedTo(rows, site),
                        colours,
                        spotlight,
                        palette),
                bounds.width(),
                bounds.height());
        GanttPainter.paint(surface, layout, layout.figures());
        double missing = layout.contentHeight() - layout.scale().plot().height();
        if (missing > 0) {
            console.warn("warning: not all the rows fit; they need --height " + (int) (bounds.height() + missing + 1));
        }
    }

    void slippage(Surface surface) {
        Slippage slippage = slippage();
        new StaircaseChart(surface, slippage, slippage.numberOf(moment, selection), moment.timeBase(), palette, bounds)
                .paint(surface, moment.at());
    }

    void idle(Surface surface, String resource) {
        Resource kind = Kinds.named(resource, moment.cluster());
        IdleTime idle = console.watch(scenario, IdleMeter.class, IdleMeter::new).result();
        IdleTime.Row row = idle.rows().stream()
                .filter(one -> one.resource() == kind)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "idle time is not counted in " + kind.plural() + "; choose cores, gpu or another device"));
        new IdleChart(surface, idle, row, moment.timeBase(), palette, bounds).paint(surface, moment.at());
    }
}
