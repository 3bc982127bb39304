package org.slipway.views.gantt;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.views.drawing.gantt.Trail;
import org.slipway.views.workspace.Result;
import org.slipway.views.workspace.Workspace;

/** Remembers where the jobs were before the last edit. All the values that one setting is dragged through are one edit. */
final class Trails {
    private final ObjectProperty<Optional<Trail>> trail = new SimpleObjectProperty<>(Optional.empty());
    private Set<Object> lastChanged = Set.of();

    Trails(Workspace workspace) {
        // A lesson's step begins with a clean chart.
        Workspace.onChange(
                () -> trail.set(trail.get()
                        .filter(any -> !workspace.panes().veil().get().asking())),
                workspace.panes().veil());
        workspace.result().addListener((observed, before, after) -> follow(before, after));
    }

    ObjectProperty<Optional<Trail>> trail() {
        return trail;
    }

    void clear() {
        trail.set(Optional.empty());
    }

    private void follow(Result before, Result after) {
        if (!before.moment().site().equals(after.moment().site())
                || before.moment().at() != after.moment().at()) {
            clear();
            return;
        }
        Set<Object> changed =
                changed(before.scenario().edits(), after.scenario().edits());
        boolean sameSetting = changed.equals(lastChanged) && changed.stream().allMatch(Setting.class::isInstance);
        if (changed.isEmpty() || (sameSetting && trail.get().isPresent())) {
            trail.set(trail.get().map(old -> old.to(after.moment())));
        } else {
            lastChanged = changed;
            trail.set(Optional.of(new Trail(before.moment(), before.summary(), after.moment())));
        }
    }

    /** The edits that only one list has, or their settings. */
    private static Set<Object> changed(List<Edit> one, List<Edit> other) {
        return Stream.concat(one.stream(), other.stream())
                .filter(edit -> one.contains(edit) != other.contains(edit))
                .map(edit -> edit instanceof PolicyEdit.Change change
                        ? change.value().setting()
                        : edit)
                .collect(Collectors.toUnmodifiableSet());
    }
}
