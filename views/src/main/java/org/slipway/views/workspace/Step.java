package org.slipway.views.workspace;

import java.util.List;
import java.util.Optional;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Decision;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;

/**
 * A pass, part of the way through.
 *
 * @param made how many of its decisions have been made
 * @param moment with the plan as it stands after them
 */
public record Step(Scenario scenario, List<Decision> decisions, int made, Moment moment) {
    /** The decision that has just been made. */
    public Optional<Decision> last() {
        return made == 0 ? Optional.empty() : Optional.of(decisions.get(made - 1));
    }

    /** The task that the last decision placed, or else its job. */
    Selection selection() {
        return last().map(decision -> Optional.ofNullable(moment.entry(decision.job())).stream()
                        .flatMap(entry -> entry.slots().stream())
                        .filter(slot -> decision.slot() != null
                                && slot.start() == decision.slot().start())
                        .reduce((earlier, later) -> later)
                        .map(slot -> Selection.ofTask(slot.job(), slot.task()))
                        .orElse(moment.select(decision.job())))
                .orElse(Selection.NONE);
    }
}
