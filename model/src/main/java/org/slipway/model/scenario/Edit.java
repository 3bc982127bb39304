package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Memory;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Preset;
import org.slipway.model.policy.Setting;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;

/** One what-if step. It names jobs and nodes as the scheduler does, and has no syntax of its own. */
public sealed interface Edit {
    /**
     * Applies this edit on top of earlier ones.
     *
     * @param base the snapshot before any edit
     * @throws IllegalArgumentException if it names something that is not there
     */
    Snapshot apply(Snapshot snapshot, Snapshot base);

    /** A few words for a list of edits. */
    String describe(TimeBase timeBase);

    /** Takes a preset's values or, for the snapshot's own preset, goes back to the site's values. */
    record UsePreset(Preset preset) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withPolicy(snapshot.policy()
                    .planningLike(base.policy().preset() == preset ? base.policy() : Policy.of(preset)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Preset " + preset.key();
        }
    }

    /** Gives one setting a value. */
    record Change(Setting.Value<?> value) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withPolicy(snapshot.policy().with(value));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return value.setting().label() + ": " + value.text();
        }
    }

    /** Holds or releases a job that has not started, or all such tasks of an array. */
    record Hold(String job, boolean held) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Snapshot changed = changeJobs(
                    snapshot,
                    job,
                    found -> found.running() == null
                            ? found.withGates(found.gates().withHeld(held))
                            : found);
            if (snapshot.jobs().stream().noneMatch(found -> found.running() == null && found.answersTo(job))) {
                throw new IllegalArgumentException("job " + job + " is already running");
            }
            return changed;
        }

        @Override
        public String describe(TimeBase timeBase) {
            return (held ? "Hold job " : "Release job ") + job;
        }
    }

    /** Changes a job's time limit. */
    record SetLimit(String job, long limit) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(snapshot, job, found -> found.withLimit(limit));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Limit job " + job + " to " + Durations.brief(limit);
        }
    }

    /** Changes the memory that a job has on each node. For a running job, it is as if it had asked for that. */
    record SetMemory(String job, long memoryMb) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(snapshot, job, found -> found.withMemory(memoryMb));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Give job " + job + " " + Memory.brief(memoryMb) + " a node";
        }
    }

    /** Drains the nodes of a host list, or returns them to service. */
    record Drain(String nodes, boolean drained) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster cluster = snapshot.cluster();
            return snapshot.withCluster(cluster.withNodes(
                    someNodes(cluster, nodes),
                    node -> drained
                            ? node.withState(Node.State.DRAINED, "what-if")
                            : node.withState(Node.State.UP, "")));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return (drained ? "Drain " : "Resume ") + nodes;
        }
    }

    /** Adds an advance reservation. Jobs that are already running on its nodes are left to finish. */
    record Reserve(String name, long start, long end, String nodes, boolean maintenance) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (snapshot.reservations().stream().anyMatch(other -> other.name().equals(name))) {
                throw new IllegalArgumentException("there is already a reservation named " + name);
            }
            if (end <= snapshot.now()) {
                throw new IllegalArgumentException("reservation " + name + " would be over before the snapshot's time, "
                        + snapshot.timeBase().format(snapshot.now()));
            }
            List<AdvanceReservation> reservations = new ArrayList<>(snapshot.reservations());
            reservations.add(
                    new AdvanceReservation(name, start, end, someNodes(snapshot.cluster(), nodes), maintenance));
            return snapshot.withReservations(reservations);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Reserve " + nodes + " from " + timeBase.brief(start) + " for " + Durations.brief(end - start);
        }
    }

    /** Starts a waiting job by hand, as {@code qrun} does: at once if there is really room, and else before any other. */
    record Force(String job) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(
                    new Hold(job, false).apply(snapshot, base),
                    job,
                    found -> found.withGates(found.gates().byHand()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Start job " + job + " by hand";
        }
    }

    /** Switches a fault on, in place of any of its kind that is about the same job. */
    record Inject(Fault fault) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (fault instanceof Fault.OverlookedBlocks && snapshot.cluster().torus() == null) {
                throw new IllegalArgumentException("only a Blue Gene has small blocks to overlook");
            }
            return snapshot.withFaults(Stream.concat(
                            snapshot.faults().stream()
                                    .filter(other -> fault.job().isEmpty()
                                            ? other.kind() != fault.kind()
                                            : !other.job().equals(fault.job())),
                            Stream.of(fault))
                    .toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Fault on: " + Fault.Kind.NAMES.format(fault.kind())
                    + (fault.job().isEmpty() ? "" : ", job " + fault.job());
        }
    }

    /** Switches off the faults of a kind: those about one job, or all if that is empty. */
    record Repair(Fault.Kind kind, String job) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return snapshot.withFaults(snapshot.faults().stream()
                    .filter(fault -> fault.kind() != kind || !(job.isEmpty() || job.equals(fault.job())))
                    .toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Fault off: " + Fault.Kind.NAMES.format(kind) + (job.isEmpty() ? "" : ", job " + job);
        }
    }

    /** Changes the features that a job asks for. */
    record SetConstraint(String job, Constraint constraint) implements Edit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            return changeJobs(
                    snapshot, job, found -> found.withRequest(found.request().with(constraint)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Constrain job " + job + " to " + (constraint.isEmpty() ? "any node" : constraint);
        }
    }

    private static NodeSet someNodes(Cluster cluster, String hostList) {
        NodeSet nodes = cluster.named(hostList);
        if (nodes.isEmpty()) {
            throw new IllegalArgumentException("name at least one node, or ALL");
        }
        return nodes;
    }

    private static Snapshot changeJobs(Snapshot snapshot, String id, UnaryOperator<Job> change) {
        if (snapshot.jobs().stream().noneMatch(job -> job.answersTo(id))) {
            throw new IllegalArgumentException("there is no job " + id
                    + (id.contains("_") ? " with a record of its own; name the whole array" : ""));
        }
        return snapshot.withJobs(snapshot.jobs().stream()
                .map(job -> job.answersTo(id) ? change.apply(job) : job)
                .toList());
    }
}
