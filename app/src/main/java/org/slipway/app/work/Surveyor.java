package org.slipway.app.work;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.overview.Briefing;
import org.slipway.views.workspace.Survey;

/** Makes the overview of a moment. What a series shows is the same at every moment, and so is worked out once. Use it on one thread. */
final class Surveyor {
    private @Nullable Input last;
    private Optional<PromiseHistory> slips = Optional.empty();

    @SuppressWarnings("ReferenceEquality")
    Survey survey(Input input, Scenario scenario, Moment moment) {
        if (input != last) {
            slips = Briefing.Extras.slipsOf(input);
            last = input;
        }
        return new Survey(input.withScenario(scenario), moment, Overview.of(input, moment.run(), moment.plan()), slips);
    }
}
