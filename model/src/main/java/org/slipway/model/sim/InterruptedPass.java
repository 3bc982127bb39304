package org.slipway.model.sim;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.sched.Pass;
import org.slipway.model.sched.PassListener;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.RunningTask;
import org.slipway.model.time.Times;

/** A run's first pass, part way through which running jobs end, as they do while a real pass has let go of its locks. The rest of the pass leaves their nodes alone, lest they go to jobs behind those that it has already tested. */
public final class InterruptedPass implements PassListener {
    /** By the id of a running job, that of the waiting job just before whose turn it ends. */
    private final Map<String, String> ends;

    private boolean planning;

    private InterruptedPass(Map<String, String> ends) {
        this.ends = new HashMap<>(ends);
    }

    public static Plan plan(Run run, Map<String, String> ends) {
        return run.exclusively(() -> {
            EventLoop loop = run.replay(run.begin());
            PlanRecorder recorder = new PlanRecorder(loop.state());
            loop.plan(Audience.of(List.of(new InterruptedPass(ends), recorder)));
            return recorder.plan(null);
        });
    }

    @Override
    public void passBegins(boolean plans) {
        planning = plans;
    }

    @Override
    public boolean follows(Pass pass, int place) {
        SchedulerState state = pass.state();
        String next = state.queue().get(place).record.id();
        if (planning && ends.containsValue(next)) {
            for (RunningTask task : state.running()) {
                if (ends.remove(state.setup.tasks.job(task.job()).id(), next)) {
                    state.availability.promise(
                            state.end(task.order()).booking().from(state.now()).until(state.now() + Times.YEAR));
                }
            }
        }
        return true;
    }
}
