package org.slipway.model.scenario;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.policy.Settings;

/** A snapshot and a list of edits that are known to apply to it. Jobs that no edit touches are shared with it. */
public final class Scenario {
    private final Snapshot base;
    private final List<Edit> edits;
    private final Snapshot edited;

    private Scenario(Snapshot base, List<Edit> edits, Snapshot edited) {
        this.base = base;
        this.edits = edits;
        this.edited = edited;
    }

    public static Scenario of(Snapshot base) {
        return new Scenario(base, List.of(), base);
    }

    public Snapshot base() {
        return base;
    }

    public List<Edit> edits() {
        return edits;
    }

    /** The snapshot with every edit applied. */
    public Snapshot edited() {
        return edited;
    }

    public Scenario with(Edit edit) {
        return new Scenario(base, Stream.concat(edits.stream(), Stream.of(edit)).toList(), edit.apply(edited, base));
    }

    /** The same snapshot with these edits in place of the present ones. */
    public Scenario withEdits(List<Edit> replacements) {
        return of(base).withAll(replacements);
    }

    public Scenario withAll(List<Edit> more) {
        Scenario scenario = this;
        for (Edit edit : more) {
            scenario = scenario.with(edit);
        }
        return scenario;
    }

    public boolean isBaseline() {
        return baseline().edits().size() == edits.size();
    }

    /** What to measure this scenario against: the snapshot as it is, facing the same continuing load. */
    public Scenario baseline() {
        return withEdits(edits.stream()
                .filter(edit -> edit instanceof Edit.Change change
                        && Settings.ARRIVALS.contains(change.value().setting()))
                .toList());
    }
}
