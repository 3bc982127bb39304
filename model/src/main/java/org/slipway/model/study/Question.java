package org.slipway.model.study;

import java.util.List;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;

/** A question that is answered by trying edits. */
public interface Question {
    /** Among the jobs that the scenario has, and no others. */
    Answer answer(Scenario scenario, Trials trials);

    /** When the edits that it tries will act. */
    default ChangeSpan span(long now) {
        return new ChangeSpan(now, now);
    }

    default AssumedFuture future(AssumedFuture.Kind kind, Scenario scenario, Past past) {
        return AssumedFuture.of(
                kind, List.of(scenario), past, span(scenario.base().now()));
    }

    default Answer answer(Scenario scenario, AssumedFuture future, Trials trials) {
        return answer(future.applyTo(scenario), trials);
    }
}
