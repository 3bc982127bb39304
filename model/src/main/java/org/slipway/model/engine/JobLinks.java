package org.slipway.model.engine;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Job;

/** Which jobs belong together: the records of one array, and those that a dependency names. */
final class JobLinks {
    private record Namesake(String user, String name) {}

    private final List<Job> jobs;
    private final Map<String, List<Integer>> byId = new HashMap<>();
    private final Map<Namesake, List<Integer>> byName = new HashMap<>();
    private final boolean anyWaitsForStart;

    JobLinks(List<Job> jobs) {
        this.jobs = jobs;
        Set<Dependency.Kind> kinds = EnumSet.noneOf(Dependency.Kind.class);
        boolean throttles = false;
        for (Job job : jobs) {
            job.gates().dependency().conditions().forEach(condition -> kinds.add(condition.kind()));
            throttles |= job.array() != null && job.array().throttle() > 0;
        }
        anyWaitsForStart = kinds.contains(Dependency.Kind.STARTED);
        for (int i = 0; (throttles || !kinds.isEmpty()) && i < jobs.size(); i++) {
            for (String id : Set.copyOf(jobs.get(i).names())) {
                byId.computeIfAbsent(id, key -> new ArrayList<>()).add(i);
            }
            if (kinds.contains(Dependency.Kind.SINGLETON)) {
                byName.computeIfAbsent(namesake(i), key -> new ArrayList<>()).add(i);
            }
        }
    }

    private Namesake namesake(int job) {
        return new Namesake(jobs.get(job).owner().user(), jobs.get(job).name());
    }

    /** The records that a job's or an array's id stands for. */
    List<Integer> named(String id) {
        return byId.getOrDefault(id, List.of());
    }

    /** The jobs with the same user and name, this one included. */
    List<Integer> namesakes(int job) {
        return byName.getOrDefault(namesake(job), List.of());
    }

    /** Whether one job's start can make another eligible. */
    boolean anyWaitsForStart() {
        return anyWaitsForStart;
    }
}
