package org.slipway.model.report;

import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;

/** What each partition gives to the jobs that are added, under the names of {@code slurm.conf}. */
public final class PartitionDefaults {
    private PartitionDefaults() {}

    /** A line for each partition that has any. */
    public static List<String> describe(Cluster cluster) {
        return cluster.partitions().stream()
                .filter(partition -> !partition.terms().defaults().equals(JobDefaults.NONE))
                .map(partition ->
                        partition.name() + ": " + describe(partition.terms().defaults()))
                .toList();
    }

    private static String describe(JobDefaults defaults) {
        return Stream.of(
                        pair("DefaultTime", defaults.limit(), Durations::exact),
                        pair("DefMemPerCPU", defaults.memoryPerCore(), Memory::exact),
                        pair("DefMemPerNode", defaults.memoryPerNode(), Memory::exact),
                        pair("MaxMemPerCPU", defaults.mostMemoryPerCore(), Memory::exact),
                        pair("MaxMemPerNode", defaults.mostMemoryPerNode(), Memory::exact),
                        pair("DefCpuPerGPU", defaults.coresPerGpu(), Long::toString),
                        pair("DefMemPerGPU", defaults.memoryPerGpu(), Memory::exact))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
    }

    private static Optional<String> pair(String name, long value, LongFunction<String> format) {
        return value == 0 ? Optional.empty() : Optional.of(name + "=" + format.apply(value));
    }
}
