package org.slipway.model.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Job;

/**
 * The jobs whose place in a plan may be wrong for something that is not modelled: those that use it, and those that
 * compete for nodes with one of them that is ahead, or that wait for one. A job whose scheduler gives a reason that
 * contradicts the plan is taken to use some such thing.
 */
public final class Marks {
    /** The job that uses something not modelled, and the nodes on which the plan is in doubt for it. */
    private record Doubt(String job, boolean running, NodeSet nodes) {}

    private final Observations seen;
    private final Map<String, Objections.Objection> objections;
    private final Map<String, String> inherited = new HashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private NodeSet doubtful = NodeSet.EMPTY;

    private Marks(Observations seen, Map<String, Objections.Objection> objections) {
        this.objections = objections;
        this.seen = seen;
    }

    public static Marks of(Input input, Run run, Plan plan) {
        return of(input, run, plan, Objections.of(input, run, plan));
    }

    /** For a comparison with the scheduler, in which a disagreement must not be its own excuse. */
    static Marks withoutObjections(Input input, Run run, Plan plan) {
        return of(input, run, plan, Map.of());
    }

    private static Marks of(Input input, Run run, Plan plan, Map<String, Objections.Objection> objections) {
        Marks marks = new Marks(input.observations(), objections);
        if (!input.observations().notModelled().isEmpty() || !objections.isEmpty()) {
            marks.spread(run, plan);
            marks.passToDependents(run, plan);
        }
        return marks;
    }

    /** As a phrase; empty if the job has no mark. */
    public String of(String job) {
        return withObjection(inherited.getOrDefault(job, seen.notModelled(job)), job);
    }

    /** Whether a list of jobs should flag this one: it is given a start that may be wrong, or its scheduler objects. */
    public boolean doubts(Plan.Entry entry, String job) {
        return objections.containsKey(job)
                || (entry.start() != Times.NONE && (uses(job) || inherited.containsKey(job)));
    }

    private String withObjection(String remarks, String job) {
        Objections.Objection objection = objections.get(job);
        return objection == null ? remarks : objection.text() + (remarks.isEmpty() ? "" : "; " + remarks);
    }

    private boolean uses(String job) {
        Objections.Objection objection = objections.get(job);
        return seen.notModelled().containsKey(job) || (objection != null && objection.lasting());
    }

    private void spread(Run run, Plan plan) {
        for (Plan.Slot slot : plan.running()) {
            String id = run.tasks().job(slot.job()).id();
            if (uses(id)) {
                widen(new Doubt(id, true, slot.nodes()));
            }
        }
        UsableNodes usable = new UsableNodes(run.snapshot());
        for (Plan.Entry entry : plan.waiting()) {
            Job job = run.tasks().job(entry.job());
            NodeSet nodes = usable.of(job);
            if (uses(job.id()) && competes(entry.reason())) {
                widen(new Doubt(job.id(), false, nodes));
            } else if (!uses(job.id()) && uses(Observations.ANY_JOB)) {
                inherited.put(job.id(), seen.notModelled(Observations.ANY_JOB));
            } else if (!uses(job.id()) && waitsForNodes(entry) && nodes.intersects(doubtful)) {
                Doubt first = doubts.stream()
                        .filter(doubt -> doubt.nodes().intersects(nodes))
                        .findFirst()
                        .orElseThrow();
                String where = first.running() ? ", which runs" : " ahead of it";
                inherited.put(
                        job.id(),
                        withObjection(seen.notModelled(first.job()), first.job()) + ", in job " + first.job() + where);
                widen(new Doubt(first.job(), first.running(), nodes));
            }
        }
    }

    /** A job that Slipway leaves out for a limit or for its size may be one that the real scheduler plans. */
    private static boolean competes(Reason reason) {
        return reason != Reason.HELD && reason != Reason.DEPENDENCY && reason != Reason.BEGIN_TIME;
    }

    private static boolean waitsForNodes(Plan.Entry entry) {
        return entry.reason().wantsNodes() || entry.start() != Times.NONE;
    }

    private void widen(Doubt doubt) {
        if (!doubt.nodes().minus(doubtful).isEmpty()) {
            doubts.add(doubt);
            doubtful = doubtful.union(doubt.nodes());
        }
    }

    /** In the order of the jobs, in which one comes after those that it depends on. */
    private void passToDependents(Run run, Plan plan) {
        Set<String> marked = new HashSet<>();
        for (int index :
                plan.waiting().stream().mapToInt(Plan.Entry::job).sorted().toArray()) {
            Job job = run.tasks().job(index);
            Optional<String> awaited = job.gates().dependency().conditions().stream()
                    .map(Dependency.Condition::job)
                    .filter(marked::contains)
                    .findFirst();
            if (of(job.id()).isEmpty() && awaited.isPresent()) {
                inherited.put(job.id(), "What moves job " + awaited.get() + ", on which it depends");
            }
            if (!of(job.id()).isEmpty()) {
                marked.addAll(job.names());
            }
        }
    }
}
