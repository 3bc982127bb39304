package org.slipway.model.cluster;

import org.slipway.model.message.BadInputException;

/**
 * How the jobs of a partition share its nodes.
 *
 * @param jobsPerCore how many of its jobs may hold one core
 * @param forced whether they do so unasked
 * @param leastLoaded whether a job goes to the emptiest nodes, and not the fullest
 * @param oneUser whether a node serves one user at a time
 * @param maxCores the most that its jobs together may hold of a node
 */
public record Sharing(int jobsPerCore, boolean forced, boolean leastLoaded, boolean oneUser, int maxCores) {
    public static final Sharing PLAIN = new Sharing(1, false, false, false, Integer.MAX_VALUE);

    public Sharing {
        if (jobsPerCore < 1 || maxCores < 1) {
            throw new BadInputException("a partition needs at least one job to a core, and one core of a node");
        }
    }
}
