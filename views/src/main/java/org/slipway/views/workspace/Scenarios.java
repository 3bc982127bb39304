package org.slipway.views.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleLongProperty;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

/** The scenarios that are open, each with a tab and a history of its own. The first is the baseline, which never has an edit. */
public final class Scenarios {
    private record Tab(String name, History history) {}

    private final List<Tab> tabs = new ArrayList<>();
    private final ReadOnlyObjectWrapper<Scenario> present;
    private final ReadOnlyObjectWrapper<List<Draft>> drafts = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyIntegerWrapper tab = new ReadOnlyIntegerWrapper();
    private final LongProperty later = new SimpleLongProperty(Times.NONE);
    private int current;

    Scenarios(Input input) {
        present = new ReadOnlyObjectWrapper<>(input.scenario());
        load(input);
        publish();
    }

    /** Tells no listener, until {@link #publish}. */
    void load(Input input) {
        tabs.clear();
        add("", Scenario.of(input.snapshot()));
        input.drafts().forEach(draft -> add(draft.name(), input.scenario().withEdits(draft.edits())));
        current = tabs.stream()
                .map(one -> one.history().present().edits())
                .toList()
                .indexOf(input.scenario().edits());
        if (current < 0) {
            add("", input.scenario());
        } else {
            tabs.set(current, new Tab(tabs.get(current).name(), new History(input.scenario())));
        }
    }

    private void add(String name, Scenario scenario) {
        tabs.add(new Tab(name, new History(scenario)));
        current = tabs.size() - 1;
    }

    private History history() {
        return tabs.get(current).history();
    }

    void publish() {
        drafts.set(IntStream.range(0, tabs.size())
                .mapToObj(index -> new Draft(
                        index == 0 ? "Baseline" : tabs.get(index).name(),
                        of(index).edits()))
                .toList());
        tab.set(current);
        present.set(history().present());
    }

    /** A change to the baseline opens a tab for it. */
    private boolean change(Predicate<History> change) {
        History history = current == 0 ? new History(history().present()) : history();
        boolean changed = change.test(history);
        if (changed && current == 0) {
            tabs.add(new Tab("", history));
            current = tabs.size() - 1;
        }
        publish();
        return changed;
    }

    /**
     * Makes an edit.
     *
     * @throws BadInputException if it cannot be made, with the reason; nothing changes then
     */
    public boolean apply(Edit edit) {
        return apply(edit, false);
    }

    /** Returns whether anything changed. An edit that continues a drag is undone together with the drag's first. */
    public boolean apply(Edit edit, boolean continuesDrag) {
        return change(history -> history.apply(timed(edit), continuesDrag));
    }

    /** The time that new edits are given, or {@link Times#NONE} while they hold from the start. */
    public LongProperty later() {
        return later;
    }

    /** When an edit that has no time of its own would be made. */
    public long editTime() {
        return Math.max(later.get(), present.get().base().now());
    }

    /** The snapshot that such an edit would change. */
    public Snapshot toEdit() {
        return present.get().periodAt(editTime()).snapshot();
    }

    private Edit timed(Edit edit) {
        return edit instanceof Edit.At ? edit : at(editTime(), edit);
    }

    private Edit at(long time, Edit edit) {
        Edit bare = edit instanceof Edit.At timed ? timed.edit() : edit;
        return time > present.get().base().now() ? new Edit.At(time, bare) : bare;
    }

    /** Gives some edits another time. With the snapshot's own, they hold from the start. */
    public void retimeEdits(IntPredicate chosen, long time) {
        List<Edit> edits = present.get().edits();
        replaceEdits(IntStream.range(0, edits.size())
                .mapToObj(index -> chosen.test(index) ? at(time, edits.get(index)) : edits.get(index))
                .toList());
    }

    /** Makes several edits, which are undone together. */
    public void applyAll(List<Edit> edits) {
        present.get().withAll(edits.stream().map(this::timed).toList());
        boolean changed = false;
        for (Edit edit : edits) {
            changed |= apply(edit, changed);
        }
    }

    /** Keeps only some of the edits, as a step that can be undone. */
    public void keepEdits(IntPredicate kept) {
        List<Edit> edits = present.get().edits();
        replaceEdits(IntStream.range(0, edits.size())
                .filter(kept)
                .mapToObj(edits::get)
                .toList());
    }

    /** Switches one edit off, or on again. */
    public void toggleEdit(int index) {
        List<Edit> edits = new ArrayList<>(present.get().edits());
        edits.set(index, edits.get(index) instanceof Edit.Off off ? off.edit() : new Edit.Off(edits.get(index)));
        replaceEdits(edits);
    }

    private void replaceEdits(List<Edit> edits) {
        Scenario next = BadInputException.about(
                "the other edits would no longer apply", () -> present.get().withEdits(edits));
        change(history -> history.change(next, false));
    }

    /** Puts a scenario of the same snapshot in the present one's place, as a step that can be undone. */
    public void adopt(Scenario next) {
        if (!next.edits().equals(present.get().edits())) {
            change(history -> history.change(next, false));
        }
    }

    /** Opens a scenario of the same snapshot in a new tab. */
    public void branch(Scenario next) {
        add("", next);
        publish();
    }

    public void selectTab(int index) {
        current = index;
        publish();
    }

    public void renameTab(int index, String name) {
        tabs.set(index, new Tab(name, tabs.get(index).history()));
        publish();
    }

    public void closeTab(int index) {
        tabs.remove(index);
        current -= current >= index ? 1 : 0;
        publish();
    }

    public boolean canUndo() {
        return history().canUndo();
    }

    public boolean canRedo() {
        return history().canRedo();
    }

    public void undo() {
        history().undo();
        publish();
    }

    public void redo() {
        history().redo();
        publish();
    }

    /** That of a tab. */
    public Scenario of(int index) {
        return tabs.get(index).history().present();
    }

    ReadOnlyObjectProperty<Scenario> present() {
        return present.getReadOnlyProperty();
    }

    /** One for each tab, the baseline first. */
    public ReadOnlyObjectProperty<List<Draft>> drafts() {
        return drafts.getReadOnlyProperty();
    }

    public ReadOnlyIntegerProperty tab() {
        return tab.getReadOnlyProperty();
    }

    /** An input with the present scenario, and with every tab that has something in it. */
    Input into(Input input) {
        List<Draft> used = drafts.get().stream()
                .skip(1)
                .filter(draft -> !draft.edits().isEmpty() || !draft.name().isEmpty())
                .toList();
        return input.withScenario(history().present()).withDrafts(used);
    }
}
