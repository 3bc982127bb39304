package org.slipway.model.io.slurm.commands;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.PartitionList;
import org.slipway.model.scenario.PartitionProperty;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads and prints the keys of a partition, which {@code scontrol} and {@code slurm.conf} share. */
final class PartitionWords {
    private PartitionWords() {}

    private static String key(PartitionProperty property) {
        return switch (property) {
            case MAX_TIME -> "MaxTime";
            case MAX_NODES -> "MaxNodes";
            case TIER -> "PriorityTier";
            case PRIORITY_FACTOR -> "PriorityJobFactor";
            case UP -> "State";
            case MIN_NODES -> "MinNodes";
            case MAX_CORES -> "MaxCPUsPerNode";
            case DEFAULT_TIME -> "DefaultTime";
            case DEFAULT_MEMORY -> "DefMemPerCPU";
            case DEFAULT_NODE_MEMORY -> "DefMemPerNode";
            case MAX_MEMORY -> "MaxMemPerCPU";
            case MAX_NODE_MEMORY -> "MaxMemPerNode";
            case GRACE -> "GraceTime";
            case LEAST_LOADED -> "LLN";
            case ONE_USER -> "ExclusiveUser";
            case NEEDS_RESERVATION -> "ReqResv";
        };
    }

    private static String key(PartitionList list) {
        return switch (list) {
            case QOS -> "QoS";
            case ALLOWED_ACCOUNTS -> "AllowAccounts";
            case DENIED_ACCOUNTS -> "DenyAccounts";
            case ALLOWED_QOS -> "AllowQos";
            case DENIED_QOS -> "DenyQos";
        };
    }

    /** Takes all the options, as edits after those that are there already. */
    static List<Edit> parse(String name, Assignments options, List<Edit> edits) {
        for (PartitionProperty property : PartitionProperty.values()) {
            options.optional(key(property))
                    .ifPresent(text -> edits.add(new PartitionEdit.SetProperty(name, property, value(property, text))));
        }
        for (PartitionList list : PartitionList.values()) {
            options.optional(key(list))
                    .map(text -> text.equalsIgnoreCase("ALL") ? List.<String>of() : SlurmValues.list(text))
                    .ifPresent(names -> edits.add(new PartitionEdit.SetNames(name, list, names)));
        }
        options.optional("PreemptMode").ifPresent(text -> edits.add(new PartitionEdit.SetPreemption(name, mode(text))));
        options.optional("TRESBillingWeights")
                .ifPresent(text -> edits.add(new PartitionEdit.SetBilling(name, TresWeights.parse(text))));
        options.optional("Nodes").ifPresent(nodes -> edits.add(new PartitionEdit.SetNodes(name, nodes)));
        options.optional("Default")
                .filter(text -> isYes("Default", text))
                .ifPresent(yes -> edits.add(new PartitionEdit.MakeDefault(name)));
        Stream<String> keys = Stream.concat(
                Stream.of(PartitionProperty.values()).map(PartitionWords::key),
                Stream.of(PartitionList.values()).map(PartitionWords::key));
        return options.only(
                edits,
                "a partition has Nodes, Default, PreemptMode, TRESBillingWeights,  "
                        + keys.collect(Collectors.joining(", ")));
    }

    private static Yielding.Mode mode(String text) {
        if (!text.matches("(?i)OFF|REQUEUE|CANCEL|SUSPEND")) {
            throw new BadInputException("PreemptMode must be OFF, REQUEUE, CANCEL or SUSPEND, not " + text);
        }
        return Yielding.Mode.valueOf(text.toUpperCase(Locale.ROOT));
    }

    private static boolean isYes(String key, String text) {
        if (!text.matches("(?i)YES|NO")) {
            throw new BadInputException(key + " must be YES or NO, not " + text);
        }
        return text.equalsIgnoreCase("YES");
    }

    private static long value(PartitionProperty property, String text) {
        if (property == PartitionProperty.UP && !text.matches("(?i)UP|DOWN|INACTIVE")) {
            throw new BadInputException("a partition's State must be UP or DOWN, not " + text);
        }
        boolean unlimited = text.matches("(?i)UNLIMITED|INFINITE");
        return switch (property) {
            case UP -> text.equalsIgnoreCase("UP") ? 1 : 0;
            case LEAST_LOADED, ONE_USER, NEEDS_RESERVATION -> isYes(key(property), text) ? 1 : 0;
            case MAX_TIME -> SlurmValues.limit(text);
            case DEFAULT_TIME -> unlimited || text.equalsIgnoreCase("NONE") ? 0 : SlurmValues.limit(text);
            case MAX_NODES, MAX_CORES -> unlimited ? Times.FOREVER : SlurmValues.count(text);
            case DEFAULT_MEMORY, DEFAULT_NODE_MEMORY, MAX_MEMORY, MAX_NODE_MEMORY ->
                unlimited ? 0 : SlurmValues.count(text);
            case TIER, PRIORITY_FACTOR, MIN_NODES, GRACE -> SlurmValues.count(text);
        };
    }

    private static String text(PartitionProperty property, long value) {
        if (value == Times.FOREVER) {
            return "UNLIMITED";
        }
        return switch (property) {
            case UP -> value == 0 ? "DOWN" : "UP";
            case LEAST_LOADED, ONE_USER, NEEDS_RESERVATION -> value == 0 ? "NO" : "YES";
            case MAX_TIME -> Durations.clock(value);
            case DEFAULT_TIME -> value == 0 ? "NONE" : Durations.clock(value);
            default -> Long.toString(value);
        };
    }

    static String assignment(PartitionEdit.Amendment edit) {
        if (edit instanceof PartitionEdit.SetProperty set) {
            return key(set.property()) + "=" + text(set.property(), set.value());
        }
        if (edit instanceof PartitionEdit.SetNames set) {
            String key = key(set.list());
            return key + "="
                    + (set.names().isEmpty() && key.startsWith("Allow") ? "ALL" : String.join(",", set.names()));
        }
        if (edit instanceof PartitionEdit.SetBilling set) {
            return "TRESBillingWeights=" + (set.weights().isEmpty() ? "" : set.weights());
        }
        return "PreemptMode=" + ((PartitionEdit.SetPreemption) edit).mode();
    }

    static String command(PartitionEdit edit) {
        String name = "PartitionName=" + edit.partition();
        if (edit instanceof PartitionEdit.Create made) {
            return Shell.line("scontrol", "create", name, "Nodes=" + made.nodes());
        }
        if (edit instanceof PartitionEdit.Delete) {
            return Shell.line("scontrol", "delete", name);
        }
        if (edit instanceof PartitionEdit.SetNodes set) {
            return Shell.line("scontrol", "update", name, "Nodes=" + set.nodes());
        }
        return Shell.line(
                "scontrol",
                "update",
                name,
                edit instanceof PartitionEdit.Amendment change ? assignment(change) : "Default=YES");
    }

    /** The whole line of a new partition. */
    static String line(Partition partition, Cluster cluster) {
        return "PartitionName=" + partition.name() + " Nodes=" + cluster.hostList(partition.nodes())
                + PartitionEdit.between(Partition.plain(partition.name(), partition.nodes()), partition).stream()
                        .map(edit -> " " + assignment(edit))
                        .collect(Collectors.joining());
    }
}
