package org.slipway.model.lesson;

import java.util.List;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

/** The same jobs under two policies, to be watched on one clock. */
public record Race(List<Run> runs) {
    /** How one of them stands at a time, with the seconds that all jobs have waited up to then. */
    public record Standing(Run run, Plan plan, int waiting, int done, long waited) {}

    public static Race of(List<Scenario> scenarios, Trials trials) {
        return new Race(trials.map(scenarios, Trials::finish));
    }

    public long end() {
        return runs.stream().mapToLong(Run::end).max().orElseThrow();
    }

    public List<Standing> at(long time) {
        return runs.stream().map(run -> standing(run, time)).toList();
    }

    private static Standing standing(Run run, long time) {
        int waiting = 0;
        int done = 0;
        long waited = 0;
        for (int task = 0; task < run.tasks().count(); task++) {
            long submit = Math.max(
                    run.begin(), run.tasks().job(run.tasks().jobOf(task)).submit());
            if (run.start(task) != Times.NONE && submit <= time) {
                waiting += run.start(task) > time ? 1 : 0;
                done += run.end(task) <= time ? 1 : 0;
                waited += Math.max(0, Math.min(time, run.start(task)) - submit);
            }
        }
        return new Standing(run, run.planAt(time), waiting, done, waited);
    }
}
