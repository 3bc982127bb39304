package org.slipway.model.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.PartitionTerms;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Job;

/** A change to one partition. */
public sealed interface PartitionEdit extends Edit {
    String partition();

    /** A change of what a partition has, other than its nodes. */
    sealed interface Amendment extends PartitionEdit {
        Partition amend(Partition old);

        @Override
        default Snapshot apply(Snapshot snapshot, Snapshot base) {
            return replace(snapshot, amend(snapshot.cluster().partitionNamed(partition())));
        }
    }

    /** Sets a number. */
    record SetProperty(String partition, PartitionProperty property, long value) implements Amendment {
        @Override
        public Partition amend(Partition old) {
            return property.set(old, value);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", " + property.describe(value);
        }
    }

    /** Sets a list of names. */
    record SetNames(String partition, PartitionList list, List<String> names) implements Amendment {
        public SetNames {
            names = List.copyOf(names);
            if (list == PartitionList.QOS && names.size() > 1) {
                throw new BadInputException("a partition has at most one QOS");
            }
        }

        @Override
        public Partition amend(Partition old) {
            return list.set(old, names);
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", " + list.describe(names);
        }
    }

    /** Says what becomes of its jobs when they are preempted. */
    record SetPreemption(String partition, Yielding.Mode mode) implements Amendment {
        @Override
        public Partition amend(Partition old) {
            Yielding was = old.yielding();
            return old.with(new Yielding(mode, was.grace(), was.byPriority(), was.overrun()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", preemption: " + mode.name().toLowerCase(Locale.ROOT);
        }
    }

    /** Sets what its jobs are charged for each resource. */
    record SetBilling(String partition, TresWeights weights) implements Amendment {
        @Override
        public Partition amend(Partition old) {
            PartitionTerms was = old.terms();
            return old.with(new PartitionTerms(was.admission(), was.defaults(), weights, was.rules()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", billing: " + (weights.isEmpty() ? "by cores" : weights);
        }
    }

    /** Gives it other nodes. Its running jobs are left to finish. */
    record SetNodes(String partition, String nodes) implements PartitionEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster cluster = snapshot.cluster();
            return replace(snapshot, cluster.partitionNamed(partition).on(cluster.someNamed(nodes)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", nodes: " + nodes;
        }
    }

    /** Makes a partition with no limits, and with the rules that the whole site has for new jobs. */
    record Create(String partition, String nodes) implements PartitionEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Cluster cluster = snapshot.cluster();
            if (!partition.matches("[^\\s,#=\"\\\\]+") || partition.equalsIgnoreCase("DEFAULT")) {
                throw new BadInputException("'" + partition + "' cannot be the name of a partition");
            }
            if (cluster.partition(partition).isPresent()) {
                throw new BadInputException("there is already a partition " + partition);
            }
            JobRules site = cluster.partitions().get(0).terms().rules();
            JobRules rules = new JobRules(
                    false, site.oneTaskPerCore(), site.bindsGpus(), site.requeues(), site.switchWait(), site.labels());
            Partition made = Partition.plain(partition, cluster.someNamed(nodes))
                    .with(new PartitionTerms(Admission.OPEN, JobDefaults.NONE, TresWeights.NONE, rules));
            return having(snapshot, Stream.concat(cluster.partitions().stream(), Stream.of(made)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Create partition " + partition + " on " + nodes;
        }
    }

    /** Deletes one that no job names. */
    record Delete(String partition) implements PartitionEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Partition gone = snapshot.cluster().partitionNamed(partition);
            long using = snapshot.jobs().stream()
                    .filter(job -> snapshot.partitionsOf(job).contains(gone))
                    .count();
            if (using > 0) {
                throw new BadInputException("partition " + partition + " still has " + Phrases.count(using, "job")
                        + "; move or cancel them first");
            }
            if (snapshot.cluster().partitions().size() == 1) {
                throw new BadInputException("the only partition cannot be deleted");
            }
            return having(snapshot, snapshot.cluster().partitions().stream().filter(one -> !one.equals(gone)));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Delete partition " + partition;
        }
    }

    /** Makes it the one for new jobs that name none. Those that are there already stay where they are. */
    record MakeDefault(String partition) implements PartitionEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            List<Partition> all = snapshot.cluster().partitions();
            Partition chosen = snapshot.cluster().partitionNamed(partition);
            List<String> former = List.of(all.get(0).name());
            List<Job> jobs = snapshot.jobs().stream()
                    .map(job -> job.partitions().isEmpty() ? job.withPartitions(former) : job)
                    .toList();
            return having(
                    snapshot.withJobs(jobs),
                    Stream.concat(Stream.of(chosen), all.stream()).distinct());
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Make " + partition + " the default partition";
        }
    }

    /** Those that give one partition what another has, as far as there are any. */
    static List<Amendment> between(Partition from, Partition to) {
        List<Amendment> candidates = new ArrayList<>();
        for (PartitionProperty property : PartitionProperty.values()) {
            candidates.add(new SetProperty(to.name(), property, property.of(to)));
        }
        for (PartitionList list : PartitionList.values()) {
            candidates.add(new SetNames(to.name(), list, list.of(to)));
        }
        if (to.yielding().mode() != Yielding.Mode.USUAL) {
            candidates.add(new SetPreemption(to.name(), to.yielding().mode()));
        }
        candidates.add(new SetBilling(to.name(), to.terms().billing()));
        List<Amendment> needed = new ArrayList<>();
        Partition reached = from;
        for (Amendment edit : candidates) {
            boolean holds = edit instanceof SetProperty set
                    ? set.property().of(reached) == set.value()
                    : edit.amend(reached).equals(reached);
            if (!holds) {
                needed.add(edit);
                reached = edit.amend(reached);
            }
        }
        return needed;
    }

    private static Snapshot replace(Snapshot snapshot, Partition changed) {
        return having(
                snapshot,
                snapshot.cluster().partitions().stream().map(one -> one.name().equals(changed.name()) ? changed : one));
    }

    private static Snapshot having(Snapshot snapshot, Stream<Partition> partitions) {
        return snapshot.withCluster(snapshot.cluster().with(snapshot.cluster().nodes(), partitions.toList()));
    }
}
