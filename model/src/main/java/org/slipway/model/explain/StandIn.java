package org.slipway.model.explain;

import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.scenario.Input;
import org.slipway.model.schedulers.Schedulers;

/** Says whose rules plan an input, where they are not its scheduler's own. */
public final class StandIn {
    private StandIn() {}

    /** As a clause. Slipway may have no model of the scheduler, or none that fits the machine or the settings. */
    public static Optional<String> of(Input input) {
        return Stream.of(
                        input.observations()
                                .scheduler()
                                .standIn(input.scenario().edited().policy()),
                        Schedulers.standIn(input.scenario()))
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + "; " + second);
    }
}
