package org.slipway.model.explain.doctor;

import java.util.List;
import java.util.function.Predicate;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.Words;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.workload.Job;

/** What all the checks of a plan ask about it and its jobs. */
interface Checks {
    Run run();

    Plan plan();

    Words words();

    default String time(long time) {
        return words().time(time, plan().at());
    }

    default Policy policy() {
        return run().snapshot().policy();
    }

    default Job job(int job) {
        return run().tasks().job(job);
    }

    /** Whether an edit can name a job, which it cannot if that is of the continuing load. */
    default boolean listed(int job) {
        return job < run().snapshot().jobs().size();
    }

    default List<Edit> hold(int job) {
        return listed(job) ? List.of(new JobEdit.Hold(job(job).id(), true)) : List.of();
    }

    default List<Partition> partitions(int job) {
        return run().snapshot().partitionsOf(job(job));
    }

    default boolean mayUse(int job, NodeSet nodes) {
        return partitions(job).stream().anyMatch(partition -> partition.nodes().intersects(nodes));
    }

    /** In queue order. */
    default List<Integer> waiting(Predicate<Reason> test) {
        return plan().waiting().stream()
                .filter(entry -> test.test(entry.reason()))
                .map(Plan.Entry::job)
                .toList();
    }
}
