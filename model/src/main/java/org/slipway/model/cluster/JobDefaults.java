package org.slipway.model.cluster;

/**
 * What a partition gives a new job that does not ask, and the most memory that it lets one ask for. Each is 0 where
 * there is none; memory is in megabytes.
 */
public record JobDefaults(
        long limit,
        long memoryPerCore,
        long memoryPerNode,
        long mostMemoryPerCore,
        long mostMemoryPerNode,
        int coresPerGpu,
        long memoryPerGpu) {
    public static final JobDefaults NONE = new JobDefaults(0, 0, 0, 0, 0, 0, 0);
}
