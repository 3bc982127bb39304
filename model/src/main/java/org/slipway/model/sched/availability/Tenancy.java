package org.slipway.model.sched.availability;

import java.util.Collections;
import java.util.Set;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/**
 * With whom a job shares its nodes.
 *
 * @param ownUser whether they serve no other user meanwhile
 * @param label they serve only jobs with the same
 * @param sharesCores whether other jobs of its partition may hold its cores too
 * @param licences the names of those that it needs
 * @param lends the cores that it holds but would give up, to a job that fits nowhere else
 */
public record Tenancy(
        boolean exclusive,
        String partition,
        String user,
        boolean ownUser,
        String label,
        boolean sharesCores,
        Set<String> licences,
        Allocation lends) {
    public static final Tenancy SHARED = new Tenancy(false, "", "", false, "", false, Set.of(), Allocation.NONE);
    public static final Tenancy WHOLE = new Tenancy(true, "", "", false, "", false, Set.of(), Allocation.NONE);

    public static Tenancy of(Job job, Partition partition) {
        Company company = job.request().company();
        return new Tenancy(
                job.request().need().exclusive(),
                partition.name(),
                job.owner().user(),
                company.ownUser() || partition.sharing().oneUser(),
                company.label(),
                sharesCores(job.request(), partition),
                job.gates().licences().keySet(),
                Allocation.NONE);
    }

    public static Tenancy lending(Allocation cores) {
        return new Tenancy(false, "", "", false, "", false, Set.of(), cores);
    }

    /** Of a job that keeps nobody away. */
    public static Tenancy plain(Request request) {
        return request.need().exclusive() ? WHOLE : SHARED;
    }

    public static boolean sharesCores(Request request, Partition partition) {
        Sharing sharing = partition.sharing();
        return sharing.jobsPerCore() > 1
                && !request.need().exclusive()
                && (sharing.forced() || request.company().sharesCores());
    }

    public boolean sharesLicence(Tenancy other) {
        return !licences.isEmpty() && !Collections.disjoint(licences, other.licences);
    }

    /** Whether it keeps any other job off its nodes. */
    public boolean restricts() {
        return ownUser || !label.isEmpty();
    }

    /** Whether the two cannot be on one node at once, whatever room it has. */
    public boolean excludes(Tenancy other) {
        return ((ownUser || other.ownUser) && !user.equals(other.user)) || !label.equals(other.label);
    }
}
