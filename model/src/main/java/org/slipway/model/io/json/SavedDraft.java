package org.slipway.model.io.json;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Draft;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;

/** One of the window's scenarios. */
record SavedDraft(@Nullable String name, @Nullable List<SavedEdit> edits) {
    static Map<String, Object> of(Draft draft, Snapshot context) {
        List<SavedEdit> edits =
                draft.edits().stream().map(edit -> SavedEdit.of(edit, context)).toList();
        return new TreeMap<>(Map.of("name", draft.name(), "edits", edits));
    }

    /** Its edits are known to apply. */
    Draft toDraft(Snapshot context) {
        List<Edit> read =
                Saved.list(edits).stream().map(edit -> edit.toEdit(context)).toList();
        return new Draft(Saved.text(name), Scenario.of(context).withAll(read).edits());
    }
}
