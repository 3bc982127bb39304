package org.slipway.model.schedulers;

import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.Scheduler;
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
}
