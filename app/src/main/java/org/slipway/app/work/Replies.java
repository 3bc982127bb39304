package org.slipway.app.work;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Reply;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Alternatives;
import org.slipway.model.study.Forecast;
import org.slipway.views.workspace.Result;

/** Makes the replies for one job as its run grows, and keeps the parts that the run does not change. It belongs to one thread. */
final class Replies {
    private record Subject(Scenario scenario, long at, int job) {}

    private @Nullable Subject subject;
    private @Nullable JobStatus status;
    private @Nullable List<String> alternatives;

    /** Other requests are tried only for a {@code thorough} one. */
    Reply of(Input input, Result result, int task, Optional<Forecast> forecast, boolean thorough) {
        Run run = result.moment().run();
        Plan plan = result.moment().plan();
        Subject wanted = new Subject(result.scenario(), plan.at(), run.tasks().jobOf(task));
        if (status == null || !wanted.equals(subject)) {
            status = JobStatus.of(input, run, plan, wanted.job());
            subject = wanted;
            alternatives = null;
        }
        if (thorough && alternatives == null) {
            alternatives = Alternatives.of(run, plan, wanted.job());
        }
        return Reply.of(
                input,
                run,
                plan,
                status,
                task,
                new Reply.Extras(forecast, alternatives == null ? List.of() : alternatives));
    }
}
