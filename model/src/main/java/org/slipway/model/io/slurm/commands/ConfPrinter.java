package org.slipway.model.io.slurm.commands;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.policy.FairShareAlgorithm;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.schedulers.slurm.settings.PriorityFlags;
import org.slipway.model.time.Times;

/** Prints settings and nodes as lines of {@code slurm.conf}. */
public final class ConfPrinter {
    private static final List<Setting<?>> TRES_WEIGHTS = List.of(
            MultifactorSettings.CORE_WEIGHT,
            MultifactorSettings.MEMORY_WEIGHT,
            MultifactorSettings.GPU_WEIGHT,
            MultifactorSettings.OTHER_WEIGHTS);
    private static final List<Setting<Long>> BILLING = List.of(
            MultifactorSettings.CORE_BILLING, MultifactorSettings.MEMORY_BILLING, MultifactorSettings.GPU_BILLING);

    private ConfPrinter() {}

    /**
     * The line that gives a setting its value under a policy; empty if Slurm has none.
     *
     * @param parameters the site's {@code SchedulerParameters}, which a line that replaces them must keep
     * @param changed every setting that differs from the site's, since several may share the line
     */
    public static Optional<String> line(
            Setting<?> setting, Policy policy, String parameters, List<Setting<?>> changed) {
        if (setting.equals(Settings.BACKFILL)) {
            return Optional.of("SchedulerType=sched/" + (policy.get(Settings.BACKFILL) ? "backfill" : "builtin"));
        }
        if (TRES_WEIGHTS.contains(setting)) {
            // A weight for a resource that the site does not track would stop the controller, even if it were 0.
            TresWeights weights = MultifactorSettings.resourceWeights(policy);
            return Optional.of("PriorityWeightTRES=" + (weights.isEmpty() ? "cpu=0" : weights));
        }
        if (setting.equals(MultifactorSettings.FLAGS) || setting.equals(MultifactorSettings.SHARE_ALGORITHM)) {
            PriorityFlags flags = policy.get(MultifactorSettings.FLAGS);
            flags = policy.get(MultifactorSettings.SHARE_ALGORITHM) == FairShareAlgorithm.CLASSIC
                    ? flags.with(PriorityFlags.Flag.NO_FAIR_TREE)
                    : flags;
            return Optional.of("PriorityFlags=" + (flags.equals(PriorityFlags.NONE) ? "FAIR_TREE" : flags));
        }
        if (BILLING.contains(setting)) {
            List<String> weights = BILLING.stream()
                    .map(one -> BigDecimal.valueOf(policy.get(one), 2).toPlainString())
                    .toList();
            return Optional.of("PartitionName=DEFAULT TRESBillingWeights=\"CPU=" + weights.get(0) + ",Mem="
                    + weights.get(1) + "G,GRES/gpu=" + weights.get(2) + "\"");
        }
        return alias(setting)
                .map(alias -> isParameter(alias)
                        ? parameters(policy, parameters, changed)
                        : alias.name() + "=" + text(policy.value(setting), alias));
    }

    private static Optional<Setting.Alias> alias(Setting<?> setting) {
        return setting.aliases().stream()
                .filter(alias -> alias.dialect() == Setting.Dialect.SLURM)
                .findFirst();
    }

    private static boolean isParameter(Setting.Alias alias) {
        return Character.isLowerCase(alias.name().charAt(0));
    }

    private static String parameters(Policy policy, String present, List<Setting<?>> changed) {
        Map<String, String> byName = new LinkedHashMap<>();
        SlurmValues.list(present).forEach(one -> byName.put(one.split("=", 2)[0].toLowerCase(Locale.ROOT), one));
        for (Setting<?> setting : changed) {
            alias(setting).filter(ConfPrinter::isParameter).ifPresent(alias -> {
                Object value = policy.get(setting);
                String set =
                        value.equals(true) ? alias.name() : alias.name() + "=" + text(policy.value(setting), alias);
                byName.put(alias.name(), value.equals(false) ? "" : set);
            });
        }
        return byName.values().stream()
                .filter(one -> !one.isEmpty())
                .collect(Collectors.joining(",", "SchedulerParameters=", ""));
    }

    /** Slurm has no word for no limit here, so that becomes the most that it accepts. */
    private static String text(Setting.Value<?> value, Setting.Alias alias) {
        if (value.value() instanceof Long number) {
            long most = value.setting().equals(Settings.WINDOW) ? 43_200 : 1_000_000;
            long scale = alias.scale();
            return Long.toString(number == Settings.UNLIMITED ? most : Times.ceiling(number, scale) / scale);
        }
        return value.value() instanceof Boolean on ? (on ? "YES" : "NO") : value.text();
    }

    /** For the nodes of a cluster from a place on, which edits have added. */
    public static List<String> nodes(Cluster cluster, int from) {
        NodeSet added = NodeSet.range(from, cluster.size());
        Map<Node, NodeSet.Builder> alike = new LinkedHashMap<>();
        added.forEach(node -> alike.computeIfAbsent(cluster.node(node).nameless(), key -> new NodeSet.Builder())
                .add(node));
        List<String> lines = new ArrayList<>();
        alike.forEach((node, members) -> lines.add("NodeName=" + cluster.hostList(members.build()) + " CPUs="
                + node.size().cores() + " RealMemory=" + Math.max(1, node.size().memoryMb())
                + (node.size().gpus() == 0
                        ? ""
                        : " Gres=gpu:" + (node.gpuType().isEmpty() ? "" : node.gpuType() + ":")
                                + node.size().gpus())
                + (node.features().isEmpty() ? "" : " Features=" + String.join(",", node.features()))
                + (node.weight() == 1 ? "" : " Weight=" + node.weight())));
        cluster.partitions().stream()
                .filter(one -> one.nodes().intersects(added))
                .forEach(one ->
                        lines.add("PartitionName=" + one.name() + " Nodes=" + cluster.hostList(one.nodes()) + " ..."));
        return lines;
    }
}
