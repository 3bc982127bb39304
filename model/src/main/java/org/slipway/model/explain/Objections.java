package org.slipway.model.explain;

import java.lang.ref.WeakReference;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;

/**
 * Holds the verdict on each waiting job against the reason that its real scheduler gave. The verdict stands, and where
 * the two cannot both be right the job is marked.
 */
final class Objections {
    /** One that is {@code lasting} moves the jobs behind too, and is not explained by the scheduler's having had no pass yet. */
    record Objection(String text, boolean lasting) {}

    /** The jobs that are objected to in an input as it was captured. */
    private record Original(WeakReference<Observations> seen, Map<String, Objection> byJob) {}

    private static final Set<Reason> OUT_OF_LINE = EnumSet.of(
            Reason.NEVER_FITS, Reason.PARTITION_LIMIT, Reason.PARTITION_DOWN, Reason.HELD, Reason.DEPENDENCY);

    /** The window asks after each edit and at each instant, and the answer takes a pass. */
    private static final AtomicReference<@Nullable Original> LAST = new AtomicReference<>();

    private Objections() {}

    /** An edit, or time, can rightly change a verdict. So an objection counts only if the capture itself has it too. */
    static Map<String, Objection> of(Input input, Run run, Plan plan) {
        Observations seen = input.observations();
        Map<String, Objection> found = against(seen, run, plan);
        if (run.scenario().edits().isEmpty() && plan.at() == run.begin()) {
            LAST.set(new Original(new WeakReference<>(seen), Map.copyOf(found)));
        } else if (!found.isEmpty()) {
            Map<String, Objection> original = original(input);
            found.keySet().retainAll(original.keySet());
        }
        return found;
    }

    @SuppressWarnings("ReferenceEquality")
    private static Map<String, Objection> original(Input input) {
        Original last = LAST.get();
        if (last != null && last.seen().get() == input.observations()) {
            return last.byJob();
        }
        Run run = new Simulator(Scenario.of(input.snapshot())).run();
        return of(input, run, run.planAt(run.begin()));
    }

    private static Map<String, Objection> against(Observations seen, Run run, Plan plan) {
        Map<String, Objection> found = new HashMap<>();
        Map<String, StatedReason> kinds = new HashMap<>();
        for (Plan.Entry entry : seen.reasons().isEmpty() ? List.<Plan.Entry>of() : plan.waiting()) {
            String id = run.tasks().job(entry.job()).id();
            String code = seen.reasons().getOrDefault(id, "");
            StatedReason stated = kinds.computeIfAbsent(code, StatedReason::of);
            // Slurm leaves an old reason on a job that it has since promised nodes to.
            boolean promised =
                    seen.estimates().containsKey(id) && seen.plannedNodes().containsKey(id);
            objection(entry.reason(), promised && stated == StatedReason.BARRIER ? StatedReason.TURN : stated, code)
                    .ifPresent(one -> found.put(id, one));
        }
        return found;
    }

    private static Optional<Objection> objection(Reason verdict, StatedReason stated, String code) {
        boolean starts = verdict == Reason.STARTS || verdict == Reason.BACKFILLS;
        boolean barred = stated == StatedReason.BARRIER;
        if ((starts && stated != StatedReason.NONE) || (barred && verdict.wantsNodes())) {
            return Optional.of(new Objection(
                    "Whatever makes the scheduler keep the job waiting, with the reason " + code,
                    barred && (starts || verdict == Reason.PROMISED)));
        }
        return stated == StatedReason.NODES && OUT_OF_LINE.contains(verdict)
                ? Optional.of(new Objection(
                        "Whatever lets the scheduler keep the job in line, with the reason " + code, true))
                : Optional.empty();
    }
}
