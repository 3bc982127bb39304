package org.slipway.views.workspace;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.slipway.model.analysis.Agreement;
import org.slipway.model.analysis.why.Why;
import org.slipway.model.engine.Decision;
import org.slipway.model.engine.Plan;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.views.drawing.Colouring;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Palette;
import org.slipway.views.drawing.Selection;
import org.slipway.views.drawing.Spotlight;
import org.slipway.views.theme.Theme;

/** The one owner of what is open. Views read it and send it edits; none of them schedules. Use it on the UI thread. */
public final class Workspace {
    private final ReadOnlyObjectWrapper<Input> input;
    private final ReadOnlyObjectWrapper<Scenario> scenario;
    private final ReadOnlyObjectWrapper<Result> result;
    private final ReadOnlyLongWrapper playhead;
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    private final ObjectProperty<Colouring.By> colours = new SimpleObjectProperty<>(Colouring.By.STATE);
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.LIGHT);
    private final ObjectProperty<Activity> activity = new SimpleObjectProperty<>(Activity.IDLE);
    private final StringProperty problem = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Agreement>> agreement = new SimpleObjectProperty<>(Optional.empty());
    private final Insights insights = new Insights();
    private final ReadOnlyObjectWrapper<Shown> shown;
    private History history;

    /** Begins with an input and its first plan, so that no view is ever without one. */
    public Workspace(Input opened, Result first) {
        input = new ReadOnlyObjectWrapper<>(opened);
        scenario = new ReadOnlyObjectWrapper<>(opened.scenario());
        result = new ReadOnlyObjectWrapper<>(first);
        playhead = new ReadOnlyLongWrapper(opened.snapshot().now());
        history = new History(opened.scenario());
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
                .filter(why -> why.turn().job() == chosen.job()
                        && moment().entry(chosen.job()) != null
                        && !moment().started(chosen.task()));
    }

    public Insights insights() {
        return insights;
    }

    /** What the chart and the grid show. */
    public ReadOnlyObjectProperty<Shown> shown() {
        return shown.getReadOnlyProperty();
    }

    public void open(Input opened, Result first, long at) {
        history = new History(opened.scenario());
        insights.forget();
        selection.set(Selection.NONE);
        problem.set("");
        input.set(opened);
        scenario.set(opened.scenario());
        playhead.set(at);
        result.set(first);
        IntStream.range(0, opened.snapshot().jobs().size())
                .filter(job -> first.moment()
                        .job(job)
                        .id()
                        .equals(opened.observations().focus().job()))
                .findFirst()
                .ifPresent(job -> selection.set(first.moment().select(job)));
    }

    /** Shows a result, unless it is a late one for an input that has since been closed. */
    @SuppressWarnings("ReferenceEquality")
    public void show(Result latest) {
        if (latest.scenario().base() == scenario.get().base()) {
            if (!latest.moment().has(selection.get())) {
                selection.set(Selection.NONE);
            }
            result.set(latest);
        }
    }

    /**
     * Makes an edit.
     *
     * @throws IllegalArgumentException if it cannot be made, with the reason; nothing changes then
     */
    public boolean apply(Edit edit) {
        return apply(edit, false);
    }

    /** Returns whether anything changed. An edit that continues a drag is undone together with the drag's first. */
    public boolean apply(Edit edit, boolean continuesDrag) {
        boolean changed = history.apply(edit, continuesDrag);
        scenario.set(history.present());
        return changed;
    }

    /** Makes several edits, which are undone together. */
    public void applyAll(List<Edit> edits) {
        boolean changed = false;
        for (Edit edit : edits) {
            changed |= history.apply(edit, changed);
        }
        scenario.set(history.present());
    }

    /** Keeps only some of the edits, as a step that can be undone. */
    public void keepEdits(IntPredicate kept) {
        List<Edit> edits = scenario.get().edits();
        history.change(
                scenario.get()
                        .withEdits(IntStream.range(0, edits.size())
                                .filter(kept)
                                .mapToObj(edits::get)
                                .toList()),
                false);
        scenario.set(history.present());
    }

    public boolean canUndo() {
        return history.canUndo();
    }

    public boolean canRedo() {
        return history.canRedo();
    }

    public void undo() {
        history.undo();
        scenario.set(history.present());
    }

    public void redo() {
        history.redo();
        scenario.set(history.present());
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
        return Math.max(playhead.get(), Math.max(moment.run().end(), planned));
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
        return scenario.getReadOnlyProperty();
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
}
