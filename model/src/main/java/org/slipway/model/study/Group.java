package org.slipway.model.study;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Job;

/** The jobs of one partition, QOS, account, size or resource. */
public record Group(Grouping by, String name) {
    /** What stands for a name that the input does not give. */
    static final String UNKNOWN = "unknown";

    public String title() {
        return by.title(name);
    }

    /** Every metric of every group that has a job in a run. Draining is counted for partitions, which have nodes. */
    static Map<Group, Metrics> measured(Run run, long until) {
        Map<Group, Metrics> all = new LinkedHashMap<>();
        for (Grouping by : Grouping.values()) {
            tasksByName(run, by).forEach((name, tasks) -> {
                NodeSet nodes = run.snapshot()
                        .cluster()
                        .partition(name)
                        .filter(any -> by == Grouping.PARTITION)
                        .map(Partition::nodes)
                        .orElse(NodeSet.EMPTY);
                all.put(
                        new Group(by, name.isEmpty() ? UNKNOWN : name),
                        Metrics.of(run, until, tasks.build().toArray(), nodes));
            });
        }
        return Collections.unmodifiableMap(all);
    }

    /** The tasks of a run, under the name that a grouping gives each. That is empty where it is not known. */
    static Map<String, IntStream.Builder> tasksByName(Run run, Grouping by) {
        Map<String, IntStream.Builder> members = new TreeMap<>();
        List<Job> jobs = run.tasks().jobs();
        for (int job = 0; job < jobs.size(); job++) {
            int first = run.tasks().first(job);
            IntStream.range(first, first + jobs.get(job).taskCount())
                    .forEach(
                            members.computeIfAbsent(by.of(run.snapshot(), jobs.get(job)), name -> IntStream.builder()));
        }
        return members;
    }
}
