package org.slipway.views.workspace;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Decision;
import org.slipway.model.sim.Run;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.theme.Theme;

/** The one owner of what is open. Views read it and send it edits; none of them schedules. Use it on the UI thread. */
public final class Workspace {
    private final ReadOnlyObjectWrapper<Input> input;
    private final Scenarios scenarios;
    private final ReadOnlyObjectProperty<Scenario> scenario;
    private final ReadOnlyObjectWrapper<Result> result;
    private final ReadOnlyLongWrapper playhead;
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    private final ObjectProperty<Colouring.By> colours = new SimpleObjectProperty<>(Colouring.By.STATE);
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.LIGHT);
    private final ObjectProperty<AssumedFuture.Kind> future = new SimpleObjectProperty<>(AssumedFuture.Kind.BUSY);
    private final ObjectProperty<Activity> activity = new SimpleObjectProperty<>(Activity.IDLE);
    private final StringProperty problem = new SimpleStringProperty("");
    private final StringProperty alert = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Agreement>> agreement = new SimpleObjectProperty<>(Optional.empty());
    private final Panes panes = new Panes();
    private final Navigation navigation = new Navigation();
    private final Insights insights = new Insights();
    private final ReadOnlyObjectWrapper<Shown> shown;

    /** Begins with an input and its first plan, so that no view is ever without one. */
    public Workspace(Input opened, Result first) {
        input = new ReadOnlyObjectWrapper<>(opened);
        scenarios = new Scenarios(opened);
        scenario = scenarios.present();
        result = new ReadOnlyObjectWrapper<>(first);
        playhead = new ReadOnlyLongWrapper(opened.snapshot().now());

        shown = new ReadOnlyObjectWrapper<>(new Shown(first.moment(), Spotlight.NONE));
        onChange(() -> shown.set(light()), result, selection, insights.why(), insights.slippage(), insights.step());
        onChange(() -> insights.wantedStep().set(0), playhead);
        onChange(() -> insights.step().get().ifPresent(step -> selection.set(step.selection())), insights.step());
    }

    private Shown light() {
        Selection chosen = selection.get();
        Optional<Step> step = insights.step()
                .get()
                .filter(one -> one.scenario().equals(result.get().scenario()));
        if (step.isPresent()) {
            return new Shown(
                    step.get().moment(),
                    Spotlight.onStep(
                            chosen,
                            step.get()
                                    .last()
                                    .filter(decision -> decision.job() == chosen.job())
                                    .map(Decision::attempts)
                                    .orElse(List.of())));
        }
        Spotlight spotlight = Spotlight.on(chosen)
                .withGhosts(insights.slippage()
                        .get()
                        .filter(any -> chosen.hasJob())
                        .map(slippage -> slippage.ghosts(moment(), chosen))
                        .orElse(List.of()));
        return new Shown(
                moment(),
                why().map(why -> spotlight.withBlockers(moment(), why)).orElse(spotlight));
    }

    /** Why the selected job waits, once that is worked out. */
    public Optional<Why> why() {
        Selection chosen = selection.get();
        return insights.why()
                .get()
                .filter(why -> why.diagnosis().job() == chosen.job()
                        && moment().entry(chosen.job()) != null
                        && !moment().started(chosen.task()));
    }

    public Panes panes() {
        return panes;
    }

    public Navigation navigation() {
        return navigation;
    }

    public Scenarios scenarios() {
        return scenarios;
    }

    public Insights insights() {
        return insights;
    }

    /** What the chart and the grid show. */
    public ReadOnlyObjectProperty<Shown> shown() {
        return shown.getReadOnlyProperty();
    }

    public void open(Input opened, Result first, long at) {
        scenarios.load(opened);
        insights.forget();
        selection.set(Selection.NONE);
        problem.set("");
        input.set(opened);
        scenarios.publish();
        playhead.set(at);
        result.set(first);
        select(opened.observations().focus().job());
    }

    public void select(String job) {
        selection.set(job.isEmpty() ? Selection.NONE : moment().select(job));
    }

    /** Selects the job with an id, or else the node with that name; false if there is neither. */
    public boolean find(String name) {
        Selection job = moment().select(name);
        int node = moment().cluster().find(name);
        if (job.hasJob() || node >= 0) {
            selection.set(job.hasJob() ? job : Selection.ofNode(node));
        }
        return job.hasJob() || node >= 0;
    }

    /** What {@link #find} takes for the selection; empty if there is none. */
    public String selectedName() {
        Selection chosen = selection.get();
        return chosen.hasJob()
                ? moment().job(chosen.job()).id()
                : chosen.hasNode() ? moment().cluster().node(chosen.node()).name() : "";
    }

    /** Shows a result, unless it is a late one for an input that has since been closed. */
    @SuppressWarnings("ReferenceEquality")
    public void show(Result latest) {
        if (latest.scenario().base() == scenario.get().base()) {
            Selection chosen = selection.get();
            String id = chosen.hasJob() ? moment().job(chosen.job()).id() : "";
            boolean renumbered = !sameNumbers(moment().run(), latest.moment().run());
            if (renumbered || !latest.moment().has(chosen)) {
                selection.set(Selection.NONE);
                insights.forget();
            }
            result.set(latest);
            if (renumbered) {
                select(id);
            }
        }
    }

    private static boolean sameNumbers(Run one, Run other) {
        List<Job> jobs = one.tasks().jobs();
        return one.tasks().equals(other.tasks())
                || (one.snapshot().cluster().size()
                                == other.snapshot().cluster().size()
                        && jobs.size() == other.tasks().jobs().size()
                        && IntStream.range(0, jobs.size())
                                .allMatch(job -> jobs.get(job)
                                        .id()
                                        .equals(other.tasks().job(job).id())));
    }

    /** Runs an action whose refusal goes to the banner. */
    public void attempt(Runnable action) {
        try {
            problem.set("");
            action.run();
        } catch (BadInputException e) {
            problem.set(Phrases.capitalised(String.valueOf(e.getMessage())));
        }
    }

    /** Moves the playhead to a time that the run may not have reached yet. */
    public void jumpTo(long time) {
        playhead.set(time);
    }

    /** The input with the present scenario, and with every tab that has something in it. */
    public Input toSave() {
        return scenarios.into(input.get());
    }

    /** Moves the playhead, but not before the snapshot or past the end of the run. */
    public void seek(long time) {
        playhead.set(Math.max(scenario.get().base().now(), Math.min(time, lastTime())));
    }

    /** How far the playhead can go: the last end that is known, in the run or in the plan. */
    public long lastTime() {
        Moment moment = moment();
        long planned = moment.run().finished()
                ? 0
                : moment.plan().slots().mapToLong(Plan.Slot::end).max().orElse(0);
        return LongStream.of(
                        playhead.get(),
                        moment.run().end(),
                        planned,
                        insights.horizon().get())
                .max()
                .orElseThrow();
    }

    public Moment moment() {
        return result.get().moment();
    }

    public Palette palette() {
        return theme.get().palette();
    }

    public ReadOnlyObjectProperty<Input> input() {
        return input.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Scenario> scenario() {
        return scenario;
    }

    /** It may lag behind the scenario and the playhead. */
    public ReadOnlyObjectProperty<Result> result() {
        return result.getReadOnlyProperty();
    }

    public ReadOnlyLongProperty playhead() {
        return playhead.getReadOnlyProperty();
    }

    public ObjectProperty<Selection> selection() {
        return selection;
    }

    public ObjectProperty<Colouring.By> colours() {
        return colours;
    }

    public ObjectProperty<Theme> theme() {
        return theme;
    }

    public ObjectProperty<Activity> activity() {
        return activity;
    }

    /** With the scheduler's own estimates, where the input has any. */
    public ObjectProperty<Optional<Agreement>> agreement() {
        return agreement;
    }

    /** The latest slip on a cluster that is being watched, until it is dismissed; otherwise empty. */
    public StringProperty alert() {
        return alert;
    }

    /** What last went wrong, for the banner; empty when there is nothing to say. */
    public StringProperty problem() {
        return problem;
    }

    /** Runs an action whenever one of some values changes. */
    public static void onChange(Runnable action, ObservableValue<?>... values) {
        for (ObservableValue<?> value : values) {
            value.addListener((observed, before, after) -> action.run());
        }
    }

    /** Runs an action now, and whenever one of some values changes. */
    public static void follow(Runnable action, ObservableValue<?>... values) {
        onChange(action, values);
        action.run();
    }

    /** Which jobs the studies assume will come. */
    public ObjectProperty<AssumedFuture.Kind> future() {
        return future;
    }
}
