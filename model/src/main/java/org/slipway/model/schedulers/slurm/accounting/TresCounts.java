package org.slipway.model.schedulers.slurm.accounting;

import org.slipway.model.cluster.Tres;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.workload.Job;

/** How much of a resource Slurm puts down to a job, which is not always what the job keeps from others. */
final class TresCounts {
    private TresCounts() {}

    /** As it was submitted. */
    static long requested(Tres tres, Job job) {
        Resource kind = tres.kind();
        return kind != null
                ? job.request().total(kind)
                : tres.equals(Tres.NODES)
                        ? job.request().minNodes()
                        : tres.among(job.gates().licences());
    }

    /** As it runs. A job on whole nodes has all their cores and devices, but only the memory that it asked for. */
    static long held(Tres tres, Job job, Booking booking, boolean whole) {
        Resource kind = tres.kind();
        if (kind == null) {
            return tres.equals(Tres.NODES) ? booking.allocation().nodes().size() : requested(tres, job);
        }
        return whole && kind == Resource.MEMORY && requested(tres, job) > 0
                ? asked(kind, job, booking)
                : booking.total(kind);
    }

    /**
     * As it is tested against the limits. A device counts only if the job names it, so one that asks for any GPU passes a
     * limit on a type. The other devices of whole nodes count only once the job is about to start.
     */
    static long tested(Tres tres, Job job, Booking booking, boolean whole, boolean later) {
        Resource kind = tres.kind();
        if (kind == null || !tres.isDevice() || (whole && !later)) {
            return held(tres, job, booking, whole);
        }
        return whole ? asked(kind, job, booking) : requested(tres, job) == 0 ? 0 : booking.total(kind);
    }

    private static long asked(Resource kind, Job job, Booking booking) {
        NodeNeed need = job.request().need();
        long byNodes = need.perNode().get(kind) * booking.allocation().nodes().size();
        return Math.max(
                job.request().total(kind), Math.max(byNodes, need.perCore().get(kind) * booking.total(Resource.CORES)));
    }
}
