package org.slipway.model.io.evidence;

import java.util.stream.IntStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/**
 * One stay of a job in the queue and on the machine, as a history records it. Its run time is known only if it ran to an end.
 *
 * @param waited or -1 if it did not start, or that is not known
 * @param hosts the list of those that it ran on, or empty
 * @param charge what it added to its owner's usage each second
 */
public record Stay(Job job, long waited, String hosts, long charge) {
    public boolean started() {
        return waited >= 0;
    }

    public boolean finished() {
        return job.runTime() != Times.NONE;
    }

    public long start() {
        return job.submit() + waited;
    }

    /** When it ended or was cancelled; {@link Times#FOREVER} if the history ends first. */
    public long end() {
        return finished() ? start() + job.runTime() : job.cancelledAt();
    }

    public Stay of(Job changed) {
        return new Stay(changed, waited, hosts, charge);
    }

    /** Empty unless the cluster has them all. */
    public NodeSet nodes(Cluster cluster) {
        int[] found = HostList.expand(hosts).stream().mapToInt(cluster::find).toArray();
        return IntStream.of(found).anyMatch(node -> node < 0) ? NodeSet.EMPTY : NodeSet.of(IntStream.of(found));
    }
}
