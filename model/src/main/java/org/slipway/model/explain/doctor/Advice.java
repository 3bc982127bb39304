package org.slipway.model.explain.doctor;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.schedulers.maui.NodeFormula;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;

/** What to do about a fault, whether a snapshot or a log shows it, and the other long pieces of advice. */
final class Advice {
    static final String RELOAD =
            "Restart the scheduler so that it reloads its allocations, and start jobs with runjob, since qrun goes behind its back. See sample:full-node.";
    static final String ELSEWHERE =
            "Get the jobs onto other nodes. That only hides the miscount, so restart the scheduler too. See sample:full-node.";
    static final String HOST_LISTS =
            "Compare it with 'qstat -f'. Where Moab misreads Torque's condensed host lists, switch those off, restart it and release what is left over. See sample:condensed-host-list.";
    static final String HOLD =
            "Hold the job, so that the others run. Slurm sees busy small blocks from 2.3.4, and goes on after a failed start from 14.03.4. See sample:phantom-block.";
    static final String NODE_STATE =
            "Repair the node's state. Maui 3.3.1 has the delay compiled in, and ignores NODEDOWNSTATEDELAYTIME in maui.cfg. See sample:slipping-reservation.";
    static final String UPGRADE =
            "From 2.2.3, Slurm passes over the jobs on nodes that are no candidates. See sample:slow-constraint.";
    static final String COUNT =
            "A count on the feature saves one of the two tests, and means the same only for a job on one node. "
                    + UPGRADE;
    static final String DEFAULT_MEMORY =
            "Set DefMemPerGPU or DefMemPerCPU to a node's memory over its GPUs or cores. The edit gives these jobs that share.";
    static final String ASK_FIRST = "Leave the jobs as they are until the scheduler's own reason bears this out.";
    static final String CORES_FOR_GPUS =
            "Keep cores for the GPUs with RestrictedCoresPerGPU, or with MaxCPUsPerNode on a partition for jobs without GPUs. No edit takes cores from a running job.";
    static final String DEFAULT_CHUNK =
            "Set default_chunk.mem to a vnode's memory over its GPUs, or cap a chunk's memory in a queuejob hook. The edit gives these jobs that share.";
    static final String QUEUE_FOR_GPUS =
            "Keep other jobs off those vnodes: put 'ngpus LOW' first in node_sort_key, or give the vnodes to a queue for jobs with GPUs. No edit takes cores from a running job.";
    static final String RECAPTURE =
            "The fuller source is followed. Capture all at one moment with 'slipway capture'; if they still differ, the scheduler may not have read its configuration again.";

    private Advice() {}

    /** Where the node formula favours busy nodes, the opposite; otherwise a start by hand. */
    static List<Edit> elsewhere(Snapshot snapshot, List<String> jobs) {
        Policy policy = snapshot.policy();
        Map<NodeFormula.Term, Double> weights =
                new EnumMap<>(policy.get(MauiSettings.FORMULA).weights());
        double busy = weights.getOrDefault(NodeFormula.Term.JOBCOUNT, 0.0);
        if (!MauiSettings.FORMULA.applies().test(policy) || busy <= 0) {
            return jobs.stream().<Edit>map(JobEdit.Force::new).toList();
        }
        weights.put(NodeFormula.Term.JOBCOUNT, -busy);
        List<Edit> edits = new ArrayList<>();
        edits.add(new PolicyEdit.Change(MauiSettings.FORMULA.is(new NodeFormula(weights))));
        jobs.forEach(job -> edits.add(new JobEdit.Hold(job, false)));
        return edits;
    }

    /** Empty unless the job wants one feature on one node. */
    static List<Edit> counted(Job job) {
        String features = job.request().constraint().toString();
        return job.request().maxNodes() == 1 && features.matches("[\\w.-]+")
                ? List.of(new JobEdit.SetConstraint(job.id(), Constraint.parse(features + "*1")))
                : List.of();
    }
}
