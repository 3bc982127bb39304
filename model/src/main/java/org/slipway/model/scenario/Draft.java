package org.slipway.model.scenario;

import java.util.List;
import org.slipway.model.time.TimeBase;

/** A scenario as a tab or a saved file holds it. One with no name goes by its edits. */
public record Draft(String name, List<Edit> edits) {
    public Draft {
        edits = List.copyOf(edits);
    }

    public String title(TimeBase timeBase) {
        String more = edits.size() > 1 ? " (+" + (edits.size() - 1) + ")" : "";
        return !name.isEmpty()
                ? name
                : edits.isEmpty() ? "No edits" : edits.get(0).describe(timeBase) + more;
    }
}
