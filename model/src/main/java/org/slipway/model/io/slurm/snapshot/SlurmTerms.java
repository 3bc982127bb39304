package org.slipway.model.io.slurm.snapshot;

import java.util.Set;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Request;
import org.slipway.model.workload.Tenure;
import org.slipway.model.workload.Terms;

/** Reads what a job stipulates, and how firmly a running one holds its nodes. */
final class SlurmTerms {
    private static final Set<String> OFF = Set.of("0", "false");

    private SlurmTerms() {}

    static Terms terms(Fields job, boolean pending) {
        long deadline = pending ? job.time("Deadline") : Times.NONE;
        return new Terms(
                deadline == Times.NONE ? Times.FOREVER : deadline,
                job.text("HetJobId"),
                !OFF.contains(job.text("Requeue")) && !OFF.contains(job.text("BatchFlag")));
    }

    /** {@code scontrol suspend} takes a job's priority away, and the gang scheduler does not. */
    static boolean suspendedByHand(Fields job) {
        return job.text("JobState").equals("SUSPENDED") && job.text("Priority").equals("0");
    }

    /** One that was suspended by hand has given up its cores. */
    static Allocation held(Fields job, Request request, Allocation all) {
        return suspendedByHand(job) ? Tenure.keptOf(all, request) : all;
    }

    static Tenure tenure(Fields job, long now) {
        boolean suspended = job.text("JobState").equals("SUSPENDED") && !suspendedByHand(job);
        // A job that preemption suspended has a PreemptTime too, which stays when it is resumed.
        boolean everSuspended = job.time("SuspendTime") != Times.NONE;
        long sinceStart = now - job.time("StartTime");
        long ran = suspended ? job.read("SecsPreSuspend", SlurmValues::amount, sinceStart) : sinceStart;
        return new Tenure(
                job.time("PreemptEligibleTime"),
                !suspended && !everSuspended && job.time("PreemptTime") != Times.NONE,
                suspended,
                Math.max(0, sinceStart - ran),
                Times.NONE);
    }
}
