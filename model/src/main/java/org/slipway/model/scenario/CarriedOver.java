package org.slipway.model.scenario;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slipway.model.message.BadInputException;

/**
 * Another snapshot of a cluster, with the scenarios that were made on the last one.
 *
 * @param dropped the edits that do not apply to it, such as the hold of a job that has ended
 */
public record CarriedOver(Input input, List<Edit> dropped) {
    public static CarriedOver of(Input from, Input onto) {
        Set<Edit> dropped = new LinkedHashSet<>();
        Scenario baseline = Scenario.of(onto.snapshot());
        List<Draft> drafts = from.drafts().stream()
                .map(draft -> new Draft(
                        draft.name(), replay(draft.edits(), baseline, dropped).edits()))
                .toList();
        Scenario present = replay(from.scenario().edits(), baseline, dropped);
        return new CarriedOver(onto.withScenario(present).withDrafts(drafts), List.copyOf(dropped));
    }

    private static Scenario replay(List<Edit> edits, Scenario baseline, Set<Edit> dropped) {
        Scenario scenario = baseline;
        for (Edit edit : edits) {
            try {
                scenario = scenario.with(edit);
            } catch (BadInputException e) {
                dropped.add(edit);
            }
        }
        return scenario;
    }
}
