package org.slipway.model.scenario;

import java.util.List;
import java.util.function.UnaryOperator;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** A change to one job, or to all the records of an array. */
public sealed interface JobEdit extends Edit {
    String job();

    /** Holds or releases a job that has not started, or all such tasks of an array. */
    record Hold(String job, boolean held) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeWaiting(snapshot, job, one -> one.withGates(one.gates().withHeld(held)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return (held ? "Hold job " : "Release job ") + job;
        }
    }

    /** Changes a job's time limit. */
    record SetLimit(String job, long limit) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(snapshot, job, one -> one.withLimit(limit));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Limit job " + job + " to " + Durations.brief(limit);
        }
    }

    /** Changes the memory that a job has on each node. For a running job, it is as if it had asked for that. */
    record SetMemory(String job, long memoryMb) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(snapshot, job, one -> one.withMemory(memoryMb));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Give job " + job + " " + Memory.brief(memoryMb) + " a node";
        }
    }

    /** Changes the features that a job asks for. */
    record SetConstraint(String job, Constraint constraint) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(
                    snapshot, job, one -> one.withRequest(one.request().with(constraint)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Constrain job " + job + " to " + (constraint.isEmpty() ? "any node" : constraint);
        }
    }

    /** Starts a waiting job by hand, as {@code qrun} does: at once if there is really room, and else before any other. */
    record Force(String job) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Snapshot released = new Hold(job, false).apply(snapshot, base);
            return changeJobs(released, job, one -> one.withGates(one.gates().byHand()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Start job " + job + " by hand";
        }
    }

    /** Fixes a waiting job's priority, so that neither time nor a weight changes it. */
    record SetPriority(String job, long priority) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeWaiting(new Hold(job, false).apply(snapshot, base), job, one -> one.withPriority(priority));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Give job " + job + " priority " + priority;
        }
    }

    /** Gives a waiting job another size. Of the nodes and the cores, one may be 0, and then follows the other. */
    record Resize(String job, int nodes, int cores) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeWaiting(
                    snapshot, job, one -> one.withRequest(one.request().resized(nodes, cores)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Resize job " + job + " to " + (nodes == 0 ? "" : nodes + (nodes == 1 ? " node" : " nodes"))
                    + (nodes > 0 && cores > 0 ? ", " : "") + (cores == 0 ? "" : Resource.CORES.describe(cores));
        }
    }

    /** Moves a waiting job to other partitions. */
    record Move(String job, List<String> partitions) implements JobEdit {
        public Move {
            partitions = List.copyOf(partitions);
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            partitions.forEach(snapshot.cluster()::partitionNamed);
            return changeWaiting(snapshot, job, one -> one.withPartitions(partitions));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Move job " + job + " to " + String.join(",", partitions);
        }
    }

    /** Gives a waiting job another QOS. */
    record SetQos(String job, String qos) implements JobEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            snapshot.qosNamed(qos);
            return changeWaiting(snapshot, job, this::change);
        }

        Job change(Job one) {
            Owner owner = one.owner();
            return one.renamed(one.name(), new Owner(owner.user(), owner.account(), qos, owner.group()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Move job " + job + " to QOS " + qos;
        }
    }

    private static Snapshot changeWaiting(Snapshot snapshot, String id, UnaryOperator<Job> change) {
        Snapshot changed = changeJobs(snapshot, id, one -> one.running() == null ? change.apply(one) : one);
        if (snapshot.jobs().stream().noneMatch(one -> one.running() == null && one.answersTo(id))) {
            throw new BadInputException("job " + id + " is already running");
        }
        return changed;
    }

    private static Snapshot changeJobs(Snapshot snapshot, String id, UnaryOperator<Job> change) {
        if (snapshot.jobs().stream().noneMatch(job -> job.answersTo(id))) {
            throw new BadInputException("there is no job " + id
                    + (id.contains("_") ? " with a record of its own; name the whole array" : ""));
        }
        return snapshot.withJobs(snapshot.jobs().stream()
                .map(job -> job.answersTo(id) ? change.apply(job) : job)
                .toList());
    }
}
