package org.slipway.model.schedulers;

import java.util.Optional;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.schedulers.maui.KnownDifferences;
import org.slipway.model.schedulers.maui.Maui;
import org.slipway.model.schedulers.pbspro.PbsPro;
import org.slipway.model.schedulers.slurm.Slurm;
import org.slipway.model.schedulers.textbook.Textbook;

/** Settings can be mixed freely, so a scheduler begins as the textbook's, and takes each rule of another that its policy switches on. */
public final class Schedulers {
    private Schedulers() {}

    public static Scheduler of(Scenario scenario) {
        Scheduler scheduler = Textbook.scheduler(scenario.edited().actingPolicy());
        Slurm.addRules(scheduler, scenario);
        Maui.addRules(scheduler, scenario);
        PbsPro.addRules(scheduler, scenario);
        return scheduler;
    }

    /** Where a preset cannot plan as its scheduler does, at any time of a scenario, a clause that says so. */
    public static Optional<String> standIn(Scenario scenario) {
        return scenario.periods().stream()
                .map(Period::snapshot)
                .flatMap(site -> standIn(site).stream())
                .findFirst();
    }

    public static Optional<String> standIn(Snapshot site) {
        return Maui.standIn(site).or(() -> PbsPro.standIn(site));
    }

    /** Where a scheduler's own rules apply but the real one is known to depart from them, a clause that says so. */
    public static Optional<String> knownDifference(Scenario scenario) {
        return scenario.periods().stream()
                .map(Period::snapshot)
                .flatMap(site -> KnownDifferences.of(site).stream())
                .findFirst();
    }
}
