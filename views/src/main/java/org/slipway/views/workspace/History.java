package org.slipway.views.workspace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;

/** A scenario's edits, with undo and redo. */
final class History {
    private final Deque<List<Edit>> undone = new ArrayDeque<>();
    private final Deque<List<Edit>> earlier = new ArrayDeque<>();
    private Scenario present;

    History(Scenario scenario) {
        present = scenario;
    }

    Scenario present() {
        return present;
    }

    /** Makes an edit. One that {@code continues} a gesture, such as a drag, is undone together with its start. */
    boolean apply(Edit edit, boolean continues) {
        Scenario kept = present.edits().stream().anyMatch(old -> replaces(edit, old))
                ? present.withEdits(present.edits().stream()
                        .filter(old -> !replaces(edit, old))
                        .toList())
                : present;
        Scenario changed = kept.with(edit);
        return change(!(edit instanceof Edit.At) && changed.edited().equals(kept.edited()) ? kept : changed, continues);
    }

    /** The list shows where things stand, not every step on the way there. */
    private static boolean replaces(Edit edit, Edit old) {
        if (edit instanceof Edit.At at && old instanceof Edit.At before) {
            return at.time() == before.time() && replaces(at.edit(), before.edit());
        }
        if (edit instanceof PolicyEdit.UsePreset) {
            return old instanceof PolicyEdit.UsePreset
                    || (old instanceof PolicyEdit.Change change
                            && change.value().setting().ofPresets());
        }
        if (edit instanceof PolicyEdit.Change change && old instanceof PolicyEdit.Change before) {
            return change.value().setting().equals(before.value().setting());
        }
        if (edit instanceof FaultEdit.Inject inject && old instanceof FaultEdit.Repair before) {
            return before.equals(
                    new FaultEdit.Repair(inject.fault().kind(), inject.fault().job()));
        }
        if (edit instanceof FaultEdit.Repair repair && old instanceof FaultEdit.Inject before) {
            return repair.equals(
                    new FaultEdit.Repair(before.fault().kind(), before.fault().job()));
        }
        if (edit instanceof JobEdit.SetPriority set && old instanceof JobEdit.SetPriority before) {
            return set.job().equals(before.job());
        }
        if (edit instanceof JobEdit.Hold hold && old instanceof JobEdit.Hold before) {
            return hold.job().equals(before.job());
        }
        if (edit instanceof JobEdit.SetMemory memory && old instanceof JobEdit.SetMemory before) {
            return memory.job().equals(before.job());
        }
        if (edit instanceof JobEdit.SetLimit limit && old instanceof JobEdit.SetLimit before) {
            return limit.job().equals(before.job());
        }
        return edit instanceof NodeEdit.Drain drain
                && old instanceof NodeEdit.Drain before
                && drain.nodes().equals(before.nodes());
    }

    /** Returns whether anything changed. */
    boolean change(Scenario next, boolean continues) {
        if (next.edits().equals(present.edits())) {
            return false;
        }
        if (!continues) {
            earlier.push(present.edits());
        }
        undone.clear();
        present = next;
        return true;
    }

    boolean canUndo() {
        return !earlier.isEmpty();
    }

    boolean canRedo() {
        return !undone.isEmpty();
    }

    void undo() {
        move(earlier, undone);
    }

    void redo() {
        move(undone, earlier);
    }

    private void move(Deque<List<Edit>> from, Deque<List<Edit>> to) {
        if (!from.isEmpty()) {
            to.push(present.edits());
            present = present.withEdits(from.pop());
        }
    }
}
