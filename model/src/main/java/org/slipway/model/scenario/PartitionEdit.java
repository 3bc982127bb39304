package org.slipway.model.scenario;

import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** A change to one partition. */
public sealed interface PartitionEdit extends Edit {
    String partition();

    /** The numbers that can be set. */
    enum Property {
        MAX_TIME("longest limit"),
        MAX_NODES("most nodes"),
        TIER("tier"),
        PRIORITY_FACTOR("priority factor"),
        /** 1 if jobs may start in it, and 0 if not. */
        UP("state");

        private final String label;

        Property(String label) {
            this.label = label;
        }
    }

    /** Sets a number. No limit is {@link Times#FOREVER}. */
    record SetProperty(String partition, Property property, long value) implements PartitionEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            Partition old = snapshot.cluster().partitionNamed(partition);
            int count = (int) Math.min(Integer.MAX_VALUE, value);
            int tier = property == Property.TIER ? count : old.tier();
            int factor = property == Property.PRIORITY_FACTOR ? count : old.priorityFactor();
            long maxTime = property == Property.MAX_TIME ? value : old.maxTime();
            int maxNodes = property == Property.MAX_NODES ? count : old.maxNodes();
            boolean up = property == Property.UP ? value != 0 : old.up();
            return replace(
                    snapshot,
                    new Partition(
                            partition,
                            old.nodes(),
                            tier,
                            factor,
                            maxTime,
                            maxNodes,
                            up,
                            old.qos(),
                            old.yielding(),
                            old.sharing(),
                            old.terms()));
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Partition " + partition + ", " + property.label + ": "
                    + (property == Property.UP
                            ? (value == 0 ? "down" : "up")
                            : value == Times.FOREVER
                                    ? "unlimited"
                                    : property == Property.MAX_TIME ? Durations.brief(value) : Long.toString(value));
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

    private static Snapshot replace(Snapshot snapshot, Partition changed) {
        Cluster cluster = snapshot.cluster();
        return snapshot.withCluster(cluster.with(
                cluster.nodes(),
                cluster.partitions().stream()
                        .map(one -> one.name().equals(changed.name()) ? changed : one)
                        .toList()));
    }
}
