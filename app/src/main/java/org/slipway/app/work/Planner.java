package org.slipway.app.work;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Site;
import org.slipway.views.drawing.gantt.ChartView;
import org.slipway.views.workspace.Activity;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/**
 * Keeps the workspace's result in step with its scenario and playhead, on one thread of its own. The plan comes first;
 * the rest of the run and the baseline follow in slices, between which only the newest request is taken.
 */
public final class Planner implements AutoCloseable {
    /** {@code watched} says that slips or idle time will be wanted, and that the plan need not wait for their watchers. */
    private record Request(
            Scenario scenario, Result shown, long playhead, boolean watched, ChartView view, Colouring.By colours) {
        Site site() {
            return shown.moment().site();
        }
    }

    static final long SLICE_MILLIS = 30;
    /** A scenario gets this long to reach the playhead before a newer one may replace it unseen. */
    private static final long PATIENCE_MILLIS = 250;

    private static final long REFRESH_NANOS = 1_500_000_000L;

    private final Workspace workspace;
    private final RunCache runs;
    private final Supplier<ChartView> view;
    private final Executor ui;
    private final ExecutorService thread = Background.thread("planner");
    private final Overtaken overtaken;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private final AtomicReference<@Nullable Result> unseen = new AtomicReference<>();
    private volatile Request wanted;
    private volatile boolean stopped;

    // Only the planner's thread touches these.
    private @Nullable Calculation current;
    private @Nullable Calculation baseline;
    private @Nullable Result published;
    private long refreshDue;

    public Planner(Workspace workspace, RunCache runs, Supplier<ChartView> view, Executor ui) {
        this.runs = runs;
        this.workspace = workspace;
        this.view = view;
        this.ui = ui;
        overtaken = new Overtaken(
                found -> ui.execute(() -> workspace.insights().interim().set(Optional.of(found))));
        wanted = request();
        new Analyst(workspace, runs, thread, ui);
        Workspace.follow(this::resume, workspace.scenario(), workspace.playhead());
        workspace.result().addListener((observed, before, after) -> {
            if (!after.moment().site().equals(before.moment().site())) {
                resume();
            }
        });
    }

    private Request request() {
        Scenario scenario = workspace.scenario().get();
        long playhead = workspace.playhead().get();
        return new Request(
                scenario,
                workspace.result().get(),
                playhead,
                playhead <= scenario.base().now() && Analyst.showsWatchers(workspace),
                view.get(),
                workspace.colours().get());
    }

    /** Takes up the work that the workspace now needs. */
    @SuppressWarnings("ReferenceEquality")
    public void resume() {
        Request request = request();
        // While an input is being opened, the workspace is briefly half the old one.
        if (request.scenario().base() == request.site().snapshot()) {
            wanted = request;
            stopped = false;
            schedule();
        }
    }

    public void cancel() {
        stopped = true;
        workspace.activity().set(new Activity(Activity.Kind.STOPPED, "Stopped before the end of the run", 0));
    }

    private void schedule() {
        if (scheduled.compareAndSet(false, true)) {
            thread.execute(this::slice);
        }
    }

    private void slice() {
        scheduled.set(false);
        Request request = wanted;
        try {
            Activity activity = stopped ? Activity.IDLE : work(request);
            ui.execute(() -> {
                if (!stopped) {
                    workspace.activity().set(activity);
                }
            });
            if (activity.kind() == Activity.Kind.WORKING) {
                schedule();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            current = null;
            baseline = null;
            ui.execute(() -> {
                workspace
                        .activity()
                        .set(new Activity(Activity.Kind.STOPPED, "The plan shown is that of an earlier scenario", 0));
                workspace.problem().set("This scenario cannot be planned: " + Background.explain(e));
            });
        }
    }

    private Activity work(Request request) {
        Calculation calculation = current;
        boolean replanned = calculation == null || !calculation.scenario().equals(request.scenario());
        if (calculation == null || replanned) {
            if (calculation != null) {
                leave(calculation, request);
            }
            calculation = begin(request);
            current = calculation;
        }
        calculation.advance(request.playhead(), replanned ? PATIENCE_MILLIS : SLICE_MILLIS);
        if (!calculation.reached(request.playhead())) {
            return Activity.working("Running to the playhead", calculation.progress());
        }
        boolean moved = published == null
                || !published.scenario().equals(request.scenario())
                || published.moment().at() != request.playhead();
        if (replanned || !moved) {
            calculation.advance(Times.FOREVER, SLICE_MILLIS);
        }
        Calculation reference = baselineFor(calculation);
        boolean finished = calculation.reached(Times.FOREVER);
        if (finished) {
            overtaken.drop();
        }
        if (finished && reference != null && !moved) {
            reference.advance(Times.FOREVER, SLICE_MILLIS);
        }
        Metrics before = reference == null ? null : reference.metrics();
        boolean refresh = !finished && System.nanoTime() > refreshDue;
        if (moved
                || refresh
                || published == null
                || (finished && published.metrics() == null)
                || (before != null && published.baseline() == null)) {
            publish(
                    calculation.result(request.playhead(), replanned || refresh, before),
                    request,
                    replanned || refresh);
        }
        if (finished && before != null) {
            return Activity.IDLE;
        }
        return finished
                ? Activity.working("Running the baseline", reference == null ? 0 : reference.progress())
                : Activity.working("Running to the end", calculation.progress());
    }

    @SuppressWarnings("ReferenceEquality")
    private void leave(Calculation left, Request request) {
        if (left != baseline
                && !left.reached(Times.FOREVER)
                && left.scenario().base() == request.scenario().base()) {
            Calculation reference = baseline;
            boolean comparable = reference != null
                    && reference.scenario().sameAs(left.scenario().baseline());
            Metrics early = reference != null && comparable ? reference.early() : null;
            if (early != null) {
                overtaken.finish(left, early);
            }
        }
    }

    private Calculation begin(Request request) {
        Scenario scenario = request.scenario();
        runs.keepOnly(scenario.base());
        return new Calculation(
                scenario,
                request.site(),
                () -> runs.of(scenario, request.watched() ? Following.WATCHERS : List.of()),
                request.shown().scenario().equals(scenario) ? request.shown().planMillis() : 0);
    }

    /** The baseline's run is kept across scenarios, and is not begun until the scenario's own is over. */
    private @Nullable Calculation baselineFor(Calculation calculation) {
        Scenario wantedBaseline = calculation.scenario().baseline();
        if (baseline == null || !baseline.scenario().sameAs(wantedBaseline)) {
            baseline = calculation.scenario().isBaseline()
                    ? calculation
                    : calculation.reached(Times.FOREVER)
                            ? new Calculation(wantedBaseline, calculation.site(), runs)
                            : null;
        } else if (calculation.scenario().isBaseline() && !baseline.reached(Times.FOREVER)) {
            baseline = calculation;
        }
        return baseline;
    }

    /** Results that come faster than the window draws replace each other. */
    private void publish(Result result, Request request, boolean fresh) {
        result.summary().prepare(result.moment().site(), request.view(), request.colours());
        published = result;
        refreshDue = fresh ? System.nanoTime() + REFRESH_NANOS : refreshDue;
        unseen.set(result);
        ui.execute(() -> {
            Result latest = unseen.getAndSet(null);
            if (latest != null) {
                workspace.show(latest);
            }
        });
    }

    @Override
    public void close() {
        stopped = true;
        overtaken.close();
        thread.shutdown();
    }
}
