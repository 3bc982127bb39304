package org.slipway.model.scenario;

import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.PartitionTerms;
import org.slipway.model.cluster.Sharing;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** The numbers of a partition that an edit can set. A switch is 1 or 0, no limit is {@link Times#FOREVER}, and no default is 0. */
public enum PartitionProperty {
    MAX_TIME("longest limit", Unit.SECONDS),
    MAX_NODES("most nodes", Unit.COUNT),
    TIER("tier", Unit.COUNT),
    PRIORITY_FACTOR("priority factor", Unit.COUNT),
    /** Whether jobs may start in it. */
    UP("state", Unit.SWITCH),
    MIN_NODES("fewest nodes", Unit.COUNT),
    MAX_CORES("most cores of a node", Unit.COUNT),
    DEFAULT_TIME("default limit", Unit.SECONDS),
    DEFAULT_MEMORY("default memory a core", Unit.MEGABYTES),
    DEFAULT_NODE_MEMORY("default memory a node", Unit.MEGABYTES),
    MAX_MEMORY("most memory a core", Unit.MEGABYTES),
    MAX_NODE_MEMORY("most memory a node", Unit.MEGABYTES),
    GRACE("grace time", Unit.SECONDS),
    LEAST_LOADED("emptiest nodes first", Unit.SWITCH),
    ONE_USER("one user to a node", Unit.SWITCH),
    NEEDS_RESERVATION("only in reservations", Unit.SWITCH);

    /** What a value counts. */
    public enum Unit {
        COUNT,
        SECONDS,
        MEGABYTES,
        SWITCH
    }

    private final String label;
    private final Unit unit;

    PartitionProperty(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    public Unit unit() {
        return unit;
    }

    /** Whether a job that names no value of its own is given this one. */
    public boolean isDefault() {
        return this == DEFAULT_TIME || this == DEFAULT_MEMORY || this == DEFAULT_NODE_MEMORY;
    }

    public long of(Partition partition) {
        JobDefaults defaults = partition.terms().defaults();
        return switch (this) {
            case MAX_TIME -> partition.maxTime();
            case MAX_NODES -> limit(partition.maxNodes());
            case TIER -> partition.tier();
            case PRIORITY_FACTOR -> partition.priorityFactor();
            case UP -> partition.up() ? 1 : 0;
            case MIN_NODES -> partition.terms().admission().minNodes();
            case MAX_CORES -> limit(partition.sharing().maxCores());
            case DEFAULT_TIME -> defaults.limit();
            case DEFAULT_MEMORY -> defaults.memoryPerCore();
            case DEFAULT_NODE_MEMORY -> defaults.memoryPerNode();
            case MAX_MEMORY -> defaults.mostMemoryPerCore();
            case MAX_NODE_MEMORY -> defaults.mostMemoryPerNode();
            case GRACE -> partition.yielding().grace();
            case LEAST_LOADED -> partition.sharing().leastLoaded() ? 1 : 0;
            case ONE_USER -> partition.sharing().oneUser() ? 1 : 0;
            case NEEDS_RESERVATION -> partition.terms().admission().needsReservation() ? 1 : 0;
        };
    }

    private static long limit(int count) {
        return count == Integer.MAX_VALUE ? Times.FOREVER : count;
    }

    /** An amount of memory is for a core or for a node, and never for both. */
    private boolean displaces(PartitionProperty other) {
        return unit == Unit.MEGABYTES && other.unit == unit && isDefault() == other.isDefault();
    }

    Partition set(Partition old, long changed) {
        ToLongFunction<PartitionProperty> value = one -> one == this ? changed : displaces(one) ? 0 : one.of(old);
        ToIntFunction<PartitionProperty> count = one -> (int) Math.min(Integer.MAX_VALUE, value.applyAsLong(one));
        Predicate<PartitionProperty> on = one -> value.applyAsLong(one) != 0;
        PartitionTerms terms = old.terms();
        Admission was = terms.admission();
        Admission admission = new Admission(
                was.accounts(),
                was.qualities(),
                was.refusals(),
                count.applyAsInt(MIN_NODES),
                on.test(NEEDS_RESERVATION));
        JobDefaults defaults = new JobDefaults(
                value.applyAsLong(DEFAULT_TIME),
                value.applyAsLong(DEFAULT_MEMORY),
                value.applyAsLong(DEFAULT_NODE_MEMORY),
                value.applyAsLong(MAX_MEMORY),
                value.applyAsLong(MAX_NODE_MEMORY),
                terms.defaults().coresPerGpu(),
                terms.defaults().memoryPerGpu());
        Yielding yielding = old.yielding();
        Sharing sharing = old.sharing();
        return new Partition(
                old.name(),
                old.nodes(),
                count.applyAsInt(TIER),
                count.applyAsInt(PRIORITY_FACTOR),
                value.applyAsLong(MAX_TIME),
                count.applyAsInt(MAX_NODES),
                on.test(UP),
                old.qos(),
                new Yielding(yielding.mode(), value.applyAsLong(GRACE), yielding.byPriority(), yielding.overrun()),
                new Sharing(
                        sharing.jobsPerCore(),
                        sharing.forced(),
                        on.test(LEAST_LOADED),
                        on.test(ONE_USER),
                        count.applyAsInt(MAX_CORES)),
                new PartitionTerms(admission, defaults, terms.billing(), terms.rules()));
    }

    String describe(long value) {
        if (value == Times.FOREVER) {
            return label + ": unlimited";
        }
        return label + ": "
                + switch (unit) {
                    case SWITCH -> this == UP ? (value == 0 ? "down" : "up") : (value == 0 ? "no" : "yes");
                    case SECONDS -> value == 0 ? "none" : Durations.brief(value);
                    case MEGABYTES -> value == 0 ? "none" : Memory.brief(value);
                    case COUNT -> Long.toString(value);
                };
    }
}
