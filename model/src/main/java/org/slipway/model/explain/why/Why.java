package org.slipway.model.explain.why;

import java.util.List;
import java.util.Optional;
import org.slipway.model.explain.Words;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.EventLoop;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.fault.TestCost;
import org.slipway.model.time.Times;

/**
 * Why a job waits, in words, with the evidence.
 *
 * @param start the one that the plan shows, or {@link Times#NONE}
 * @param code the reason that Slurm would show, or the beginning of the comment of PBS
 * @param outcome its promise, or why it has none; empty where the sentence says all
 * @param hint the shorter limit with which it would start now, or empty
 * @param testCost what testing it costs a Slurm whose tests are slow, or empty
 */
public record Why(
        PendingDiagnosis diagnosis,
        long start,
        String code,
        String sentence,
        String outcome,
        List<Stage> funnel,
        int nodesNeeded,
        List<Obstacle> obstacles,
        String hint,
        String testCost,
        QueuePlace place) {
    /** The nodes that pass a test and all those before it. */
    public record Stage(String test, int nodes) {}

    /**
     * Something that the job waits for.
     *
     * @param job or -1
     * @param task of that job, or -1 for the job as a whole
     * @param reservation its name, or empty
     */
    public record Obstacle(String text, int job, int task, String reservation) {
        public Obstacle(String text, int job, String reservation) {
            this(text, job, -1, reservation);
        }
    }

    /** Empty if the job is not left waiting by the pass at that time. */
    public static Optional<Why> of(Run run, Plan plan, int job) {
        if (plan.entry(job).isEmpty()) {
            return Optional.empty();
        }
        EventLoop loop = run.replay(plan.at());
        Optional<TestCost> cost = plan.entry(job).flatMap(entry -> run.testCost(plan, entry));
        return QueuePlace.of(loop.state(), plan, job)
                .flatMap(place -> JobTurnListener.run(loop, job)
                        .map(diagnosis -> new Explainer(new Words(run), plan, diagnosis).why(cost, place)));
    }
}
